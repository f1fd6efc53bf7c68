"""The limits that docs/jvm.md puts down to an engine.

Each test shows that the engine does the same to a function written in Java, and that the manual's
remedy works. A subclass gives the fixture `java`, which turns a function's name into its peer's.
"""

RUNNING = [(0, 3), (1, 1), (4, 7)]
FILTERED_FIRST = [(0, 1), (1, 1), (4, 5)]


def filtered(engine, rows):
    engine.table("t", "n int", [[1], [2], [0], [4]])
    return sorted(engine.run(f"SELECT n, r FROM ({rows}) x WHERE n <> 2"))


def define_peers(engine, peers):
    """The fixture `java`, for functions that go through Hive's interfaces."""
    engine.run(f"ADD JAR {peers}")

    def define(name):
        engine.run(f"DROP TEMPORARY FUNCTION IF EXISTS java_{name}")
        peer = name.title().replace("_", "")
        engine.run(f"CREATE TEMPORARY FUNCTION java_{name} AS 'HivePeers${peer}'")
        return f"java_{name}"

    return define


class LimitCases:
    def test_an_empty_correlated_subquery_gives_null(self, engine, java):
        engine.table("t", "n int", [[1], [2]])
        engine.table("u", "m int, word string", [[1, "a"]])
        ours, theirs = (
            f"(SELECT {call} FROM u WHERE m = n)" for call in ("kinds(word)", f"{java('tally')}(m)")
        )
        assert engine.column(f"SELECT n FROM t WHERE {ours} < n") == []
        assert engine.column(f"SELECT n FROM t WHERE {theirs} < n") == []
        assert engine.column(f"SELECT n FROM t WHERE coalesce({ours}, 0) < n") == [2]
