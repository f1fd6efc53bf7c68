"""What only PostgreSQL has: its catalog, parallel plans, timeouts, encodings and memory."""

import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from engines import SqlError, open_engine
from harness import UDFC, udfc, write

ROWS = "CREATE TABLE t AS SELECT n, 's' || n AS s FROM generate_series(1, {}) n; ANALYZE t;"
PARALLEL = "SET parallel_setup_cost = 0; SET min_parallel_table_scan_size = 0;"


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        ("bag_sum(NULL), bag_sum('{}'), bag_sum('{7}'), bag_sum('[5:6]={1,2}')", "NULL|NULL|7|3"),
        ("tagged(1, NULL), (tagged(2, 'a')).tags[1]", '(1,"{NULL,x}")|a'),
        ("""lookup('{"(a,2)"}', 'a'), count_given(VARIADIC ARRAY[1, 2])""", "2|2"),
        ("pg_typeof(same_price(1)), same_price(1.005), shout(s => 'a')", "numeric|1.01|a!"),
        (r"hex_of(unnest(ARRAY['\xA1B2C3D4E5', '\x07', '']::bytea[]))", "A1B2C3D4E5\n07\n"),
        ("same_day('0044-03-15 BC'), same_day('2000-01-01')", "0044-03-15 BC|2000-01-01"),
        ("endless(5) LIMIT 2", "5\n6"),
        ("(SELECT endless(n) LIMIT 1) FROM generate_series(1, 3) n", "1\n2\n3"),
        ("* FROM words('a b') WITH ORDINALITY", "a|1\nb|2"),
        ("row_tally(*), joined(n::text ORDER BY n DESC) FROM generate_series(1, 3) n", "3|3,2,1"),
        (
            "obj_description('add_one'::regproc)",
            r"Adds one. It's \n, @extschema@ and $$ must reach a comment unharmed.",
        ),
    ],
)
def test_answer(engine, select, expected):
    assert engine.query(f"SELECT {select}") == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("bag_sum('{1,NULL}')", "the argument for `bag` holds a null"),
        ("bag_sum('{{1},{2}}')", "an array of 2 dimensions"),
        ("same_day('infinity')", "infinite or too distant date"),
        ("same_price(10000)", "does not fit decimal(6,2)"),
        ("same_price('NaN')", "does not fit decimal(6,2)"),
        ("character_at(0)", "text with U+0000"),
        ("""lookup('{"(a,1)","(a,2)"}', 'a')""", "duplicate map key 'a'"),
    ],
)
def test_error(error_of, call, message):
    assert message in error_of(f"SELECT {call}")


@pytest.mark.parametrize("grouping", ["", "GROUP BY n % 3 = 0"])
def test_aggregates_get_a_parallel_plan(engine, grouping):
    start = ROWS.format(200_000) + PARALLEL
    ours = f"SELECT sum_of(n), distinct_of(left(s, 4)), largest(s) FROM t {grouping}"
    theirs = f"SELECT sum(n), count(DISTINCT left(s, 4)), max(s) FROM t {grouping}"
    plan = engine.query(f"{start} EXPLAIN ANALYZE {ours}")
    assert "Partial" in plan
    assert "Workers Launched: 2" in plan
    assert engine.query(f"{start} {ours} ORDER BY 1") == engine.query(
        f"{start} {theirs} ORDER BY 1"
    )


@pytest.mark.parametrize("plan", ["enable_sort", "enable_hashagg"])
def test_groups_that_outgrow_work_mem(engine, plan):
    sql = f"""SET work_mem = '64kB'; SET {plan} = off; SELECT count(*), sum((a = b)::int) FROM (
        SELECT largest(s) a, max(s) b FROM t GROUP BY GROUPING SETS (n % 20000, n % 7)) g"""
    assert engine.query(ROWS.format(60_000) + sql) == "20007|20007"


def test_a_sliding_window(engine):
    sql = """SELECT sum((a = b)::int) FROM (SELECT joined(s) OVER w a, string_agg(s, ',') OVER w b
        FROM t WINDOW w AS (PARTITION BY n % 3 ORDER BY n ROWS 4 PRECEDING)) g"""
    assert engine.query(ROWS.format(500) + sql) == "500"


def test_compressed_and_external_values(engine):
    sql = """CREATE TABLE t AS SELECT repeat('ab', 100000) s, array_fill(1::bigint, '{90000}') a
        UNION ALL SELECT string_agg(md5(n::text), ''), '{1}' FROM generate_series(1, 9000) n;
        SELECT twice(s) = s || s, bag_sum(a) FROM t"""
    assert engine.query(sql) == "t|90000\nt|1"


