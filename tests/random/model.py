"""The language's types and values in Python. Values are immutable, so nothing here can alias.

An array or a struct is a tuple, a map is a tuple of pairs, and null is None.
"""

import datetime
import decimal
import math
from dataclasses import dataclass, replace


class Failure(Exception):
    """An error that `try` catches."""


class Unspecified(Exception):
    """The model gives no answer: the language leaves it open, or it takes too long to reach."""


@dataclass(frozen=True)
class Type:
    kind: str
    parts: tuple = ()
    names: tuple = ()
    nullable: bool = False

    def __str__(self):
        labels = [f"{name}: " for name in self.names] or [""] * len(self.parts)
        inside = ", ".join(f"{label}{part}" for label, part in zip(labels, self.parts, strict=True))
        return self.kind + (f"<{inside}>" if inside else "") + "?" * self.nullable

    @property
    def base(self):
        return replace(self, nullable=False)

    @property
    def is_ordered(self):
        return self.kind != "map" and all(part.is_ordered for part in self.parts)

    def or_null(self, nullable=True):
        return replace(self, nullable=self.nullable or nullable)

    def fits(self, slot):
        return (
            (self.kind, self.names) == (slot.kind, slot.names)
            and self.nullable <= slot.nullable
            and all(part.fits(other) for part, other in zip(self.parts, slot.parts, strict=True))
        )


BOOLEAN, SMALLINT, INT, BIGINT, DOUBLE, DECIMAL, DATE, STRING, BINARY = map(
    Type,
    ["boolean", "smallint", "int", "bigint", "double", "decimal(9, 2)", "date", "string", "binary"],
)
BITS = {"smallint": 16, "int": 32, "bigint": 64}
ZEROS = dict.fromkeys(BITS, 0) | {
    "boolean": False,
    "double": 0.0,
    DECIMAL.kind: decimal.Decimal("0.00"),
    "date": datetime.date(1970, 1, 1),
    "string": "",
    "binary": "",
    "array": (),
    "map": (),
}
# The long ones outgrow the smallest buffer.
WORDS = ["", "a", "b", "ñ", "a,b", " x ", "日本語", "over thirty-two bytes of plain text", "z" * 31]


def array_of(element):
    return Type("array", (element,))


def struct_of(**fields):
    return Type("struct", tuple(fields.values()), tuple(fields))


def zero(type_):
    if type_.nullable:
        return None
    return tuple(map(zero, type_.parts)) if type_.kind == "struct" else ZEROS[type_.kind]


def random_value(random, type_):
    kind = type_.kind
    if type_.nullable and random.random() < 0.25:
        return None
    if kind in BITS:
        edge = 1 << BITS[kind] - 1
        return random.choice([edge - 1, 1 - edge] + [0, 1, 2, 3, 1, 2, -1, 7] * 5)
    if kind == "struct":
        return tuple(random_value(random, part) for part in type_.parts)
    if kind in ("array", "map"):
        count = random.choice([0, 1, 2, 2, 3, 3])
        rows = [[random_value(random, part) for part in type_.parts] for _ in range(count)]
        return tuple(dict(rows).items() if kind == "map" else (row[0] for row in rows))
    step = random.randrange(-3, 9)
    return {
        "boolean": step % 2 == 0,
        "double": step / 4,
        DECIMAL.kind: decimal.Decimal(step * 125).scaleb(-2),
        "date": datetime.date(2024, 2, 25) + datetime.timedelta(step),
    }.get(kind, random.choice(WORDS))


def literal(type_, value):
    """Source text whose type fits `type_` even where no slot says so."""
    kind, parts = type_.kind, type_.parts
    if value is None or value == ():
        return f"cast({'null' if value is None else kind + '()'} as {type_.base})"
    if kind == "array":
        return f"array({', '.join(literal(parts[0], each) for each in value)})"
    if kind == "map":
        return f"map({', '.join(', '.join(map(literal, parts, pair)) for pair in value)})"
    if kind == "struct":
        fields = map("{} as {}".format, map(literal, parts, value), type_.names)
        return f"struct({', '.join(fields)})"
    form = {
        "smallint": "cast({} as smallint)",
        "bigint": "{}L",
        "double": "{}D",
        DECIMAL.kind: "cast({}BD as decimal(9, 2))",
        "date": "date '{}'",
        "string": "'{}'",
    }.get(kind, "{}")
    return f"x'{value.encode().hex()}'" if kind == "binary" else form.format(shown(type_, value))


def shown(type_, value):
    """What a cast to string gives."""
    kind, parts = type_.kind, type_.parts
    if value is None:
        return "null"
    if kind == "array":
        return f"[{', '.join(shown(parts[0], each) for each in value)}]"
    if kind == "map":
        return f"{{{', '.join(' -> '.join(map(shown, parts, pair)) for pair in value)}}}"
    if kind == "struct":
        return f"{{{', '.join(map(shown, parts, value))}}}"
    if kind == "double" and value and not 1e-3 <= abs(value) < 1e7:
        raise Unspecified
    return str(value).lower() if kind == "boolean" else str(value)


def rank(value):
    """A sort key that puts nulls first at every level."""
    if value is None:
        return (0,)
    return (1, tuple(map(rank, value)) if isinstance(value, tuple) else value)


def require(holds, value=None):
    if not holds:
        raise Failure
    return value


def wrapped(type_, number):
    half = 1 << BITS[type_.kind] - 1
    return (number + half) % (2 * half) - half


def checked(type_, number):
    if type_.kind in BITS:
        return require(wrapped(type_, number) == number, number)
    if not math.isfinite(number):
        raise Unspecified
    return number


def quotient(a, b):
    require(b != 0)
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def element(items, index):
    require(0 <= index < len(items))
    return items[index]


def weight(value):
    if isinstance(value, tuple):
        return 1 + sum(map(weight, value))
    return 1 + len(value) // 8 if isinstance(value, str) else 1


def small(value):
    if weight(value) > 400:
        raise Unspecified
    return value


def changed(type_, whole, keys, change):
    """`whole`, with `change` applied to the part that `keys` lead to."""
    if not keys:
        return change(whole)
    key, *rest = keys
    if type_.kind == "map":
        entries, inner = dict(whole), type_.parts[1]
        entries[key] = changed(inner, entries.get(key, zero(inner)), rest, change)
        return tuple(entries.items())
    inner = type_.parts[key if type_.kind == "struct" else 0]
    return (*whole[:key], changed(inner, element(whole, key), rest, change), *whole[key + 1 :])
