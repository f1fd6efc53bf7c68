"""Expands the forms in forms/*.txt into random, well-typed code.

A line `[TYPE]` starts the forms of expressions of that type, `[statement]` those of statements, and
any other `[name]` a list of texts. Forms are parted by a new line or ` ;; `; an indented line goes
on with the one above, and `3* ` before a form makes it three times as likely. `$x` is a fresh name,
and `$T` the type that a type variable stands for. `char` is a string that is meant to hold one
character. Between backticks is a hole:

    TYPE, name          an expression, or a text from that list
    leaf TYPE           a variable or a part of one, if there is any
    literal TYPE
    x: T, y: U -> R     a lambda
    read x: T           a variable that is already there, which `$x` then repeats
    change x: T         the same, of a place that may be changed
    see x: T, ...       nothing, but the rest of the form may use `$x`
    keep x: T, ...      so may the statements after it; `keep var x: T` lets them change it
    over TYPE           what the next loop runs over
    block, loop, turn   statements: in a branch, in a loop, or in a loop that cannot `continue`
    leave, yield, jump  a `return`, a `yield`, or a `break` or `continue`, where one is allowed
    trace               the string in which a function notes what it sees, if it has one
"""

import itertools
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from literals import FIELDS, literal, parts_of, simplest, written

SCALARS = ["int", "bigint", "string", "string", "char", "char"]
ELEMENTS = [*SCALARS * 3, "double", "boolean", "string?", "int?", "item", "array<string>"]
MAPS = ["map<string, int>", "map<char, int>", "map<string, string?>", "map<int, array<string>>"]
TYPES = [*ELEMENTS, *(f"array<{each}>" for each in ELEMENTS), *MAPS, "item", "item"]
# For each type variable: what it is drawn from, and a pattern of all that it may stand for.
TYPE_VARIABLES = {
    "A": (TYPES, r".+"),
    "B": ([each for each in TYPES if each[-1] != "?"], r".*[^?]"),
    "T": (ELEMENTS, r"(?!.*map).+"),
    "U": (ELEMENTS, r"(?!.*map).+"),
    "K": (SCALARS, r"int|bigint|string|char"),
    "N": (["int", "bigint"], r"int|bigint"),
}
TYPE_VARIABLE = re.compile(rf"\b[{''.join(TYPE_VARIABLES)}]\b")
FIXED_SIZE = ("int", "bigint", "double", "boolean", "int?")


class Inapplicable(Exception):
    """The form needs something that this place does not have."""


@dataclass(eq=False)
class Node:
    """Text in pieces, so that a failing spec can be shrunk."""

    parts: list
    kind: str = ""  # A type, or "statement": another node of the same kind may take its place.

    def __str__(self):
        return "".join(map(str, self.parts))

    @property
    def simplest(self):
        return "" if self.kind == "statement" else simplest(self.kind)

    def descendants(self):
        for part in self.parts:
            if isinstance(part, Node):
                yield part
                yield from part.descendants()


@dataclass(frozen=True)
class Form:
    result: str
    text: str
    weight: float = 1

    def bindings_for(self, wanted):
        """The types for which it gives what is wanted, or None."""
        pattern = TYPE_VARIABLE.sub(
            lambda found: f"(?P<{found[0]}>{TYPE_VARIABLES[found[0]][1]})", re.escape(self.result)
        )
        found = re.fullmatch(pattern, wanted)
        return found and found.groupdict()


def read_forms():
    for path in sorted(Path(__file__).with_name("forms").glob("*.txt")):
        for line in re.sub(r"\n +", " ", path.read_text()).splitlines():
            if line.startswith("["):
                result = line[1:-1]
            elif line and not line.startswith("--"):
                for form in line.split(" ;; "):
                    weight, text = re.fullmatch(r"(?:([\d.]+)\* )?(.*)", form).groups()
                    yield Form(result, text, float(weight or 1))


FORMS = list(read_forms())
LISTS = {form.result for form in FORMS if re.fullmatch("[a-z_]+", form.result)} - set(TYPES)
FITTING = {}


def fitting(forms, wanted):
    if wanted in LISTS:
        return [(form, {}) for form in forms if form.result == wanted]
    return [(form, types) for form in forms if (types := form.bindings_for(wanted)) is not None]


def fits(type_, wanted):
    return wanted.removesuffix("?") in (type_, written(type_)) or type_ == wanted


@dataclass
class Program:
    random: Random
    numbers: itertools.count = field(default_factory=itertools.count)
    may_skip_errors: bool = False  # The function in hand leaves a loop over a call early.

    def name(self, stem):
        return f"{stem}{next(self.numbers)}"


