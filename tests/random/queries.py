"""Tests that are queries: random clauses around a table function or an aggregate."""

import model
from expressions import as_text, call, condition, constant, expression, variable
from model import INT, STRING
from scope import Variable


def values(scope, columns):
    """A VALUES source, and its rows as dicts."""
    rows = [
        {name: constant(scope, type_) for name, type_ in columns.items()}
        for _ in range(scope.random.randint(1, 3))
    ]
    text = ", ".join(f"({', '.join(map(str, row.values()))})" for row in rows)
    rows = [{name: cell.run({}) for name, cell in row.items()} for row in rows]
    return f"values {text} as t({', '.join(columns)})", rows


def expecting(query, outputs, rows):
    def cell(output, row):
        return "null" if (text := output.run(row)) is None else repr(text)

    expected = ", ".join(f"({', '.join(cell(each, row) for each in outputs)})" for row in rows)
    return f"select {', '.join(map(str, outputs))} from {query} expect {expected or 'none'};"


def with_columns(scope, columns):
    return scope.plus(**{name: Variable(type_) for name, type_ in columns.items()})


def lateral_view(scope, table, query, rows):
    given, outer = call(scope, table, 1, may_skip=True), scope.chance(0.3)
    names = table.result.names
    padding = [(None,) * len(names)] * outer
    joined = [
        row | dict(zip(names, added, strict=True))
        for row in rows
        for added in list(given.run(row) or ()) or padding
    ]
    columns = {
        name: part.or_null(outer) for name, part in zip(names, table.result.parts, strict=True)
    }
    view = f"lateral view {'outer ' * outer}{given} v as {', '.join(names)}"
    return with_columns(scope, columns), f"{query} {view}", joined


def filtered(scope, query, rows):
    holds = condition(scope, 1)
    return scope, f"{query} where {holds}", [row for row in rows if holds.run(row)]


def grouped(scope, query, rows):
    key_type, item_type = scope.any_type(lambda each: each.is_ordered), scope.any_type()
    key, item = expression(scope, key_type, 1), expression(scope, item_type, 1)
    groups = {}
    for row in rows:
        groups.setdefault(key.run(row), []).append(item.run(row))
    rows = [{"k": key, "n": len(items)} for key, items in groups.items()]
    inner = f"select {key} as k, {item} as item from {query}"
    query = f"(select k, cast(count(item is null) as int) as n from ({inner}) i group by k) g"
    return with_columns(type(scope)(scope.program), {"k": key_type, "n": INT}), query, rows


def sorted_(scope, query, rows):
    names = [name for name, each in scope.variables.items() if each.type.is_ordered]
    if not names:
        return scope, query, rows
    name, descending, limit = (
        scope.random.choice(names),
        scope.chance(0.5),
        scope.random.randint(1, 9),
    )
    rows = sorted(rows, key=lambda row: model.rank(row[name]), reverse=descending)[:limit]
    return (
        scope,
        f"(select * from {query} order by {name}{' desc' * descending} limit {limit}) s",
        rows,
    )


def query_test(scope, table):
    columns = {"c": scope.random.choice(list(table.parameters.values())).type, "d": STRING}
    query, rows = values(scope, columns)
    scope, query, rows = lateral_view(with_columns(scope, columns), table, query, rows)
    for clause in (filtered, grouped, sorted_):
        if scope.chance(0.2):
            scope, query, rows = clause(scope, query, rows)
    outputs = [as_text(each.type, variable(name)) for name, each in scope.variables.items()]
    return expecting(query, outputs[-2:], rows)


def aggregate_test(scope, aggregate):
    query, rows = values(scope, {"x": aggregate.parameters["x"].type.or_null()})
    inputs = [row["x"] for row in rows]
    # The merge check also aggregates each run of rows by itself, which must not fail either.
    for first in range(len(inputs)):
        for last in range(first, len(inputs)):
            aggregate.call(inputs[first : last + 1])
    output = as_text(aggregate.result, variable(f"{aggregate.name}(x)"))
    return expecting(query, [output], [{f"{aggregate.name}(x)": aggregate.call(inputs)}])


def stateful_test(scope, function):
    query, rows = values(scope, {"input": function.parameters["x"].type})
    is_scalar = function.kind == "stateful udf"
    columns = model.struct_of(x=function.result) if is_scalar else function.result
    names = columns.names
    given = function.call([row["input"] for row in rows])
    outputs = list(map(as_text, columns.parts, map(variable, names)))
    query = f"(select {function.name}(input){' as x' * is_scalar} from {query}) r"
    return expecting(query, outputs, [dict(zip(names, row, strict=True)) for row in given])
