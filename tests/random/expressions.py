"""Random expressions. Each rule gives one that fits the wanted type, or None if it has none."""

import functools
import operator

import model
from model import BIGINT, BITS, BOOLEAN, DOUBLE, INT, STRING, Failure, array_of, rank
from scope import Code, Variable

COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
RULES = {}


def rule(weight):
    def register(function):
        RULES[function] = weight
        return function

    return register


def expression(scope, type_, depth=2):
    if depth > 0:
        return scope.pick(RULES, type_, depth - 1)
    return (scope.chance(0.85) and variable_part(scope, type_, 0)) or constant(scope, type_)


def constant(scope, type_):
    value = model.random_value(scope.random, type_)
    return Code(model.literal(type_, value), lambda _: value)


def variable(name):
    return Code(name, lambda env: env[name], (name,))


def eager(form, function, *operands):
    return Code(form.format(*operands), lambda env: function(*[each.run(env) for each in operands]))


def strict(form, function, *operands):
    return eager(form, lambda *values: None if None in values else function(*values), *operands)


def listed(count):
    return ", ".join(["{}"] * count)


def condition(scope, depth):
    return expression(scope, BOOLEAN.or_null(scope.chance(0.3)), depth)


def as_text(type_, code):
    return strict("cast({} as string)", functools.partial(model.shown, type_), code)


def lambda_of(scope, parameter_types, result, depth):
    """Its `run` gives a Python function."""
    names = [scope.program.name("p") for _ in parameter_types]
    parameters = dict(zip(names, map(Variable, parameter_types), strict=True))
    body = expression(scope.plus(**parameters), result, depth)

    def close(env):
        seen = dict(env)
        return lambda *values: model.small(body.run(seen | dict(zip(names, values, strict=True))))

    return Code(f"({', '.join(names)}) -> {body}", close)


def argument(scope, parameter, depth, may_skip=False):
    if parameter.mode == "lambda":
        return lambda_of(scope, [parameter.type], parameter.type, depth + 1)
    if parameter.mode == "const":
        return expression(scope.constants(), parameter.type, depth)
    return expression(scope, parameter.type.or_null(may_skip and scope.chance(0.3)), depth)


def call(scope, function, depth, may_skip=False):
    parameters = function.parameters
    may_skip &= function.kind != "fn"

    def invoke(*values):
        given = dict(zip(parameters, values, strict=True))
        if any(given[name] is None and not parameters[name].type.nullable for name in given):
            return None
        return function.call(given)

    arguments = [argument(scope, each, depth, may_skip) for each in parameters.values()]
    written = arguments
    if function.default and scope.chance(0.5):
        arguments[-1], written = function.default, arguments[:-1]
    elif function.is_variadic:
        element = [*parameters.values()][-1].type.parts[0]
        rest = [expression(scope, element, depth) for _ in range(scope.random.randint(0, 2))]
        arguments[-1], written = eager("", lambda *values: values, *rest), arguments[:-1] + rest
    text = function.name + f"({', '.join(map(str, written))})" * (function.kind != "const")
    return Code(text, eager("", invoke, *arguments).run)


# ---- Variables, results and their parts ----


def routes(type_, wanted):
    """Each list of (container, position) that leads from `type_` to a part that fits."""
    if type_.fits(wanted):
        yield []
    for position, part in enumerate(type_.parts):
        if type_.kind != "map" or position == 1:
            for rest in routes(part.or_null(type_.nullable or type_.kind == "map"), wanted):
                yield [(type_, position), *rest]


def index_into(scope, container, whole):
    if container.kind == "map":
        return expression(scope, container.parts[0], int(scope.chance(0.3)))
    if not whole or container.nullable or scope.chance(0.6):
        return Code("0", lambda _: 0) if scope.chance(0.9) else expression(scope, INT, 0)
    return strict("size({}) - 1", lambda items: len(items) - 1, whole)


def follow(scope, whole, route):
    path, is_exact = whole.path, bool(whole.path)
    for container, position in route:
        is_exact &= container.kind == "struct"
        path += (position,) * is_exact
        if container.kind == "struct":
            whole = strict("{}." + container.names[position], operator.itemgetter(position), whole)
        else:
            get = model.element if container.kind == "array" else lambda m, k: dict(m).get(k)
            whole = strict("{}[{}]", get, whole, index_into(scope, container, whole))
    return Code(whole.text, whole.run, path)


@rule(14)
def variable_part(scope, type_, _depth):
    ways = [
        (name, route)
        for name, each in scope.having("let", "var", "const").items()
        for route in routes(each.type, type_)
    ]
    if not ways:
        return None
    # An index may be out of bounds, and an error ends the test early.
    weights = [
        scope.favour(name) * (0.2 if any(step.kind == "array" for step, _ in route) else 1)
        for name, route in ways
    ]
    ((name, route),) = scope.random.choices(ways, weights)
    return scope.chance(max(weights)) and follow(scope, variable(name), route)


