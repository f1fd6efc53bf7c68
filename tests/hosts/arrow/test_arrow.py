"""`udfc build --target arrow`, called with real pyarrow, Polars and pandas data."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from arrow_library import Call, Library, UdfError
from harness import run, udfc, write

SPEC = Path(__file__).parent / "kinds.udf"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("arrow")
    udfc("build", SPEC, "--target", "arrow", "-o", built)
    return built


@pytest.fixture(scope="module")
def library(folder):
    return Library(folder, "kinds")


def batch_of(*columns):
    arrays = [column if isinstance(column, pa.Array) else pa.array(column) for column in columns]
    return pa.record_batch(arrays, names=[f"a{i}" for i in range(len(columns))])


def ints(values):
    return pa.array(values, pa.int32())


def apply(library, function, *columns):
    batch = batch_of(*columns)
    results = Call(library, function, batch).apply(batch)
    results.validate(full=True)
    return results.column(0)


def stream(library, function, table):
    results = library.stream(function, table).read_all()
    results.validate(full=True)
    return results


def refusal(library, function, *columns):
    with pytest.raises(UdfError) as caught:
        apply(library, function, *columns)
    return caught.value


TEXTS = ["", "añb", "more than twelve bytes, é", "\0"]
RECORD = pa.struct([("id", pa.int64()), ("tags", pa.list_(pa.string()))])
EVERY_TYPE = [
    (pa.bool_(), [True, False, True]),
    (pa.int8(), [-128, 127]),
    (pa.int16(), [-32768, 32767]),
    (pa.int32(), [-(2**31), 2**31 - 1]),
    (pa.int64(), [-(2**63), 2**63 - 1]),
    (pa.float32(), [1.5, float("inf")]),
    (pa.float64(), [0.1, -1e300]),
    (pa.decimal128(20, 2), [Decimal("-999999999999999999.99"), Decimal("0.01")]),
    (pa.date32(), [date(1, 1, 1), date(2024, 2, 29)]),
    (pa.timestamp("us"), [datetime(1969, 12, 31, 23, 59, 59, 999999), datetime(2024, 1, 1)]),
    (pa.string(), TEXTS),
    (pa.binary(), [b"", b"\xff\0", b"\x80" * 40]),
    (pa.list_(pa.int32()), [[], [1, None, 3]]),
    (pa.list_(pa.string()), [TEXTS, [None]]),
    (pa.map_(pa.string(), pa.list_(pa.float64())), [[], [("b", [1.0, None]), ("a", None)]]),
    (RECORD, [{"id": 1, "tags": TEXTS}, {"id": None, "tags": None}]),
]
every_type = pytest.mark.parametrize(
    ("kind", "values"), EVERY_TYPE, ids=[str(kind) for kind, _ in EVERY_TYPE]
)


@every_type
@pytest.mark.parametrize("nulls", [[], [None]], ids=["no validity", "nulls"])
def test_every_type_comes_back_whole_or_sliced(library, kind, values, nulls):
    whole = pa.array((values + nulls) * 1100, kind)
    for part in [whole, whole[3:], whole[13:2061], whole[5:5]]:
        result = apply(library, "same", part)
        assert result.type == kind
        assert result.to_pylist() == part.to_pylist()


@every_type
def test_every_type_from_polars_and_back(library, kind, values):
    frame = pl.DataFrame({"same": pa.array([*values, None] * 600, kind)})
    pieces = pl.concat([frame[7:], frame[1:4]], rechunk=False)
    assert pl.DataFrame(library.stream("same", pieces)).equals(pieces)


@pytest.mark.parametrize(
    "column",
    [
        pa.array([*TEXTS, None], pa.large_string()),
        pa.array([*TEXTS, None], pa.string_view()),
        pa.array([*TEXTS, None] * 2).dictionary_encode(),
        pa.DictionaryArray.from_arrays(
            pa.array([1, 0, 1], pa.uint8()), pa.array(["x", "y", None])[1:]
        ),
        pa.array([b"ab", None, b"cd"], pa.binary(2)),
        pa.array([b"ab", None, b"c" * 20], pa.binary_view()),
        pa.array([b"ab", None, b"c"], pa.large_binary()),
        pa.array([[1], None, [2, 3]], pa.large_list(pa.int64())),
        pa.array([[1, 2], None, [3, 4]], pa.list_(pa.int32(), 2)),
        pa.array([[1], None, [2, 3]], pa.list_view(pa.int32())),
        pa.array([["a"], ["b", None]], pa.large_list_view(pa.string_view())),
        pa.array([0, 255], pa.uint8()),
        pa.array([0, 2**32 - 1], pa.uint32()),
        pa.array([0, Decimal("-1.5")], pa.decimal32(5, 1)),
        pa.array([0, Decimal("-1.25")], pa.decimal64(12, 2)),
        pa.array([date(2000, 1, 1), date(1960, 1, 2)], pa.date64()),
        pa.array([0, -86401], pa.timestamp("s")),
        pa.nulls(3),
    ],
    ids=lambda column: str(column.type),
)
def test_other_layouts_of_the_same_values(library, column):
    assert apply(library, "same", column[1:]).to_pylist() == column[1:].to_pylist()


def test_polars_categories_and_arithmetic(library):
    frame = pl.DataFrame({"c": ["b", None, "a", "b"]}, schema={"c": pl.Categorical})
    assert stream(library, "shout", frame)[0].to_pylist() == ["b!", None, "a!", "b!"]
    frame = pl.DataFrame({"a": range(5000)}).with_columns(b=pl.col("a") * 2)
    assert pl.DataFrame(library.stream("add", frame))["add"].to_list() == list(range(0, 15000, 3))


def test_a_sliced_struct_adds_its_offset_to_its_children(library):
    a, b = ints(range(10))[2:], ints(range(100, 108))
    mask = pa.array([False, False, True] + [False] * 5)
    rows = pa.StructArray.from_arrays([a, b], names=["a", "b"], mask=mask)[1:4]
    assert Call(library, "add", rows).apply(rows)[0].to_pylist() == [104, None, 108]


def test_unaligned_buffers(library):
    shifted = pa.py_buffer(b"\0" + pa.array([1.0, 3.0]).buffers()[1].to_pybytes())[1:]
    column = pa.Array.from_buffers(pa.float64(), 2, [None, shifted])
    assert apply(library, "half", column).to_pylist() == [0.5, 1.5]


def test_struct_fields_go_by_name(library):
    column = pa.array([{"extra": 0, "TAGS": ["t"], "id": 7}])
    assert apply(library, "same", column).to_pylist() == [{"id": 7, "tags": ["t"]}]


def test_numbers_and_times_convert(library):
    for column in [pa.array([3], pa.int8()), pa.array([3], pa.float32()), pa.array([Decimal(3)])]:
        assert apply(library, "half", column).to_pylist() == [1.5]
    nanoseconds = pa.array([-1, 1999], pa.timestamp("ns", "Asia/Tokyo"))
    assert apply(library, "moment", nanoseconds).cast(pa.int64()).to_pylist() == [-1, 1]
    assert apply(library, "moment", [date(2024, 1, 2)]).to_pylist() == [datetime(2024, 1, 2)]


def test_defaults_varargs_and_results_that_may_be_null(library):
    assert apply(library, "SHOUT", ["a", None], ["?", "?"]).to_pylist() == ["a?", None]
    assert apply(library, "count_given", [1, 1], [2, None], [3, 3]).to_pylist() == [3, None]
    assert apply(library, "total", [[1, 2], [], None]).to_pylist() == [3, 0, None]
    assert apply(library, "pair", [-1, 2]).to_pylist() == [None, {"n": 2, "name": "x2"}]
    assert apply(library, "scaled", [1, 2], [5, 5]).to_pylist() == [5, 10]
    no_columns = batch_of([1, 2]).select([])
    assert Call(library, "answer", no_columns).apply(no_columns)[0].to_pylist() == [42, 42]


@pytest.mark.parametrize("row", [0, 7, 1023, 1024, 2999])
def test_an_overflow_names_its_row(library, row):
    values = [1] * 3000
    values[row] = values[-1] = 2**31 - 1
    error = refusal(library, "add", ints(values), ints([1] * 3000))
    assert error.row == row
    assert "kinds.udf:10: in add: " in str(error)


def test_what_lies_under_a_null_raises_no_error(library):
    values = ints([2**31 - 1, 1] * 50).buffers()[1]
    column = pa.Array.from_buffers(pa.int32(), 100, [pa.py_buffer(b"\xaa" * 13), values])
    assert apply(library, "add", column, ints([1] * 100)).to_pylist() == [None, 2] * 50


@pytest.mark.parametrize("start", [0, 3, 8])
@pytest.mark.parametrize("every", [1, 2, 7, 1500])
def test_nulls_among_many_numbers(library, start, every):
    tops = [None if n % 11 == 5 else n for n in range(3005)]
    bottoms = [None if n % every == 0 else n for n in range(3005)]
    pairs = [pair if None not in pair else None for pair in zip(tops, bottoms, strict=True)][start:]
    columns = ints(tops)[start:], ints(bottoms)[start:]
    assert apply(library, "add", *columns).to_pylist() == [p and p[0] + p[1] for p in pairs]
    assert apply(library, "share", *columns).to_pylist() == [p and p[0] / p[1] for p in pairs]


def test_an_error_after_nulls_names_its_row(library):
    error = refusal(library, "share", ints([1] * 3000), ints([None, 1] * 1000 + [0] * 1000))
    assert (error.row, "division by zero" in str(error)) == (2000, True)


def strings_of(*pieces):
    return pa.array(pieces, pa.binary()).view(pa.string())


@pytest.mark.parametrize(
    ("function", "columns", "row", "message"),
    [
        ("absent", [[1]], -1, "there is no function `absent`"),
        ("add", [[1]], -1, "`add` cannot take (bigint); see udf add(a: int, b: int)"),
        ("half", [[{"a": ["x"]}]], -1, "cannot take (struct<a: array<string?>?>)"),
        ("half", [pa.array([1], pa.duration("s"))], -1, "Arrow's format tDs"),
        ("add", [[1, 2**40], [1, 1]], 1, "1099511627776, in the argument for `a`, does not fit"),
        ("same", [pa.array([2**63], pa.uint64())], 0, "does not fit bigint"),
        ("same", [pa.array([2**62], pa.timestamp("s"))], 0, "does not fit timestamp"),
        ("total", [[[1], [2, None]]], 1, "`xs` holds a null"),
        ("shout", [strings_of(b"ok", b"\xff")], 1, "`s` is not valid UTF-8"),
        ("shout", [strings_of(b"ok", b"\xc3", b"\xa9")], 1, "`s` is not valid UTF-8"),
        ("scaled", [[1, 1, 1], [5, 5, 6]], 2, "`by` is const"),
        ("longest", [["a"]], -1, "this step is for a udf, not a udaf"),
        (
            "shout",
            [pa.DictionaryArray.from_arrays(ints([0, 1]), pa.array(["a"]), safe=False)],
            1,
            "damaged",
        ),
    ],
)
def test_bad_input_is_refused(library, function, columns, row, message):
    error = refusal(library, function, *columns)
    assert message in str(error)
    assert error.row == row


def test_a_batch_must_fit_the_schema_and_the_call_survives(library):
    good = batch_of(["a"])
    call = Call(library, "shout", good)
    for bad in [batch_of([1]), batch_of(["a"], ["b"])]:
        with pytest.raises(UdfError, match="does not have the schema"):
            call.apply(bad)
    assert call.apply(good)[0].to_pylist() == ["a!"]
    with pytest.raises(UdfError, match="must be a record batch"):
        Call(library, "shout", pa.array(["a"]))


def chunked(*chunks):
    return pa.table({"x": pa.chunked_array(chunks, pa.int64())})


def test_a_stream_keeps_state_and_counts_rows_across_batches(library):
    assert stream(library, "running_total", chunked([1, 2], [], [3]))[0].to_pylist() == [1, 3, 6]
    with pytest.raises(pa.ArrowInvalid, match=r"row 3: .*in count_up: negative"):
        stream(library, "count_up", chunked([1, 2], [0, -1]))


def test_a_failing_input_stream_gives_its_reason(library):
    def batches():
        yield batch_of([1])
        raise ValueError("the disk is gone")

    reader = pa.RecordBatchReader.from_batches(batch_of([1]).schema, batches())
    with pytest.raises(pa.ArrowInvalid, match="the disk is gone"):
        stream(library, "half", reader)


def test_an_aggregate_over_a_stream(library):
    assert stream(library, "checked_sum", chunked([1, None], range(3000)))[0][0].as_py() == 4498501
    assert stream(library, "checked_sum", chunked())[0].to_pylist() == [0]
    assert stream(library, "longest", pl.DataFrame({"s": TEXTS}))[0].to_pylist() == [TEXTS[2]]


def test_groups_are_serialised_and_merged(library):
    first, second = batch_of(["a", "ccc", "bb"]), batch_of(["dddd", None, "e"])
    one, other = Call(library, "longest", first), Call(library, "longest", second)
    one.iterate(first, [0, 1, 0])
    other.iterate(second, [0, 1, 2])
    one.merge(other.serialize(3), [1, 0, 3000])
    answers = one.terminate(3001)[0].to_pylist()
    assert (answers[:3], answers[-1]) == (["bb", "dddd", None], "e")

    foreign = Call(library, "checked_sum", batch_of([1])).serialize(1)[0][0].as_py()
    with pytest.raises(UdfError) as caught:
        one.merge(batch_of([None, foreign]))
    assert caught.value.row == 1
    with pytest.raises(UdfError, match="one binary column"):
        one.merge(batch_of([1]))


def test_an_aggregates_error_names_its_row(library):
    batch = batch_of([1] * 1500 + [2**63 - 1], [1] * 1501)
    with pytest.raises(UdfError) as caught:
        Call(library, "checked_sum", batch).iterate(batch)
    assert caught.value.row == 1500


def test_a_table_function_says_where_each_row_came_from(library):
    assert stream(library, "count_up", chunked([2, None], [0, 1])).to_pydict() == {
        "input_row": [0, 0, 3],
        "i": [0, 1, 0],
        "parity": ["even", None, "even"],
    }
    many = stream(library, "count_up", chunked([16384, 40000], [3] * 3000))
    assert many["i"].to_pylist() == [*range(16384), *range(40000), *[0, 1, 2] * 3000]


def test_a_table_function_streams_without_end(library):
    batch = batch_of([2**62])
    rows = Call(library, "count_up", batch).rows(batch)
    first, second = next(rows), next(rows)
    assert second["i"][0].as_py() == len(first)


def test_finish_runs_after_the_last_batch(library):
    assert stream(library, "runs", chunked([7, 7], [7, 8])).to_pydict() == {
        "input_row": [3, None],
        "value": [7, 8],
        "length": [3, 1],
    }


def test_calls_run_on_many_threads(library):
    def shout(n):
        return apply(library, "shout", [str(n)] * 20000).unique().to_pylist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shout, range(32))) == [[f"{n}!"] for n in range(32)]


def test_the_library_shows_only_its_entry_points_and_needs_only_libc(folder):
    names = run("nm", "-D", "--defined-only", "-j", folder / "libkinds.so").stdout.split()
    assert {name.rpartition("_")[0] for name in names} == {"kinds_arrow"}
    needed = run("objdump", "-p", folder / "libkinds.so").stdout.split("NEEDED")[1:]
    assert {entry.split()[0] for entry in needed} <= {"libc.so.6", "libm.so.6"}


def test_building_again_gives_the_same_bytes(folder, tmp_path):
    udfc("build", SPEC, "--target", "arrow", "-o", tmp_path)
    assert (tmp_path / "libkinds.so").read_bytes() == (folder / "libkinds.so").read_bytes()


def test_two_libraries_link_into_one_cpp_program(folder, tmp_path):
    other = write(tmp_path / "other.udf", "udf one() -> int = 1;")
    udfc("build", other, "--target", "arrow", "-o", tmp_path)
    source = """
        #include "kinds.h"
        #include "other.h"
        int main() {
          ArrowSchema none = {"+s", "", 0, 0, 0, 0, 0, [](ArrowSchema *) {}, 0};
          kinds_arrow_error first;
          other_arrow_error second;
          return !kinds_arrow_open("answer", &none, &first) ||
                 other_arrow_open("answer", &none, &second);
        }"""
    flags = ["-std=c++11", "-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{folder}"]
    libraries = [folder / "libkinds.so", tmp_path / "libother.so"]
    run("g++", *flags, write(tmp_path / "main.cc", source), *libraries, cwd=tmp_path)
    run(tmp_path / "a.out", env={"LD_LIBRARY_PATH": f"{folder}:{tmp_path}"})


FRAME = pd.DataFrame({"s": ["a", "b", "c", "d"], "clé": ["1", "2", "3", "4"], "n": range(4)})


@pytest.mark.parametrize("index", [None, "clé", ["clé", "n"]])
def test_the_index_of_a_pandas_frame_is_no_argument(library, index):
    frame = FRAME.set_index(index) if index else FRAME
    filtered = frame[frame.s != "b"][["s"]]
    assert pa.table(filtered).num_columns > 1
    assert stream(library, "shout", filtered)[0].to_pylist() == ["a!", "c!", "d!"]


def test_an_index_stays_one_when_columns_come_and_go(library):
    table = pa.table(FRAME.set_index("clé")).drop_columns("n")
    assert stream(library, "shout", table)[0].to_pylist() == ["a!", "b!", "c!", "d!"]
    marked = table.append_column("mark", pa.array(["?"] * 4))
    assert stream(library, "shout", marked)[0].to_pylist() == ["a?", "b?", "c?", "d?"]
    plain = table.replace_schema_metadata()
    assert stream(library, "shout", plain)[0].to_pylist() == ["a1", "b2", "c3", "d4"]


def test_a_period_is_no_number(library):
    frame = pd.DataFrame({"p": pd.period_range("2024-01", periods=2, freq="M")})
    with pytest.raises(UdfError, match=r"as pandas.period"):
        stream(library, "half", frame)


def test_the_largest_unsigned_integers_fit_a_double(library):
    assert apply(library, "half", pa.array([2**63 + 5], pa.uint64())).to_pylist() == [2.0**62]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"b": 2, "a": 1}, "1 2"),
        ({"B": 2, "A": 1}, "1 2"),
        ({"x": 1, "y": 2}, "1 2"),
        ({"a": 1, "y": 2}, "1 2"),
        ({"A": 9, "b": 2, "a": 1}, "1 2"),
        ({"b": 1, "y": 2}, None),
        ({"x": 1, "y": 2, "z": 3}, None),
    ],
)
def test_fields_go_by_name_or_by_position_but_never_cross(library, record, expected):
    if expected:
        assert apply(library, "both", [record]).to_pylist() == [expected]
    else:
        assert "cannot take" in str(refusal(library, "both", [record]))


def test_overloads_rank_as_they_do_in_a_spec(library):
    assert apply(library, "chosen", ints([1])).to_pylist() == ["double"]
    assert apply(library, "chosen", [Decimal(1)]).to_pylist() == ["decimal"]


def test_states_with_other_const_arguments_do_not_merge(library):
    calls = [Call(library, "scaled_sum", batch_of([1], [by])) for by in (2, 3)]
    for call, by in zip(calls, (2, 3), strict=True):
        call.iterate(batch_of([1], [by]))
    with pytest.raises(UdfError, match="`by` is const"):
        calls[0].merge(calls[1].serialize(1))
