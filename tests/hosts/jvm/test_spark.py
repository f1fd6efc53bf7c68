"""Spark, through the .hql script and through the catalog."""

import time

import pytest
from harness import run
from jvm_engine import Engine, class_path
from sql_cases import NEW_YORK, AggregateCases, HiveInterfaceCases, ScalarCases, fails

NO_HIVE = "-Dspark.sql.catalogImplementation=in-memory"


def add_catalog(spark, cases):
    spark.run(f"ADD JAR {cases}.jar")
    spark.run("SET spark.sql.catalog.cases=udfc.cases.spark.CasesCatalog")


class SparkCases(ScalarCases, AggregateCases):
    create_view = "CREATE TEMPORARY VIEW"

    @pytest.fixture(params=[128, 1], ids=["hashed", "sorted"])
    def plan(self, engine, request):
        setting = "spark.sql.objectHashAggregate.sortBased.fallbackThreshold"
        engine.run(f"SET {setting}={request.param}")
        yield
        engine.run(f"RESET {setting}")

    def test_results_do_not_share_a_buffer(self, engine):
        engine.table("t", "words array<string>", [[["a", "b", "c"]]])
        assert engine.value("SELECT transform(words, w -> doubled(w)) FROM t") == ["aa", "bb", "cc"]

    def test_a_timestamp_is_the_wall_clock_of_the_session(self, engine):
        engine.table("t", "time timestamp", [["2024-07-01 20:00:00"]])
        engine.run("SET TIME ZONE 'Asia/Kolkata'")
        literal = "hour_of(timestamp '2024-07-01 09:00:00')"
        rows = engine.run(f"SELECT hour(time), hour_of(time), same(time) = time, {literal} FROM t")
        engine.run("SET TIME ZONE 'UTC'")
        assert rows == [(1, 1, True, 9)]


class ScriptCases(SparkCases, HiveInterfaceCases):
    @pytest.fixture(scope="class")
    @classmethod
    def engine(cls, cases, tmp_path_factory):
        with Engine(cls.profile, tmp_path_factory.mktemp("spark"), NEW_YORK) as spark:
            spark.source(f"{cases}.hql")
            yield spark


class CatalogCases(SparkCases):
    @pytest.fixture(scope="class")
    @classmethod
    def engine(cls, cases, tmp_path_factory):
        with Engine(cls.profile, tmp_path_factory.mktemp("spark"), NEW_YORK, NO_HIVE) as spark:
            add_catalog(spark, cases)
            spark.run("USE cases")
            yield spark

    def test_generated_code_calls_it_directly(self, engine):
        engine.table("t", "n int, s string", [])
        plan = engine.value("EXPLAIN CODEGEN SELECT repeated(s, n), halved(n) FROM t")
        assert plan.count("spark.Direct) references") == 2

    def test_a_timestamp_with_no_zone_stays_so(self, engine):
        engine.run("SET TIME ZONE 'America/New_York'")
        call = "same(timestamp_ntz '2024-03-10 02:30:00')"
        rows = engine.run(f"SELECT {call}, typeof({call})")
        engine.run("SET TIME ZONE 'UTC'")
        assert rows == [("2024-03-10 02:30:00", "timestamp_ntz")]

    def test_a_table_function_says_where_to_find_it(self, engine):
        with fails("a catalog has no table functions; run the jar's .hql script"):
            engine.run("SELECT counted(2)")

    def test_a_killed_task_leaves_its_loop(self, engine):
        """The first task fails, so Spark kills the second."""
        slow_failure = "ratio(length(reflect('java.lang.Thread', 'sleep', id + 500)), 0)"
        with fails("division by zero"):
            engine.run(f"SELECT if(id = 0, {slow_failure}, never_ends(id)) FROM range(0, 2, 1, 2)")
        deadline = time.monotonic() + 20
        while "Call.run(Native Method)" in run("jstack", engine.process.pid).stdout:
            assert time.monotonic() < deadline


class TestScript(ScriptCases):
    profile = "spark"


class TestCatalog(CatalogCases):
    profile = "spark"


class TestScriptOnSpark3(ScriptCases):
    profile = "spark3"

    @pytest.fixture(autouse=True)
    def row_reader(self, engine):
        """With the other, Spark 3 gives a Hive function zero for a null field of a struct."""
        engine.run("SET spark.sql.parquet.enableNestedColumnVectorizedReader=false")

    def identity_of(self, type):
        """Spark 3 does not say which decimal it passes, so overloads cannot differ only in that."""
        return "fee" if type == "decimal(6,2)" else "same"


class TestCatalogOnSpark3(CatalogCases):
    profile = "spark3"


def test_on_separate_executor_processes(cases, tmp_path):
    home = tmp_path / "home"
    (home / "jars").mkdir(parents=True)
    (home / "RELEASE").touch()
    for i, jar in enumerate(class_path("spark").split(":")):
        (home / "jars" / f"{i}.jar").symlink_to(jar)
    options = [
        "-Dspark.master=local-cluster[2,1,1024]",
        "-Dspark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC " + NEW_YORK,
    ]
    env = {"SPARK_HOME": str(home), "SPARK_SCALA_VERSION": "2.13"}
    with Engine("spark", tmp_path, *options, env=env) as spark:
        spark.source(f"{cases}.hql")
        add_catalog(spark, cases)
        word = "doubled(string(id % 700))"
        hour = "hour_of(timestamp_seconds(id + 7200))"
        for route in ("", "cases."):
            calls = f"{route}total(id), {route}kinds({route}{word}), min({route}{hour})"
            assert spark.run(f"SELECT {calls} FROM range(0, 2000, 1, 4)") == [(1999000, 700, 2)]
        assert spark.value("SELECT sum(i) FROM range(4) LATERAL VIEW counted(id) c") == 4
        command = "reflect('java.lang.System', 'getProperty', if(id < 0, '', 'sun.java.command'))"
        assert "ExecutorBackend" in spark.value(f"SELECT {command} FROM range(1)")