@pytest.mark.parametrize("select", ["spin(1)", "count(*) FROM endless(1)"])
def test_statement_timeout_stops_an_endless_loop(error_of, select):
    assert "statement timeout" in error_of(f"SET statement_timeout = 100; SELECT {select}")


def test_errors_leak_nothing(engine):
    """Each round holds a megabyte and a compiled regex when it fails."""
    rounds = """DO $$ BEGIN FOR i IN 1..{} LOOP
        BEGIN PERFORM hoard(1000000 + i); RAISE 'no error'; EXCEPTION WHEN data_exception THEN END;
        BEGIN PERFORM joined(repeat(s, 9000)), sum_of(n, 922337203685477580) FROM t GROUP BY n % 2;
            RAISE 'no error'; EXCEPTION WHEN data_exception THEN END;
        END LOOP; END $$;
        SELECT substring(pg_read_file('/proc/self/status') FROM 'VmData:\\s*(\\d+)');"""
    answer = engine.query(ROWS.format(20) + rounds.format(50) + rounds.format(1000))
    before, after = map(int, answer.split())
    assert after - before < 2000


def test_a_database_in_another_encoding(engine):
    engine.psql("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
    sql = "CREATE EXTENSION cases; SELECT bytes_of('é'), twice('é'), octet_length(twice('é'))"
    assert engine.psql(sql, "latin") == "C3A9|éé|2"
    with pytest.raises(SqlError, match="has no equivalent in encoding"):
        engine.psql("SELECT character_at(26126)", "latin")


def test_the_extension_moves_and_drops_whole(engine):
    sql = """CREATE SCHEMA s; ALTER EXTENSION cases SET SCHEMA s; SELECT (s.tagged(1, 'a')).id;
        DROP EXTENSION cases; DROP SCHEMA s"""
    assert engine.query(sql) == "1"


def test_installing_again_harms_no_connection_and_no_old_declaration(tmp_path):
    spec = write(tmp_path / "s.udf", "udf f(n: int) -> int = n; udf g(n: int) -> int = n;")
    with open_engine("postgres", spec) as engine:
        write(spec, "udf f(s: string) -> string = s; udf g(n: int) -> int = n + 1;")
        assert engine.around("SELECT g(1), f(6)", lambda: engine.install(spec)) == ["1|6", "1|6"]
        assert engine.query("SELECT g(1)") == "2"
        with pytest.raises(SqlError, match="could not find function"):
            engine.query("SELECT f(1)")


def test_an_undeclared_function_in_the_adapter_fails_the_build(tmp_path):
    spec = write(tmp_path / "s.udf", "udf f(n: int) -> int = n;")
    flags = {"UDFC_CFLAGS": "-DLSYSCACHE_H"}  # Empties one of the server's headers.
    done = udfc("build", spec, "--target", "postgres", "-o", tmp_path, env=flags, status=1)
    assert "[-Werror=implicit-function-declaration]" in done.stderr


def test_a_const_argument_may_change_between_the_statements_of_a_loop(engine):
    sql = """DO $$ DECLARE found text := ''; p text; BEGIN
        FOREACH p IN ARRAY '{[a-z],[0-9]}'::text[] LOOP
            found := found || first_match('ab42', p || '+');
        END LOOP; ASSERT found = 'ab42'; END $$; SELECT 'done'"""
    assert engine.query(sql) == "done"


def test_a_stored_const_argument_may_vary(engine):
    sql = """CREATE TABLE t (p text,
            found text GENERATED ALWAYS AS (first_match('ab42', p)) STORED);
        CREATE INDEX ON t (first_match('cd56', p)); COPY t (p) FROM stdin;\n[a-z]+\n[0-9]+\n\\.
        REINDEX TABLE t; ANALYZE t; SELECT found FROM t"""
    assert engine.query(sql) == "ab\n42"


def test_every_timeout_that_the_server_has_stops_an_endless_loop(engine, error_of):
    names = "SELECT name FROM pg_settings WHERE name ~ '^(statement|transaction)_timeout$'"
    for name in engine.query(names).split():
        assert name.replace("_", " ") in error_of(f"SET {name} = 200; SELECT spin(1)")


def test_ctrl_c_leaves_no_cluster_behind(cases):
    with tempfile.TemporaryDirectory(prefix="two words") as name:
        folder = Path(name)
        folder.chmod(0o755)
        command = [UDFC, "test", cases, "--on", "postgres"]
        replay = subprocess.Popen(
            command, env=os.environ | {"TMPDIR": name}, start_new_session=True
        )
        while not any(folder.glob("*/cluster/log")):
            assert replay.poll() is None
            time.sleep(0.002)
        os.killpg(replay.pid, signal.SIGINT)
        assert replay.wait() == -signal.SIGINT
        assert list(folder.iterdir()) == []
