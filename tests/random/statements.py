"""Random statements. Each rule gives one and the scope that follows it, or None."""

import operator
import textwrap
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import model
from expressions import argument, call, condition, constant, eager, expression, index_into, variable
from model import BIGINT, BITS, INT, STRING, Type
from scope import Code, Variable

RULES = {}


class Break(Exception):
    pass


class Continue(Exception):
    pass


class Return(Exception):
    pass


def rule(weight):
    def register(function):
        RULES[function] = weight
        return function

    return register


def sequence(statements):
    def run(env):
        for statement in statements:
            statement.run(env)

    return Code("\n".join(map(str, statements)), run)


def braced(code):
    return Code(f"{{\n{textwrap.indent(code.text, '    ')}\n}}", code.run)


def statements(scope, count, depth, watched=()):
    made, outer = [], scope.variables.keys() - watched
    for _ in range(count):
        statement, scope = scope.pick(RULES, depth)
        made.append(statement)
    return sequence(made + observations(scope, scope.variables.keys() - outer)), scope


def block(scope, depth, may_leave=False, watched=()):
    body, scope = statements(scope, scope.random.randint(1, 3), depth, watched)
    return braced(sequence([body, jump(scope)]) if may_leave and scope.chance(0.3) else body)


def raising(text, exception):
    def run(_):
        raise exception

    return Code(text, run)


def jump(scope):
    if scope.in_loop and scope.chance(0.7):
        return scope.random.choice([raising("break;", Break), raising("continue;", Continue)])
    return raising("fail 'stop';", model.Failure) if scope.chance(0.1) else scope.leave(scope)


def binding(head, name, value):
    return Code(f"{head} = {value};", lambda env: env.update({name: model.small(value.run(env))}))


def declared(scope, mode, type_, value):
    name = scope.program.name("v")
    written = f": {type_}" if mode != "let" or scope.chance(0.5) else ""
    after = scope.plus(**{name: Variable(type_, "let" if mode == "let" else "var")})
    return binding(f"{mode} {name}{written}", name, value), after


@rule(8)
def declaration(scope, _depth):
    type_ = scope.any_type()
    value = expression(scope, type_, scope.random.randint(0, 2))
    return declared(scope, scope.random.choice(["let", "var"]), type_, value)


def observations(scope, names):
    """Adds some of these variables to the function's result, if that has a trace."""
    if "trace" not in scope.variables or is_looped_over(scope, "trace", []):
        return []
    trace = Place("trace", STRING, "trace", STRING, ())
    known = scope.having("let", "var", "const")
    shown = [
        eager(
            "coalesce(cast({} as string), 'null')", partial(model.shown, each.type), variable(name)
        )
        for name, each in known.items()
        if name in names and name != "trace" and scope.chance(0.6)
    ]
    return [change("{} ||= {};", trace, text, operator.add) for text in shown]


# ---- Changes ----


@dataclass(frozen=True)
class Place:
    text: str
    type: Type
    root: str
    root_type: Type
    keys: tuple

    def locate(self, env):
        """Evaluates the indexes now, and gives a function that changes the place later."""
        keys = [key.run(env) for key in self.keys]

        def apply(change):
            env[self.root] = model.small(
                model.changed(self.root_type, env[self.root], keys, change)
            )

        return apply


def changeable(type_):
    yield [], type_
    for position, part in enumerate(() if type_.nullable else type_.parts):
        if type_.kind != "map" or position == 1:
            for rest, inner in changeable(part):
                yield [(type_, position), *rest], inner


def is_looped_over(scope, name, route):
    path = [name]
    for container, position in route:
        if container.kind != "struct":
            break
        path.append(position)
    return any(all(map(operator.eq, path, subject)) for subject in scope.looped_over)


def place(scope, wanted, avoided=()):
    ways = [
        (name, route, type_)
        for name, each in scope.having("var").items()
        for route, type_ in changeable(each.type)
        if wanted(type_) and name not in avoided and not is_looped_over(scope, name, route)
    ]
    if not ways:
        return None
    ((name, route, type_),) = scope.random.choices(ways, [scope.favour(way[0]) for way in ways])
    text, keys = name, []
    for container, position in route:
        if container.kind == "struct":
            text += f".{container.names[position]}"
            keys.append(Code("", lambda _, position=position: position))
        else:
            keys.append(index_into(scope, container, None if keys else variable(name)))
            text += f"[{keys[-1]}]"
    return Place(text, type_, name, scope.variables[name].type, tuple(keys))


