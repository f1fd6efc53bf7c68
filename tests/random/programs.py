"""Writes a random, well-typed spec whose tests hold the answers of a model in Python.

python3 tests/random/programs.py SEED FUNCTIONS > random.udf
"""

import sys
import textwrap
from contextlib import suppress
from dataclasses import replace
from random import Random

import model
from expressions import as_text, call, constant, eager, expression, variable
from model import INT, STRING, Failure, Unspecified
from queries import aggregate_test, query_test, stateful_test
from scope import Code, Function, Program, Scope, Variable
from statements import Return, binding, braced, declared, give_row, sequence, statements

FAMILY_SIZE = 10  # Functions that share types and call each other.


def new_parameters(scope, modes):
    modes = scope.random.choices(modes, k=scope.random.randint(1, 3))
    return {scope.program.name("a"): Variable(scope.any_type(), mode) for mode in modes}


def head(function):
    def written(name, parameter):
        if parameter.mode == "lambda":
            return f"{name}: ({parameter.type}) -> {parameter.type}"
        return f"{parameter.mode} {name}: {parameter.type}".removeprefix("let ")

    if function.kind == "const":
        return f"const {function.name}: {function.result}"
    names, each = list(function.parameters), list(function.parameters.values())
    if function.is_generic:
        each[0] = Variable(model.Type("T", nullable=each[0].type.nullable))
    if function.is_variadic:
        each[-1] = Variable(model.Type(f"{each[-1].type.parts[0]}..."))
    parameters = ", ".join(map(written, names, each))
    parameters += f" = {function.default}" * bool(function.default)
    result = str(function.result or "")
    if function.kind.endswith("udtf"):
        result = f"({result.removeprefix('struct<')[:-1]})"
    keyword = function.kind.removeprefix("stateful ")
    return (
        f"{keyword} {function.name}{'<T>' * function.is_generic}({parameters})"
        + f" -> {result}" * bool(result)
    )


def returning(value):
    def run(env):
        raise Return(value and model.small(value.run(env)))

    return Code(f"return {value};" if value else "return;", run)


def leaving(result):
    def leave(scope):
        if result and result.names == ("value", "trace") and "trace" in scope.variables:
            value = expression(scope, result.parts[0], 1)
            return returning(eager("struct({}, {})", lambda *both: both, value, variable("trace")))
        return returning(result and expression(scope, result, scope.random.randint(0, 2)))

    return leave


def body_of(scope, result, *first):
    """A block whose `run` gives what it returns."""
    scope = replace(scope, leave=leaving(result))
    if not scope.focus and scope.chance(0.7):
        type_ = scope.random.choice(scope.program.types[-2:])
        line, scope = declared(scope, "var", type_, expression(scope, type_, 0))
        first, scope = (*first, line), replace(scope, focus=[*scope.variables][-1])
    middle, scope = statements(scope, scope.random.randint(2, 5), 2, scope.having("var"))
    last = give_row(scope, 0)[0] if scope.row else scope.leave(scope)
    body = braced(sequence([*first, middle, last]))

    def run(env):
        scope.program.step()
        try:
            return body.run(env)
        except Return as returned:
            return returned.args[0]

    return Code(body.text, run)


def rows_of(body):
    """A table function's error comes after the rows that it has given."""

    def rows(env):
        env["rows"] = given = []
        try:
            body.run(env)
        finally:
            yield from given

    return rows


def traced(scope, result):
    """Gives the function a string in which it notes what its variables hold."""
    start = binding("var trace", "trace", Code("''", lambda _: ""))
    scope = scope.plus(trace=Variable(STRING, "var"))
    return scope, model.struct_of(value=result, trace=STRING), [start]


def vary_signature(scope, function):
    first, last = (list(function.parameters.values())[end] for end in (0, -1))
    if scope.chance(0.6) or last.mode != "let":
        function.is_generic = function.kind == "fn" and first.mode == "let" and scope.chance(0.5)
    elif last.type.kind == "array" and not last.type.nullable:
        function.is_variadic = True
    else:
        function.default = constant(scope, last.type)