@dataclass(frozen=True)
class Scope:
    program: Program
    variables: tuple = ()  # Pairs of a name and a type, oldest first.
    changeable: frozenset = frozenset()
    calls: tuple = ()  # Forms that call the spec's own functions and lambda parameters.
    lambdas: tuple = ()  # Pairs of a lambda parameter and its types.
    returning: str = ""  # The forms of `return` and `yield`, where they are allowed.
    yielding: str = ""
    jumps: tuple = ()
    loops: int = 0
    has_trace: bool = False
    is_outermost: bool = False  # Only tests call this function, so none can catch its errors.

    @property
    def random(self):
        return self.program.random

    def chance(self, probability):
        return self.random.random() < probability

    def plus(self, name, type_, is_changeable=False):
        return replace(
            self,
            variables=(*self.variables, (name, type_)),
            changeable=self.changeable | ({name} if is_changeable else set()),
        )

    def place(self, wanted, to_change=False):
        """A variable or a field, more likely a recent one."""
        places = [
            name + path
            for name, type_ in self.variables
            if name in self.changeable or not to_change
            for path, part in [("", type_), *(FIELDS if type_ == "item" else [])]
            if (written(part) == written(wanted) if to_change else fits(part, wanted))
        ]
        weights = [1.6**age for age in range(len(places))]
        return self.random.choices(places, weights)[0] if places else None

    def any_type(self, variable):
        """Mostly one that a variable or its elements have, so that values meet."""
        choices, pattern = TYPE_VARIABLES[variable]
        near = [part for _, whole in self.variables[-7:] for part in [whole, *parts_of(whole) * 3]]
        near = [each for each in near if each in TYPES and re.fullmatch(pattern, each)]
        return self.random.choice(near if near and self.chance(0.7) else choices)


def expand_any(scope, wanted, depth):
    if wanted not in FITTING:
        FITTING[wanted] = fitting(FORMS, wanted)
    choices = FITTING[wanted] + fitting(scope.calls, wanted)
    weights = [form.weight for form, _ in choices]
    while True:
        ((form, types),) = scope.random.choices(choices, weights)
        try:
            return Expansion(scope, depth, dict(types), wanted).of(form.text)
        except Inapplicable:
            continue


def leaf(scope, type_):
    place = scope.chance(0.9) and scope.place(type_)
    return Node([place or literal(scope.random, type_)], type_)


def expression(scope, type_, depth):
    """Where no variable has the type, it may go one level deeper to find some."""
    leaves = [1, 1, 0.4, 0.3] if scope.place(type_) else [1, 0.4, 0.1, 0.05]
    if depth < 3 and scope.chance(leaves[depth + 1]):
        return leaf(scope, type_)
    narrower = type_.removesuffix("?") if scope.chance(0.3) else type_
    narrower = "char" if narrower == "string" and scope.chance(0.15) else narrower
    return Node([expand_any(scope, narrower, depth - 1)[0]], type_)


def statements(scope, count, depth):
    made = []
    for _ in range(count):
        statement, scope = expand_any(scope, "statement", depth)
        made.append(Node([statement, "\n"], "statement"))
    return Node(made, "statement"), scope


def traces(scope, variables):
    """Notes only some of them, since a use keeps a value from being moved or fused away."""
    noted = [name for name, _ in variables if scope.has_trace and scope.chance(0.75)]
    return Node([Node([f"trace ||= shown({name});\n"], "statement") for name in noted])


