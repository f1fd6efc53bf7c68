"""Time zones, side files and types that a string names, through Arrow."""

from datetime import UTC, datetime

import pyarrow as pa
import pytest
from arrow_library import Library, UdfError
from harness import udfc, write

SPEC = """
udf hour_of(t: timestamp) -> int = hour(t);
udf same<T>(x: T) -> T = x;
udf seconds(a: timestamp, b: timestamp) -> bigint = unix_seconds(b) - unix_seconds(a);
udf contents(const file: string) -> string = read_text(file);
udf parsed<T>(json: string, const schema: type T) -> T? = from_json(json);
"""
ZONED = pa.timestamp("us", "America/Los_Angeles")
AUTUMN = [datetime(2024, 11, 3, hour, 10, tzinfo=UTC) for hour in (8, 9)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    built = tmp_path_factory.mktemp("surroundings")
    udfc("build", write(built / "around.udf", SPEC), "--target", "arrow", "-o", built)
    return built


@pytest.fixture(scope="module")
def call(folder):
    library = Library(folder, "around")

    def results(function, *columns):
        table = pa.table(list(columns), names=[f"a{i}" for i in range(len(columns))])
        return library.stream(function, table).read_all()[0].combine_chunks()

    return results


def test_instants_keep_their_zone(call):
    instants = pa.array(AUTUMN, ZONED)
    assert call("hour_of", instants).to_pylist() == [1, 1]
    assert call("same", instants) == instants
    nested = pa.array([[{"at": AUTUMN[1]}]], pa.list_(pa.struct([("at", ZONED)])))
    assert call("same", nested) == nested


def test_instants_and_wall_clocks_do_not_mix(call):
    with pytest.raises(UdfError, match="some have none"):
        call("seconds", pa.array(AUTUMN, ZONED), pa.array(AUTUMN, pa.timestamp("us")))


def test_the_next_call_sees_a_refresh(call, folder):
    for text in ("one", "three"):
        write(folder / "around_data/fresh", text).replace(folder / "around_data/word.txt")
        assert call("contents", ["word.txt"]).to_pylist() == [text]


@pytest.mark.parametrize("name", ["../around.udf", "around.udf", "/proc/self/status", "."])
def test_no_other_file_can_be_named(call, name):
    with pytest.raises(pa.ArrowInvalid, match=r"side file|bare name"):
        call("contents", [name])


def test_a_type_is_named_by_the_first_row_or_by_example(call):
    texts = ['{"a": 1.5}', "{}"]
    named = call("parsed", texts, pa.chunked_array([[], ["a decimal(3, 2)"] * 2], pa.string()))
    assert named.type == pa.struct([("a", pa.decimal128(3, 2))])
    assert str(named[0]["a"].as_py()) == "1.50"
    assert call("parsed", texts, pa.nulls(2, named.type)) == named
    with pytest.raises(UdfError, match="expected a type at byte 3"):
        call("parsed", texts, ["a decimol"] * 2)