def change(form, target, operand, combine):
    def run(env):
        apply = target.locate(env)
        value = operand.run(env)
        apply(lambda old: combine(old, value))

    return Code(form.format(target.text, operand), run)


@rule(9)
def assignment(scope, _depth):
    target = place(scope, lambda _: True, ["trace"])
    if not target:
        return None
    value = expression(scope, target.type, scope.random.randint(0, 2))
    return change("{} = {};", target, value, lambda _, new: new), scope


@rule(5)
def update(scope, _depth):
    target = place(scope, lambda type_: type_.kind in (*BITS, "string"))
    if not target:
        return None

    def add(old, more):
        if old is None or more is None:
            return None
        return old + more if isinstance(old, str) else model.checked(target.type, old + more)

    form = "{} ||= {};" if target.type.kind == "string" else "{} += {};"
    return change(form, target, expression(scope, target.type, 1), add), scope


@rule(5)
def push_or_remove(scope, _depth):
    target = place(scope, lambda type_: type_.kind in ("array", "map") and not type_.nullable)
    if not target:
        return None
    operand = expression(scope, target.type.parts[0], 1)
    if target.type.kind == "array":
        return change("push({}, {});", target, operand, lambda old, new: (*old, new)), scope
    return change(
        "remove({}, {});", target, operand, lambda old, key: tuple(e for e in old if e[0] != key)
    ), scope


def used(scope, type_, result):
    """A call that changes its argument stands alone, or as a whole initialiser."""
    if type_ and scope.chance(0.8):
        return declared(scope, scope.random.choice(["let", "var"]), type_, result)
    return Code(f"{result};", result.run), scope


@rule(1)
def pop(scope, _depth):
    target = place(scope, lambda type_: type_.kind == "array" and not type_.nullable)
    if not target:
        return None

    def run(env):
        taken = []
        target.locate(env)(lambda old: taken.append(model.element(old, len(old) - 1)) or old[:-1])
        return taken[0]

    return used(scope, target.type.parts[0], Code(f"pop({target.text})", run))


@rule(10)
def changing_call(scope, _depth):
    functions = [each for each in scope.program.functions if each.changes_arguments]
    if not functions:
        return None
    function = scope.random.choice(functions)
    places, values = {}, {}
    for name, parameter in function.parameters.items():
        if parameter.mode != "var":
            values[name] = argument(scope, parameter, 1)
            continue
        places[name] = place(scope, parameter.type.__eq__, [each.root for each in places.values()])
        if not places[name]:
            return None

    def run(env):
        given = {name: value.run(env) for name, value in values.items()}
        changers = {name: each.locate(env) for name, each in places.items()}
        for name, apply in changers.items():
            apply(lambda old, name=name: given.setdefault(name, old))
        result = function.call(given)
        for name, apply in changers.items():
            apply(lambda _, name=name: given[name])
        return result

    arguments = ", ".join((places | values)[name].text for name in function.parameters)
    return used(scope, function.result, Code(f"{function.name}({arguments})", run))


@rule(8)
def give_row(scope, _depth):
    if not scope.row:
        return None
    values = [expression(scope, part, scope.random.randint(0, 2)) for part in scope.row.parts]
    row = eager(", ".join(["{}"] * len(values)), lambda *row: model.small(row), *values)
    return Code(f"yield {row};", lambda env: env["rows"].append(row.run(env))), scope


# ---- Branches and loops ----


@rule(4)
def branch(scope, depth):
    if depth == 0:
        return None
    arms = [
        (condition(scope, 1), block(scope, depth - 1, True))
        for _ in "a" * scope.random.choice([1, 1, 2])
    ]
    last = block(scope, depth - 1) if scope.chance(0.4) else Code("", lambda _: None)
    text = " else ".join(
        [f"if {when} {then}" for when, then in arms] + [last.text] * bool(last.text)
    )
    return Code(
        text, lambda env: next((then for when, then in arms if when.run(env)), last).run(env)
    ), scope


@rule(3)
def narrowing(scope, depth):
    names = [name for name, each in scope.having("let", "var").items() if each.type.nullable]
    if depth == 0 or not names:
        return None
    name = scope.random.choice(names)
    known = scope.variables[name]
    narrowed = scope.plus(**{name: replace(known, type=known.type.base)})
    if scope.chance(0.3):
        leave = braced(jump(scope))
        text = f"if {name} is null {leave}"
        return Code(text, lambda env: env[name] is None and leave.run(env)), narrowed
    body = block(narrowed, depth - 1, True)
    text = f"if {name} is not null {body}"
    return Code(text, lambda env: env[name] is None or body.run(env)), scope