class Expansion:
    """One use of a form. The methods that end in `_hole` fill the holes of that name."""

    def __init__(self, scope, depth, types=None, kind=""):
        self.scope = self.after = scope
        self.depth, self.types, self.kind = depth, types or {}, kind
        self.names, self.declarations, self.changed, self.operands = {}, [], [], []
        self.subject = None

    def of(self, text):
        """Gives the code, and the scope of the statement that follows it."""
        if self.depth <= 0 and re.search("`(block|loop|turn)`", text):
            raise Inapplicable
        pieces = text.split("`")
        parts = [(self.hole if i % 2 else self.plain)(piece) for i, piece in enumerate(pieces)]
        return Node([*self.declarations, *parts, *self.growth_limits()]), self.after

    def growth_limits(self):
        """A loop that feeds a variable with variables could double its size in every turn."""
        if self.scope.loops and any(re.search(r"\bv\d", str(each)) for each in self.operands):
            for place, type_ in self.changed:
                if type_ not in FIXED_SIZE:
                    reset = f" if is_large({place}) {{ {place} = {simplest(type_)}; }}"
                    yield Node([reset], "statement")

    def type(self, text):
        def bound(found):
            if found[0] not in self.types:
                self.types[found[0]] = self.scope.any_type(found[0])
            return self.types[found[0]]

        return TYPE_VARIABLE.sub(bound, text).replace("??", "?")

    def name(self, key):
        if key not in self.names:
            self.names[key] = self.scope.program.name("v" if self.kind == "statement" else "p")
        return self.names[key]

    def plain(self, text):
        def meaning(found):
            return written(self.type(found[1])) if found[1].isupper() else self.name(found[1])

        return re.sub(r"\$(\w+)", meaning, text).replace("??", "?")

    def typed_names(self, text):
        pairs = re.findall(r"(\w+): (.+?)(?=, \w+:|$)", text)
        return [(key, self.type(type_)) for key, type_ in pairs]

    def hole(self, text):
        word, _, rest = text.partition(" ")
        if fill := getattr(self, f"{word}_hole", None):
            return fill(rest)
        if text in LISTS:
            return expand_any(self.scope, text, self.depth)[0]
        if " -> " in text:
            return self.function(*text.split(" -> "))
        depth = self.scope.random.randint(1, 3) if self.kind == "statement" else self.depth
        self.operands.append(expression(self.scope, self.type(text), depth))
        return self.operands[-1]

    def function(self, parameters, result):
        scope, result = self.scope, self.type(result)
        types = [type_ for _, type_ in self.typed_names(parameters)]
        passed_on = [name for name, each in scope.lambdas if each == (*types, result)]
        if passed_on and scope.chance(0.7):
            return passed_on[0]
        names = [scope.program.name("p") for _ in types]
        for name, type_ in zip(names, types, strict=True):
            scope = scope.plus(name, type_)
        self.operands.append(expression(scope, result, max(self.depth, 1)))
        return Node([f"({', '.join(names)}) -> ", self.operands[-1]])

    def leaf_hole(self, type_):
        self.operands.append(leaf(self.scope, self.type(type_)))
        return self.operands[-1]

    def literal_hole(self, type_):
        return Node([literal(self.scope.random, self.type(type_))], self.type(type_))

    def read_hole(self, text, to_change=False):
        ((key, type_),) = self.typed_names(text)
        place = self.scope.place(type_, to_change)
        if place and place.split(".")[0] not in [
            each.split(".")[0] for each in self.names.values()
        ]:
            self.names[key] = place
        elif self.kind == "statement" and not self.subject:
            value = expression(self.after, type_, 1)
            self.declarations += [f"var {self.name(key)}: {written(type_)} = ", value, "; "]
            self.after = self.after.plus(self.name(key), type_, True)
            self.scope = self.scope.plus(self.name(key), type_, True)
        else:
            raise Inapplicable
        return self.names[key]

    def change_hole(self, text):
        place = self.read_hole(text, to_change=True)
        self.changed.append((place, self.typed_names(text)[0][1]))
        return place

    def see_hole(self, text):
        for key, type_ in self.typed_names(text):
            self.scope = self.scope.plus(self.name(key), type_)
        return ""

    def keep_hole(self, text):
        for key, type_ in self.typed_names(text):
            self.scope = self.scope.plus(self.name(key), type_, text.startswith("var "))
            self.after = self.after.plus(self.name(key), type_, text.startswith("var "))
        return ""

    def over_hole(self, type_):
        """With no type, the loop is over a call that the form spells out."""
        subject = expression(self.scope, self.type(type_), 2) if type_ else ""
        self.subject = str(subject) or "call()"
        root = re.match(r"\(*(\w*)", self.subject)[1]
        self.scope = replace(self.scope, changeable=self.scope.changeable - {root})
        if "(" in self.subject and type_ not in ("string", "string?"):
            self.limit_exits()
        return subject

    def limit_exits(self):
        """A loop that leaves a call early need not meet that call's later errors."""
        if self.scope.is_outermost and self.scope.chance(0.3):
            self.scope.program.may_skip_errors = True
        else:
            self.scope = replace(self.scope, returning="")
            self.names["jumps"] = "continue;"

    def block_hole(self, _, **changes):
        scope = replace(self.scope, **changes)
        body, inner = statements(scope, scope.random.randint(1, 2), self.depth - 1)
        return Node(["\n", body, traces(inner, inner.variables[len(self.after.variables) :])])

    def loop_hole(self, _):
        jumps = tuple(self.names.get("jumps", "break; continue;").split())
        return self.block_hole(_, jumps=jumps, loops=self.scope.loops + 1)

    def turn_hole(self, _):
        return self.block_hole(_, jumps=("break;",), loops=self.scope.loops + 1)

    def allowed(self, form):
        if not form:
            raise Inapplicable
        return Expansion(self.scope, 2).of(form)[0]

    def leave_hole(self, _):
        return self.allowed(self.scope.returning)

    def yield_hole(self, _):
        return self.allowed(self.scope.yielding)

    def jump_hole(self, _):
        return self.allowed(self.scope.jumps and self.scope.random.choice(self.scope.jumps))

    def trace_hole(self, _):
        return self.allowed("trace" * self.scope.has_trace)