@rule(4)
def result_part(scope, type_, depth):
    ways = [
        (function, route)
        for function in scope.program.functions
        if function.kind in ("udf", "fn", "const") and not function.changes_arguments
        for route in routes(function.result, type_)
    ]
    if not ways:
        return None
    function, route = scope.random.choice(ways)
    return follow(scope, call(scope, function, depth, type_.nullable), route)


@rule(6)
def application(scope, type_, depth):
    for name, each in scope.having("lambda").items():
        if each.type.fits(type_):
            given = expression(scope, each.type, depth)
            return eager("{}({})", lambda f, value: f(value), variable(name), given)
    return None


@rule(5)
def constructor(scope, type_, depth):
    if type_.kind == "struct":
        form = ", ".join(f"'{name}', {{}}" for name in type_.names)
        fields = [expression(scope, part, depth) for part in type_.parts]
        return eager(f"named_struct({form})", lambda *values: values, *fields)
    if not type_.parts:
        return constant(scope, type_)
    parts = [expression(scope, part, depth) for part in type_.parts * scope.random.randint(1, 2)]

    def entries(*values):
        pairs = tuple(zip(values[::2], values[1::2], strict=True))
        return model.require(len(dict(pairs)) == len(pairs), pairs)

    build = entries if type_.kind == "map" else lambda *values: values
    return eager(f"{type_.kind}({listed(len(parts))})", build, *parts)


# ---- Choices and nulls ----


@rule(3)
def choice(scope, type_, depth):
    count = scope.random.choice([1] * 20 + [2, 2, 3, 13])
    depth *= count < 3
    arms = [(condition(scope, depth), expression(scope, type_, depth)) for _ in range(count)]
    last = expression(scope, type_, depth)
    whens = " ".join(f"when {when} then {then}" for when, then in arms)
    return Code(
        "if({}, {}, {})".format(*arms[0], last) if count == 1 else f"case {whens} else {last} end",
        lambda env: next((then for when, then in arms if when.run(env)), last).run(env),
    )


@rule(3)
def coalesce(scope, type_, depth):
    first, second = expression(scope, type_.or_null(), depth + 1), expression(scope, type_, depth)
    if scope.chance(0.1):
        return eager("must({})", lambda value: model.require(value is not None, value), first)
    return Code(
        f"coalesce({first}, {second})",
        lambda env: second.run(env) if (value := first.run(env)) is None else value,
    )


@rule(5)
def attempt(scope, type_, depth):
    if not type_.nullable:
        return None
    risky = expression(scope, type_, depth + 1)

    def run(env):
        try:
            return risky.run(env)
        except Failure:
            return None

    return Code(f"try({risky})", run)


@rule(1)
def extreme(scope, type_, depth):
    if not type_.is_ordered:
        return None
    name, best = scope.random.choice([("least", min), ("greatest", max)])
    return eager(
        name + "({}, {})",
        lambda *values: best((each for each in values if each is not None), key=rank, default=None),
        expression(scope, type_.or_null(), depth),
        expression(scope, type_, depth),
    )


# ---- Conditions ----


@rule(16)
def comparison(scope, type_, depth):
    if type_.kind != "boolean":
        return None
    compared = scope.any_type(lambda each: each.is_ordered).base
    a, b = (expression(scope, compared.or_null(type_.nullable), depth) for _ in "ab")
    sign, holds = scope.random.choice(list(COMPARISONS.items()))
    listing = [constant(scope, compared) for _ in "abc"]
    return scope.random.choice(
        [strict(f"({{}} {sign} {{}})", lambda x, y: holds(rank(x), rank(y)), a, b)] * 4
        + [
            eager("({} <=> {})", operator.eq, expression(scope, compared.or_null(), depth), b),
            eager("({} is null)", lambda x: x is None, expression(scope, compared.or_null(), 1)),
            strict("({} in ({}, {}, {}))", lambda x, *others: x in others, a, *listing),
        ]
    )


@rule(8)
def junction(scope, type_, depth):
    if type_.kind != "boolean":
        return None
    operands = [expression(scope, type_, depth) for _ in range(scope.random.randint(1, 3))]
    if len(operands) == 1:
        return strict("(not {})", operator.not_, *operands)
    word, decisive = scope.random.choice([(" and ", False), (" or ", True)])

    def run(env):
        answer = not decisive
        for operand in operands:
            value = operand.run(env)
            if value == decisive:
                return decisive
            if value is None:
                answer = None
        return answer

    return Code(f"({word.join(map(str, operands))})", run)


# ---- Operators and the library: a form, its meaning, and the types of its operands ----