def new_state(scope):
    lines = []
    for _ in range(scope.random.randint(1, 2)):
        type_ = scope.any_type()
        line, scope = declared(scope, "state", type_, expression(scope.constants(), type_, 0))
        lines.append(line)
    return sequence(lines), scope


def new_columns(scope):
    return model.struct_of(
        **{name: scope.any_type() for name in "xy"[: scope.random.randint(1, 2)]}
    )


# ---- Each of these gives a function and the text after its head ----


def scalar(scope, name):
    kind, modes = scope.random.choice([("udf", ["let"] * 4 + ["const"]), ("fn", ["let", "lambda"])])
    parameters = new_parameters(scope, modes)
    scope = scope.plus(**parameters)
    result, first = scope.any_type(), []
    if scope.chance(0.7):
        scope, result, first = traced(scope, result)
    body = body_of(scope, result, *first)
    function = Function(kind, name, parameters, result, body.run)
    vary_signature(scope, function)
    return function, body


def named_constant(scope, name):
    result = scope.any_type()
    value = expression(scope, result, 2)
    return Function("const", name, {}, result, value.run), f"= {value};"


def one_line(scope, name):
    parameters = new_parameters(scope, ["let", "let", "const"])
    result = scope.any_type()
    value = expression(scope.plus(**parameters), result, 3)
    return Function("udf", name, parameters, result, value.run), f"= {value};"


def changer(scope, name):
    parameters = {"target": Variable(scope.any_type(), "var")}
    parameters |= new_parameters(scope.plus(**parameters), ["let", "let", "let", "var", "lambda"])
    scope, result, first = replace(scope.plus(**parameters), focus="target"), None, []
    if scope.chance(0.7):
        scope, result, first = traced(scope, scope.any_type())
    body = body_of(scope, result, *first)
    return Function("fn", name, parameters, result, body.run), body


def recursive(scope, name):
    type_ = scope.any_type()
    parameters = {"depth": Variable(INT), "carried": Variable(type_)}
    scope = scope.plus(**parameters)
    passed = expression(scope, type_, 1)

    def descend(env):
        if not 0 < env["depth"] < 4:
            raise Return(env["carried"])
        env["below"] = body.run({"depth": env["depth"] - 1, "carried": passed.run(env)})

    text = "if depth not between 1 and 3 { return carried; }\n"
    text += f"var below: {type_} = {name}(depth - 1, {passed});"
    body = body_of(scope.plus(below=Variable(type_, "var")), type_, Code(text, descend))
    return Function("udf", name, parameters, type_, body.run), body


def table(scope, name):
    parameters = new_parameters(scope, ["let"] * 4 + ["const"])
    scope = scope.plus(**parameters)
    columns = new_columns(scope)
    body = body_of(replace(scope, row=columns), None)
    return Function("udtf", name, parameters, columns, rows_of(body)), body


def streamer(scope, name):
    parameters = new_parameters(scope, ["let"])
    scope = scope.plus(**parameters)
    result = model.array_of(scope.any_type())
    body = body_of(replace(scope, row=result), None)

    def elements(env):
        try:
            return model.small(tuple(row[0] for row in rows_of(body)(env)))
        except Failure:  # A loop that ends early may never reach it.
            raise Unspecified from None

    return Function("udf", name, parameters, result, elements), body


def aggregate(scope, name):
    """Its `merge` replays the other side's rows, so any `iterate` merges correctly."""
    type_, result = scope.any_type(), scope.any_type()
    state, scope = new_state(scope)
    keep = Code("push(seen, x);", lambda _: None)
    iterate = body_of(scope.plus(x=Variable(type_)), None, keep)
    frozen = {name: Variable(each.type) for name, each in scope.variables.items()}
    terminate = body_of(scope.plus(**frozen), result)

    def fold(values):
        env = {}
        state.run(env)
        for value in values:
            if value is not None or type_.nullable:
                env["x"] = value
                iterate.run(env)
        return terminate.run(env)

    text = (
        f"state seen: {model.array_of(type_)} = array();\n{state}\niterate {iterate}\n"
        f"merge(other) {{ for each in other.seen {{ iterate(each); }} }}\nterminate {terminate}"
    )
    function = Function("ordered udaf", name, {"x": Variable(type_)}, result, fold)
    return function, braced(Code(text, None))


