"""The types of grammar.py, which are text as a spec has it, and random literals of them."""

import re

FIELDS = [(".text", "string"), (".words", "array<string>"), (".n", "int")]  # Of an `item`.
CHARACTERS = [*"aabbzAZ019 ,.:", *"éÉßÿİ日😀", "\\u007f", "\\u0080"]
TEXTS = [
    *[
        "",
        "a",
        "é",
        "ab",
        "abcabc",
        "Hello World",
        "a,b,,c",
        "1,22,3",
        "10.2.33",
        "12",
        "-7",
        " x ",
    ],
    *["a:1,b:2", "k:é,日:,z", "añb,ñ", "日本語 é😀a", "Straße İz", "aaaa", "ééé", "abcdefgh,é"],
    "over thirty-two bytes, of plain text",
]
INTS = [*[0, 1, 1, 2, 2, 3, 4, 5, -1, -2, 7, 65] * 5, 2**31 - 1, 2**31 - 2, 1 - 2**31]
BIGINTS = [*INTS, 2**31, 2**32 + 1, 2**63 - 1, 1 - 2**63]
DOUBLES = ["0.0", "-0.0", "1.0", "0.1", "2.5", "-3.75", "1e16", "1e308"]


def written(type_):
    return type_.replace("char", "string")


def parts_of(type_):
    """The type of an array's elements, or those of a map's keys and values."""
    found = re.fullmatch(r"array<(.*)>\??|map<(\w+), (.*)>\??", type_)
    return [part for part in found.groups() if part] if found else []


def simplest(type_):
    if type_.endswith("?"):
        return f"cast(null as {written(type_[:-1])})"
    if parts_of(type_):
        return f"cast({type_.partition('<')[0]}() as {written(type_)})"
    plain = {"int": "1", "bigint": "1L", "double": "1D", "boolean": "true", "item": "item_of('a')"}
    return plain.get(type_, "'a'")


def literal(random, type_):
    if type_.endswith("?"):
        return simplest(type_) if random.random() < 0.25 else literal(random, type_[:-1])
    if parts := parts_of(type_):
        count = random.choice(
            [0, 1, 2, 3, 3, 4, 4, 5, 9] if parts[-1] in ("int", "char") else range(5)
        )
        rows = [[literal(random, part) for part in parts] for _ in range(count)]
        rows = {row[0]: row for row in rows}.values() if len(parts) == 2 else rows
        listed = ", ".join(cell for row in rows for cell in row)
        return f"{type_.partition('<')[0]}({listed})" if rows else simplest(type_)
    if type_ == "item":
        fields = [f"{literal(random, part)} as {path[1:]}" for path, part in FIELDS]
        return f"struct({', '.join(fields)})"
    form, values = {
        "int": ("{}", INTS),
        "bigint": ("{}L", BIGINTS),
        "double": ("{}D", DOUBLES),
        "boolean": ("{}", ["true", "false"]),
        "char": ("'{}'", CHARACTERS),
        "string": ("'{}'", TEXTS),
    }[type_]
    text = form.format(random.choice(values))
    return f"({text})" if text.startswith("-") else text
