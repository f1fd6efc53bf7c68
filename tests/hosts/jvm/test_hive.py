"""Hive 4.1, with its tasks on Tez."""

from contextlib import contextmanager

import pytest
from file_cases import HiveFileCases
from jvm_engine import Engine
from sql_cases import NEW_YORK, AggregateCases, HiveInterfaceCases, ScalarCases, fails, line_of


@pytest.fixture(scope="module")
def engine(cases, tmp_path_factory):
    with Engine("hive", tmp_path_factory.mktemp("hive"), NEW_YORK) as hive:
        hive.source(f"{cases}.hql")
        yield hive


@contextmanager
def switched(engine, setting, on):
    """Gives a flag a value for a while, and then the other."""
    engine.run(f"SET {setting}={str(on).lower()}")
    yield
    engine.run(f"SET {setting}={str(not on).lower()}")


def modes(engine, query):
    plan = "\n".join(engine.column(f"EXPLAIN {query}"))
    return {mode for mode in ("hash", "partials", "final", "complete") if f"mode: {mode}" in plan}


class TestHive(ScalarCases, AggregateCases, HiveInterfaceCases, HiveFileCases):
    create_view = "CREATE TEMPORARY TABLE"

    @pytest.fixture(
        params=[
            ("hive.groupby.skewindata", True, {"hash", "partials", "final"}),
            ("hive.map.aggr", False, {"complete"}),
        ],
        ids=["three stages", "one stage"],
    )
    def plan(self, engine, request):
        setting, on, expected = request.param
        engine.table("t", "n int", [])
        with switched(engine, setting, on), switched(engine, "hive.explain.user", False):
            assert modes(engine, "SELECT total(n) FROM t GROUP BY n % 2") == expected
            yield


@pytest.mark.parametrize("vectorised", [True, False])
def test_with_and_without_vectorisation(engine, vectorised):
    engine.table("t", "n int, s string, moment timestamp", [[1, "a", "2021-06-07 08:09:10.5"]] * 2)
    query = "SELECT add_one(n), doubled(s), same(moment), repeated(s, n - 1), same(1.25) FROM t"
    engine.run(f"SET hive.vectorized.execution.enabled={str(vectorised).lower()}")
    plan = "\n".join(engine.column(f"EXPLAIN VECTORIZATION EXPRESSION {query}"))
    assert ("VectorUDFAdaptor(add_one" in plan) == vectorised
    assert engine.run(query) == [(2, "aa", "2021-06-07 08:09:10.5", "", 1.25)] * 2
    with fails(f"cases.udf:{line_of('ratio')}: in ratio: division by zero"):
        engine.run("SELECT ratio(n, n - 1) FROM t")
    engine.run("SET hive.vectorized.execution.enabled=true")


def test_the_lazy_values_of_a_text_table(engine, tmp_path):
    (tmp_path / "rows").write_bytes(b"long\x01c\x011\x022\nb\x01\\N\x01\\N\n\xff\x01\\N\x01\\N\n")
    columns = "s string, c char(3), a array<int>"
    engine.run(f"CREATE EXTERNAL TABLE lazy ({columns}) LOCATION '{tmp_path}'")
    rows = engine.run("SELECT doubled(s), doubled(c), same(a) FROM lazy WHERE s < 'z'")
    assert rows == [("longlong", "cc", [1, 2]), ("bb", None, None)]
    with fails("the argument for `text` is not valid UTF-8"):
        engine.run("SELECT doubled(s) FROM lazy")


def test_describe_function_shows_the_documentation(engine):
    assert engine.column("DESCRIBE FUNCTION add_one") == [
        "udf add_one(n: int) -> int",
        'Adds 𝟙, and says so in "café" */ ${words}.',
    ]


def test_distinct_in_a_window_is_refused(engine):
    engine.table("t", "n int", [[1], [1]])
    query = "SELECT total(DISTINCT n) OVER () FROM t"
    with fails("total cannot take DISTINCT together with OVER"):
        engine.run(query)
    with switched(engine, "hive.cbo.enable", False), fails("DISTINCT together with OVER"):
        engine.run(query)
    assert engine.value("SELECT total(total(DISTINCT n)) OVER () FROM t") == 1


def test_a_second_class_loader(engine, cases):
    engine.table("t", "n int", [[1]])
    assert engine.value("SELECT add_one(n) FROM t") == 2
    engine.run(f"DELETE JAR {cases}.jar")
    engine.source(f"{cases}.hql")
    assert engine.value("SELECT add_one(n) FROM t") == 2
