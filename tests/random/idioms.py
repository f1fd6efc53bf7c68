"""Writes random functions of the kinds that an optimiser rewrites, with tests that print answers.

python3 tests/random/idioms.py SEED FUNCTIONS > random.udf
"""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from grammar import Expansion, Form, Node, Program, Scope, expression, statements, traces
from literals import literal, written

FAMILY_SIZE = 6  # Functions that may call the same helpers.
ROWS = 5
HELPERS = {
    re.match(r"\w+ (\w+)", text)[1]: text.strip()
    for text in (Path(__file__).parent / "forms/helpers.udf").read_text().split("\n\n")[1:]
}


@dataclass
class Case:
    """A function, a test whose lines start with its name, and the helpers that it may call."""

    name: str
    code: Node
    helpers: dict
    may_skip_errors: bool
    is_query: bool


def spec(cases):
    """The text of the cases, after that of the helpers that they need."""
    helpers = HELPERS | {name: code for case in cases for name, code in case.helpers.items()}
    texts = [str(case.code) for case in cases]
    for text in texts:
        texts += [str(helpers.pop(word)) for word in re.findall(r"\w+", text) if word in helpers]
    return "\n\n".join(reversed(texts)) + "\n"


def filled(scope, form, depth=2):
    return Expansion(scope, depth).of(form)[0]


def with_parameters(scope, types):
    """Gives the scope inside the function, and its list of parameters."""
    names = [scope.program.name("a") for _ in types]
    for name, type_ in zip(names, types, strict=True):
        scope = scope.plus(name, type_)
    return scope, ", ".join(map("{}: {}".format, names, map(written, types)))


def some_types(scope):
    """Enough of the usual ones that most operands need not be literals."""
    usual = [
        ["string"],
        ["int", "bigint"],
        ["array<string>", "item"],
        ["array<int>", "array<bigint>"],
    ]
    types = [*map(scope.random.choice, usual), scope.any_type("A")]
    return scope.random.sample(types, len(types))


def body(scope, last, most=3):
    made, inner = statements(scope, scope.random.randint(1, most), scope.random.choice([1, 1, 2]))
    seen = traces(inner, inner.variables[len(scope.variables) :])
    return Node(
        ["{\n", "var trace = '';\n" * scope.has_trace, made, seen, filled(inner, last), "\n}"]
    )


# ---- Helpers: each gives its text, and the form of a call ----


def signature(scope, name):
    """Perhaps with a lambda. Gives the scope inside, the head, and a call with holes."""
    types = some_types(scope)[: scope.random.randint(1, 4)]
    scope, parameters = with_parameters(scope, types)
    holes = [f"`{type_}`" for type_ in types]
    if scope.chance(0.4):
        f, taken, given = scope.program.name("g"), scope.any_type("T"), scope.any_type("T")
        scope = replace(
            scope,
            calls=(
                *scope.calls,
                Form(given, f"{f}(`{taken}`)", 30),
                Form(f"array<{given}>", f"transform(`array<{taken}>`, {f})", 20),
                Form("statement", f"let $x = {f}(`{taken}`);`keep x: {given}`", 30),
            ),
            lambdas=((f, (taken, given)),),
        )
        parameters += written(f", {f}: ({taken}) -> {given}")
        holes.append(f"`x: {taken} -> {given}`")
    return scope, f"fn {name}({parameters})", f"{name}({', '.join(holes)})"


def one_line(scope, name):
    scope, head, call = signature(scope, name)
    result = scope.any_type("A")
    return [f"{head} -> {written(result)} = ", expression(scope, result, 3), ";"], result, call


def several_lines(scope, name):
    scope, head, call = signature(scope, name)
    result = scope.any_type("A")
    scope = replace(scope, returning=f"return `{result}`;")
    return [f"{head} -> {written(result)} ", body(scope, f"return `leaf {result}`;")], result, call


def generator(scope, name):
    scope, head, call = signature(scope, name)
    element = scope.any_type("T")
    scope = replace(scope, returning="return;", yielding=f"yield `{element}`;")
    last = scope.random.choice(["`yield`", "for $x in `array<U>` { `see x: U``yield` }"])
    return [f"{head} -> array<{written(element)}> ", body(scope, last)], f"array<{element}>", call


def recursive(scope, name):
    type_ = scope.any_type("B")
    inner = scope.plus("carried", type_)
    text = (
        f"fn {name}(depth: int, carried: {written(type_)}) -> {written(type_)} {{\n"
        "if depth <= 0 or is_large(carried) { return carried; }\n"
        f"let $x = {name}(depth - 1, `{type_}`);`keep x: {type_}`\nreturn `{type_}`;\n}}"
    )
    return [filled(inner, text)], type_, f"{name}(`few`, `{type_}`)"


def changer(scope, name):
    type_, other = scope.any_type("B"), scope.any_type("A")
    inner = replace(scope.plus("given", other).plus("v0", type_, True), returning="return;")
    head = written(f"fn {name}(var v0: {type_}, given: {other}) ")
    last = f"v0 = bounded(`{type_}`, `literal {type_}`);"
    return [head, body(inner, last, 2)], "statement", f"{name}(`change x: {type_}`, `{other}`);"


