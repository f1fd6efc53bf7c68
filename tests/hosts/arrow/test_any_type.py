"""Generic functions without an `export`: one compiled body is bound to each call's types."""

import json
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest
from arrow_library import Call, Library, UdfError
from harness import udfc

COLUMNS = [
    pa.array([True, False, True]),
    pa.array([3, -1, 2], pa.int8()),
    pa.array([2.5, -1.0, 1e300]),
    pa.array(["more than twelve bytes, é", "", "b"]),
    pa.array([b"\xff", b"", b"\0"]),
    pa.array([date(2024, 1, 31), date(1900, 1, 1), date(2000, 2, 29)]),
    pa.array([Decimal("12345678901234567890.25"), Decimal("-0.01"), Decimal("3.00")]),
    pa.array([["b", None], [], ["a"]]),
    pa.array([{"id": 2, "tags": ["x"]}, {"id": None, "tags": None}, {"id": 1, "tags": []}]),
    pa.array(
        [[("k", [1])], [], [("a", None), ("b", [])]], pa.map_(pa.utf8(), pa.list_(pa.int64()))
    ),
]
each_column = pytest.mark.parametrize("column", COLUMNS, ids=lambda column: str(column.type))


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    built = tmp_path_factory.mktemp("arrow")
    udfc("build", Path(__file__).parent / "any_type.udf", "--target", "arrow", "-o", built)
    return Library(built, "any_type")


def apply(library, function, *columns):
    batch = pa.record_batch(list(columns), names=[f"a{i}" for i in range(len(columns))])
    results = Call(library, function, batch).apply(batch)
    results.validate(full=True)
    return results.column(0).to_pylist()


def aggregate_in_parts(library, function, batch):
    """Each row goes to a call of its own, whose state is serialised and merged."""
    whole = Call(library, function, batch)
    for row in range(len(batch)):
        part = Call(library, function, batch)
        part.iterate(batch.slice(row, 1))
        whole.merge(part.serialize(1))
    return whole.terminate(1).column(0)[0].as_py()


def ints(*values):
    return pa.array(values, pa.int32())


@each_column
def test_values_of_any_type_come_back_as_they_were(library, column):
    assert apply(library, "swap", column, ints(1, None, 3)) == [
        {"first": first, "second": second}
        for first, second in zip([1, None, 3], column.to_pylist(), strict=True)
    ]


@each_column
def test_a_state_of_any_type_is_serialised(library, column):
    batch = pa.record_batch({"x": column})
    assert aggregate_in_parts(library, "collect", batch) == column.to_pylist()


def test_keys_of_any_type_are_hashed_and_ordered(library):
    keys = [{"a": a, "b": b} for a, b in [(1, "x"), (1, "y"), (1, "x"), (0, "z")]]
    scores = [Decimal("1.5"), Decimal("4.0"), Decimal("4.0"), Decimal("0.5")]
    batch = pa.record_batch({"key": keys, "score": scores, "n": ints(2, 2, 2, 2)})
    assert aggregate_in_parts(library, "collect_max", batch) == [
        (keys[1], scores[1]),
        (keys[0], scores[2]),
    ]
    lists = pa.array([[["b"], ["a", "c"], ["b"], []]])
    assert apply(library, "sorted_once", lists) == [[[], ["a", "c"], ["b"]]]
    assert apply(library, "distinct_count", lists, ints(0)) == [3]


def test_only_the_parameters_that_are_compared_must_be_ordered(library):
    batch = pa.record_batch({"key": ints(1, 2, 3), "value": COLUMNS[-1]})
    assert dict(aggregate_in_parts(library, "collect", batch))[1] == [("k", [1])]


def test_a_map_is_refused_where_the_body_compares(library):
    maps = pa.array([[[("k", 1)]]], pa.list_(pa.map_(pa.utf8(), pa.int32())))
    with pytest.raises(UdfError, match="`sorted_once` cannot take"):
        apply(library, "sorted_once", maps)


def test_a_number_stands_beside_any_type(library):
    maps = pa.array([[([1], 4)], []], pa.map_(pa.list_(pa.int64()), pa.int16()))
    assert apply(library, "scaled", maps, pa.array([[1], [1]])) == [8.0, None]


def test_the_remaining_arguments_may_differ_in_type(library):
    columns = ints(1, None), pa.array([["a"], []]), pa.array([Decimal("1.50"), None])
    assert apply(library, "describe", *columns) == ["1;[a];1.50;", "-;[];-;"]
    assert apply(library, "number_rows", ints(1, 1, 1), pa.array(["a", "a", None])) == [1, 2, 1]


def test_other_fields_pass_through(library):
    start, later = datetime(2024, 1, 31, 10), datetime(2024, 1, 31, 11)
    events = pa.array([[{"page": "b", "time": later}, {"page": "a", "time": start}]])
    (sessions,) = apply(library, "sessionize", events)
    assert [(event["page"], event["session"]) for event in sessions] == [("a", 1), ("b", 2)]
    assert list(sessions[0]) == ["time", "page", "session"]
    row = pa.struct({"name": pa.utf8(), "id": pa.int32(), "n": pa.int64()})
    assert apply(library, "shown", pa.array([{"name": "a", "id": 7, "n": None}], row)) == [
        ['{"flag":true,"id":7,"name":"a"}', "{true, 7, a, null}"]
    ]


def test_other_columns_pass_through(library):
    named = {"k": ints(1, 1, 1), "shop": ["a", "a", "b"], "sold": [1.0, 2.0, 3.0]}
    table = pa.table({**named, "item": ["x", "y", None], "rank": [[1], [2], [3]]})
    rows = library.stream("each_top_k", table).read_all().drop_columns("input_row")
    assert rows.to_pylist() == [
        {"rank": 1, "score": 2.0, "item": "y", "rank_2": [2]},
        {"rank": 1, "score": 3.0, "item": None, "rank_2": [3]},
    ]


def test_json_of_any_type(library):
    rows = COLUMNS[8]
    assert [json.loads(text).get("id") for text in apply(library, "as_json", rows)] == [2, None, 1]