def loop(scope, depth, types, head, turns, make_body=None):
    """`turns` gives the values of the loop's variables, and is asked for them one at a time."""
    names = [scope.program.name("e") for _ in types]
    inner = scope.plus(**dict(zip(names, map(Variable, types), strict=True)))
    inner = replace(inner, in_loop=True)
    body = make_body(inner, *names) if make_body else block(inner, depth - 1, watched=names)

    def run(env):
        with suppress(Break):
            for values in turns(env) or ():
                scope.program.step()
                env.update(zip(names, values, strict=True))
                with suppress(Continue):
                    body.run(env)

    return Code(f"for {', '.join(names)} in {head} {body}", run)


@rule(1)
def counting_loop(scope, depth):
    if depth == 0:
        return None
    first, last = (expression(scope, scope.random.choice([INT, BIGINT]), 0) for _ in "ab")
    step, inclusive = scope.random.choice([1, 1, 2, -1]), scope.chance(0.5)

    def turns(env):
        end = last.run(env) + inclusive * (1 if step > 0 else -1)
        return zip(range(first.run(env), end, step), strict=True)

    head = f"{first}..{'=' * inclusive}{last}" + f" by {step}" * (step != 1)
    return loop(scope, depth, [BIGINT], head, turns), scope


@rule(1)
def while_loop(scope, depth):
    if depth == 0:
        return None
    turns, holds = scope.program.name("n"), condition(scope, 1)
    body = block(replace(scope, in_loop=True), depth - 1)

    def run(env):
        with suppress(Break):
            for _ in range(3):
                scope.program.step()
                if not holds.run(env):
                    break
                with suppress(Continue):
                    body.run(env)

    counted = body.text.replace("{", f"{{\n    {turns} += 1;", 1)
    return Code(f"var {turns} = 0;\nwhile {turns} < 3 and {holds} {counted}", run), scope


def looping_over(scope, subject):
    return replace(scope, looped_over=scope.looped_over + (subject.path,) * bool(subject.path))


@rule(4)
def container_loop(scope, depth):
    if depth == 0:
        return None
    type_ = scope.any_type(lambda each: each.kind in ("array", "map", "string"))
    subject = expression(scope, type_, scope.random.randint(0, 1))
    if scope.chance(0.3):  # No longer a place, so the loop may change what it came from.
        subject = Code(f"if(true, {subject}, {constant(scope, type_)})", subject.run)
    types = list(type_.parts or [STRING])
    rows = iter if type_.kind == "map" else zip
    if type_.kind != "map" and scope.chance(0.3):
        types, rows = [INT, *types], enumerate
    inner = looping_over(scope, subject)
    return loop(inner, depth, types, subject, lambda env: rows(subject.run(env) or ())), scope


@rule(2)
def sifting_loop(scope, depth):
    """Acts on a few characters of a string, and skips or copies the others."""
    if depth == 0:
        return None
    subject = expression(scope, STRING.or_null(scope.chance(0.2)), scope.random.randint(0, 1))
    marks = scope.random.sample("ab, zeñ", scope.random.randint(1, 3))

    def make_body(inner, name):
        on_mark = block(inner, depth - 1, True, [name])
        copy = inner.chance(0.8) and place(inner, STRING.__eq__)
        others = [change("{} ||= {};", copy, variable(name), operator.add)] if copy else []
        on_other = braced(sequence(others))
        listed = ", ".join(f"'{mark}'" for mark in marks)
        text = inner.random.choice(
            [
                f"if {name} in ({listed}) {on_mark} else {on_other}",
                f"if {name} not in ({listed}) {on_other} else {on_mark}",
            ]
        )
        return braced(
            Code(text, lambda env: (on_mark if env[name] in marks else on_other).run(env))
        )

    def turns(env):
        return zip(subject.run(env) or "", strict=True)

    inner = looping_over(scope, subject)
    return loop(inner, depth, [STRING], subject, turns, make_body), scope


@rule(3)
def table_loop(scope, depth):
    tables = [each for each in scope.program.functions if each.kind == "udtf"]
    if depth == 0 or not tables:
        return None
    table = scope.random.choice(tables)
    rows = call(scope, table, 1, may_skip=True)
    return loop(scope, depth, table.result.parts, rows, rows.run), scope