def stateful_scalar(scope, name):
    parameters, result = {"x": Variable(scope.any_type().or_null())}, scope.any_type()
    state, scope = new_state(scope)
    body = body_of(scope.plus(**parameters), result)

    def rows(values):
        env = {}
        state.run(env)
        return [(body.run(env),) for env["x"] in values]

    text = f"{state}\n{textwrap.dedent(body.text[2:-2])}"
    return Function("stateful udf", name, parameters, result, rows), braced(Code(text, None))


def stateful_table(scope, name):
    parameters, columns = {"x": Variable(scope.any_type().or_null())}, new_columns(scope)
    state, scope = new_state(replace(scope, row=columns))
    process, finish = body_of(scope.plus(**parameters), None), body_of(scope, None)

    def rows(values):
        env = {}
        state.run(env)
        for env["x"] in values:
            yield from rows_of(process)(env)
        yield from rows_of(finish)(env)

    text = f"{state}\nprocess {process}\nfinish {finish}"
    return Function("stateful udtf", name, parameters, columns, rows), braced(Code(text, None))


KINDS = {scalar: 10, changer: 4, table: 3} | dict.fromkeys(
    [one_line, named_constant, recursive, stateful_scalar, streamer, aggregate, stateful_table], 1
)


# ---- Tests ----


def call_test(scope, function):
    value = as_text(function.result, call(scope, function, 0))
    try:
        answer = value.run({})
    except Failure:
        return f"assert_fails({value});"
    return f"assert {value} <=> {'null' if answer is None else repr(answer)};"


def changer_test(scope, function):
    given = {}
    lines = []
    for name, parameter in function.parameters.items():
        is_lambda = parameter.mode == "lambda"
        value = (
            Code("x -> x", lambda _: lambda x: x) if is_lambda else constant(scope, parameter.type)
        )
        given[name] = value.run({})
        lines += [f"var {name}: {parameter.type} = {value};"] * (not is_lambda)
    arguments = ["x -> x" if callable(value) else name for name, value in given.items()]
    lines.append(
        "let result = " * bool(function.result) + f"{function.name}({', '.join(arguments)});"
    )
    result = function.call(given)
    if function.result:
        lines.append(f"assert cast(result as string) = {model.shown(function.result, result)!r};")
    answer = model.shown(function.parameters["target"].type, given["target"])
    lines.append(f"assert coalesce(cast(target as string), 'null') = {answer!r};")
    return f"if true {braced(Code(chr(10).join(lines), None))}"


def test_for(scope, function):
    write = {
        "udtf": query_test,
        "ordered udaf": aggregate_test,
        "stateful udf": stateful_test,
        "stateful udtf": stateful_test,
    }.get(function.kind, changer_test if function.changes_arguments else call_test)
    checks = []
    for _ in range(6):
        scope.program.steps_left = 300
        with suppress(Failure, Unspecified):
            checks.append(write(scope, function))
        if len(checks) >= 2 and not checks[-1].startswith("assert_fails"):
            break
    return checks and f"test '{function.name}' {braced(Code(chr(10).join(checks[-2:]), None))}"


def spec(seed, count):
    """The text of `count` functions, each followed by its test."""
    program = Program(Random(seed))
    scope = Scope(program)
    parts = []
    while len(parts) < count:
        if len(parts) % FAMILY_SIZE == 0:
            program.start_family()
        function, text = scope.pick(KINDS, program.name("f"))
        if test := test_for(scope, function):
            program.functions.append(function)
            parts.append(f"{head(function)} {text}\n\n{test}\n")
    return "\n".join(parts)


if __name__ == "__main__":
    print(spec(int(sys.argv[1]), int(sys.argv[2])), end="")