def number_forms(type_):
    def exact(function):
        return lambda *values: model.checked(type_, function(*values))

    yield "({} + {})", exact(operator.add), type_, type_
    yield "({} - {})", exact(operator.sub), type_, type_
    yield "({} * {})", exact(operator.mul), type_, type_
    yield "(- {})", exact(operator.neg), type_
    yield f"cast({{}} as {type_})", exact(float if type_ == DOUBLE else int), BIGINT
    if type_ == DOUBLE:
        yield "({} / {})", exact(lambda a, b: a / model.require(b != 0, b)), type_, type_
        return
    yield f"cast({{}} as {type_})", exact(int), DOUBLE
    yield f"wrapping_cast({{}} as {type_})", functools.partial(model.wrapped, type_), BIGINT
    yield "wrapping_mul({}, {})", lambda a, b: model.wrapped(type_, a * b), type_, type_
    yield "({} % {})", lambda a, b: a - b * model.quotient(a, b), type_, type_
    yield "({} ^ {})", operator.xor, type_, type_
    yield "({} & ~ {})", lambda a, b: a & ~b, type_, type_
    if (bits := BITS[type_.kind]) >= 32:
        yield "({} << {})", lambda a, n: model.wrapped(type_, a << n % bits), type_, INT
        yield "({} >> {})", lambda a, n: a >> n % bits, type_, INT
    if type_ == BIGINT:
        yield "({} div {})", exact(model.quotient), type_, type_


def string_forms(other):
    yield from [("({} || {})", operator.add, STRING, STRING)] * 3
    yield "({} || {})", lambda text, number: f"{text}{number}", STRING, INT
    yield "cast({} as string)", functools.partial(model.shown, other), other
    yield "concat({}, {}, {})", lambda *parts: "".join(parts), STRING, STRING, STRING
    yield "reverse({})", lambda text: text[::-1], STRING
    yield "substr({}, 2)", lambda text: text[1:], STRING
    yield "left({}, {})", lambda text, count: text[: max(count, 0)], STRING, INT
    yield "trim({})", lambda text: text.strip(" "), STRING
    yield "replace({}, 'a', {})", lambda text, new: text.replace("a", new), STRING, STRING


def array_forms(type_):
    yield "concat({}, {})", operator.add, type_, type_
    yield "reverse({})", lambda items: items[::-1], type_
    yield "slice({}, 1, 2)", lambda items: items[:2], type_
    if type_.is_ordered:
        yield "sort_array({})", lambda items: tuple(sorted(items, key=rank)), type_
        yield "array_distinct({})", lambda items: tuple(dict.fromkeys(items)), type_
    if type_.parts[0].base == STRING:
        yield "split({}, ',')", lambda text: tuple(text.split(",")), STRING
        yield "chars({})", tuple, STRING
    by_name = model.Type("map", (STRING, type_.parts[0]))
    yield "map_values({})", lambda entries: tuple(dict(entries).values()), by_name


def forms_for(type_, other):
    if type_.kind in BITS or type_ == DOUBLE:
        yield from number_forms(type_)
    if type_ == INT and other.kind in ("array", "map", "string"):
        yield from [("length({})" if other == STRING else "size({})", len, other)] * 8
    if type_ == STRING:
        yield from string_forms(other)
    if type_.kind == "array":
        yield from array_forms(type_)


@rule(12)
def operation(scope, type_, depth):
    forms = list(forms_for(type_.base, scope.any_type().base))
    if not forms:
        return None
    form, function, *types = scope.random.choice(forms)
    operands = [expression(scope, each.or_null(type_.nullable), depth) for each in types]
    return strict(form, lambda *values: model.small(function(*values)), *operands)


@rule(4)
def with_lambda(scope, type_, depth):
    def over(form, function, element, *rest):
        items = expression(scope, array_of(element).or_null(type_.nullable), depth)
        return strict(form, function, items, *rest)

    source = scope.any_type(lambda each: each.kind == "array")
    element = source.parts[0] if source else INT
    if type_.kind == "array" and scope.chance(0.5):
        f = lambda_of(scope, [element], type_.parts[0], depth + 1)
        return over("transform({}, {})", lambda xs, f: tuple(map(f, xs)), element, f)
    if type_.kind == "array":
        f = lambda_of(scope, type_.parts, BOOLEAN.or_null(), depth + 1)
        return over("filter({}, {})", lambda xs, f: tuple(filter(f, xs)), type_.parts[0], f)
    if type_.kind == "map":
        f = lambda_of(scope, type_.parts, BOOLEAN, depth + 1)
        entries = expression(scope, type_, depth)
        return strict("map_filter({}, {})", lambda m, f: tuple(e for e in m if f(*e)), entries, f)
    if type_.nullable or scope.chance(0.7):
        return None
    return over(
        "aggregate({}, {}, {})",
        lambda xs, start, f: functools.reduce(f, xs, start),
        element,
        expression(scope, type_, depth),
        lambda_of(scope, [type_, element], type_, depth + 1),
    )