def table_of_constants(scope, name):
    type_ = scope.any_type("B")
    value = expression(scope, type_, scope.random.choice([0, 0, 2]))
    return [f"const {name}: {written(type_)} = ", value, ";"], type_, name


HELPER_KINDS = [
    one_line,
    several_lines,
    generator,
    generator,
    recursive,
    changer,
    table_of_constants,
]


# ---- Functions under test: each gives its text and that of its test ----


def scalar(scope, name):
    types = some_types(scope)
    inner, parameters = with_parameters(scope, types)
    if scope.chance(0.3):
        result = scope.any_type("A")
        text = [f"-> {written(result)} = ", expression(inner, result, 4), ";"]
    else:
        last = "return trace || shown(`leaf A`);"
        inner = replace(inner, has_trace=True, is_outermost=True, returning=last)
        text = ["-> string ", body(inner, last, 4)]

    def arguments():
        cells = [[", ", Node([literal(scope.random, type_)], type_)] for type_ in types]
        return Node([part for cell in cells for part in cell][1:])

    # Rows hide the arguments from the optimiser, and find what one call leaves for the next.
    rows = [Node(["push(rows, struct(", arguments(), "));\n"], "statement") for _ in range(ROWS)]
    fields = ", ".join(f"given.{each}" for each, _ in inner.variables)
    loop = f"for given in rows {{ report('{name}', try(shown({name}({fields})))); }}\n"
    direct = [f"report('{name}', try(shown({name}(", arguments(), "))));\n"]
    test = [f"var rows: array<struct<{parameters}>> = array();\n", *rows, loop]
    test = [Node(test, "statement"), Node(direct, "statement")]
    return [f"udf {name}({parameters}) ", *text], test


def with_state(scope):
    lines = []
    for type_ in [scope.any_type("A"), scope.any_type("B")]:
        name = scope.program.name("v")
        lines.append(f"state {name}: {written(type_)} = {literal(scope.random, type_)};\n")
        scope = scope.plus(name, type_, True)
    return scope, lines, " || ".join(f"shown({name})" for name, _ in scope.variables)


def query(scope, name, type_, inner):
    rows = ", ".join(f"({literal(scope.random, type_)})" for _ in range(4))
    source = f"(select {inner} from values {rows} as t(x)) q"
    return [f"select 1 from {source} where not report('{name}', shown(answer)) expect none;\n"]


def stateful(scope, name):
    type_ = scope.any_type("T")
    inner, state, shown = with_state(scope)
    step = body(replace(inner.plus("x", type_), has_trace=True), f"return trace || {shown};")
    text = [f"udf {name}(x: {written(type_)}) -> string {{\n", *state, *step.parts[1:]]
    return text, query(scope, name, type_, f"{name}(x) as answer")


def aggregate(scope, name):
    type_ = scope.any_type("T")
    inner, state, shown = with_state(scope)
    merging = replace(inner, loops=1)
    for each, its_type in inner.variables:
        merging = merging.plus(f"other.{each}", its_type)
    text = [f"ordered udaf {name}(x: {written(type_)}) -> string {{\n", *state]
    text += ["iterate ", body(replace(inner.plus("x", type_), loops=1), "", 2)]
    text += ["\nmerge(other) ", body(merging, "", 1), f"\nterminate {{ return {shown}; }}\n}}"]
    return text, query(scope, name, type_, f"{name}(x) as answer")


def table(scope, name):
    type_, column = scope.any_type("T"), scope.any_type("A")
    inner = replace(scope.plus("x", type_), returning="return;", yielding=f"yield `{column}`;")
    text = [written(f"udtf {name}(x: {type_}) -> (answer: {column}) "), body(inner, "`yield`")]
    return text, query(scope, name, type_, f"{name}(x)")


KINDS = [*[scalar] * 17, stateful, aggregate, table]


def new_family(program):
    scope, helpers = Scope(program), {}
    for _ in range(4):
        name = program.name("h")
        text, result, call = program.random.choice(HELPER_KINDS)(scope, name)
        helpers[name] = Node(text)
        calls = [Form(result, call, 8)]
        if result != "statement":
            calls.append(Form("statement", f"let $x = {call};`keep x: {result}`", 4))
        scope = replace(scope, calls=(*scope.calls, *calls))
    return scope, helpers


def cases(seed, count):
    program = Program(Random(seed))
    for number in range(count):
        if number % FAMILY_SIZE == 0:
            scope, helpers = new_family(program)
        name, kind = program.name("f"), program.random.choice(KINDS)
        program.may_skip_errors = False
        text, test = kind(scope, name)
        code = Node([*text, f"\n\ntest '{name}' {{\n", *test, "}"])
        yield Case(name, code, helpers, program.may_skip_errors, kind is not scalar)


if __name__ == "__main__":
    print(spec(list(cases(int(sys.argv[1]), int(sys.argv[2])))), end="")
