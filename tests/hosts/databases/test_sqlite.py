"""What only SQLite has: values with no declared type, JSON, and its own windows and planner."""

import re
import signal
import subprocess
import time

import pytest
from engines import Sqlite
from harness import UDFC, run, write

ROWS = "CREATE TABLE t AS SELECT value AS n FROM generate_series(1, {});"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("add_one('12abc')", "the argument for `n` is TEXT, where int is expected"),
        ("add_one(1.9)", "the argument for `n` is REAL, where int is expected"),
        ("add_one(3000000000)", "3000000000, in the argument for `n`, does not fit int"),
        ("twice(5)", "is INTEGER, where string is expected"),
        ("twice(CAST(x'61ff' AS text))", "not valid UTF-8 at byte 2"),
        ("hex_of('a')", "is TEXT, where binary is expected"),
        ("same_day('2024-02-30')", "'2024-02-30', which is no date"),
        ("same_day('2024-02-03 10:00')", "which is no date"),
        ("same_day('2024-02-03 junk')", "which is no date"),
        ("same_day('2024-02-03T23')", "which is no date"),
        ("same_day('2460000')", "which is no date"),
        ("same_moment('2460000')", "which is no timestamp"),
        ("same_price(10000)", "the argument for `x`"),
        ("bag_sum('[1, 2')", "the argument for `bag`: invalid JSON"),
        ("bag_sum('[1, null]')", "the argument for `bag`"),
        ("bag_sum('[1.5]')", "the argument for `bag`"),
        ("sum_of('7')", "is TEXT, where bigint is expected"),
        ("largest(x'00')", "the arguments (BLOB) fit no signature"),
        ("* FROM count_up('3')", "is TEXT, where bigint is expected"),
        ("* FROM count_up()", "wrong number of arguments"),
        ("add_one(1, 2)", "wrong number of arguments"),
    ],
)
def test_a_wrong_argument_is_an_error(error_of, call, message):
    assert message in error_of(f"SELECT {call}")


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        ("bag_sum(NULL), bag_sum('[]'), bag_sum(json_array(7))", "NULL|NULL|7"),
        ("json_array(tagged(1, NULL))", '[{"id":1,"tags":[null,"x"]}]'),
        ("json_extract(tagged(1, 'é'), '$.tags[0]'), lookup(json_object('a', 2), 'a')", "é|2"),
        ("typeof(same(1)), typeof(same(1.0)), typeof(same('1'))", "integer|real|text"),
        (
            "quote(same(x'')), quote(same('')), same('[1, 2]'), same(json('[1, 2]'))",
            "X''|''|[1, 2]|[1,2]",
        ),
        ("bytes_of('a' || char(0) || char(119070))", "6100F09D849E"),
        ("hex_of(column1) FROM (VALUES (x'A1B2C3D4E5'), (x'07'), (x''))", "A1B2C3D4E5\n07\n"),
        ("largest(column1) FROM (VALUES (NULL), (3), (3.5), (2))", "3.5"),
        ("n FROM endless(5) LIMIT 2", "5\n6"),
        ("column1, i FROM (VALUES (0), (1)) LEFT JOIN count_up(column1)", "0|NULL\n1|0"),
    ],
)
def test_answer(engine, select, expected):
    assert engine.query(f"SELECT {select}") == expected


@pytest.mark.parametrize(
    "window",
    [
        "",
        "PARTITION BY n % 7",
        "ORDER BY n",
        "ORDER BY n ROWS BETWEEN 5 PRECEDING AND 2 FOLLOWING",
        "ORDER BY n ROWS BETWEEN 9 PRECEDING AND 4 PRECEDING",
        "ORDER BY n ROWS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING",
        "ORDER BY n / 3 GROUPS 1 PRECEDING EXCLUDE TIES",
    ],
)
def test_windows_agree_with_built_ins(engine, window):
    sql = f"""SELECT count(*), sum(a IS b), sum(c IS d) FROM (
        SELECT sum_of(x) OVER w a, sum(x) OVER w b, joined(s) OVER w c, group_concat(s) OVER w d
        FROM (SELECT n, nullif(n * 37 % 11, 0) x, 's' || n s FROM t) WINDOW w AS ({window}))"""
    assert engine.query(ROWS.format(300) + sql) == "300|300|300"


def test_long_frames_that_slide(engine, error_of):
    def sql(rows, frame):
        return f"""{ROWS.format(rows)} SELECT sum(a = b) FROM (SELECT sum_of(n) OVER w a,
            sum(n) OVER w b FROM t WINDOW w AS (ORDER BY n ROWS {frame}))"""

    ahead = "BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING"
    assert engine.query(sql(200_000, "150000 PRECEDING")) == "200000"
    assert engine.query(sql(100_000, ahead)) == "100000"
    assert "may begin with at most 100000 rows" in error_of(sql(100_001, ahead))


def test_a_pure_function_may_be_indexed(engine, error_of):
    start = "PRAGMA trusted_schema = off;" + ROWS.format(9)
    sql = "CREATE INDEX i ON t(add_one(n)); SELECT n FROM t INDEXED BY i WHERE add_one(n) = 5"
    assert engine.query(start + sql) == "4"
    message = error_of(ROWS.format(9) + "CREATE INDEX i ON t(n + noise())")
    assert re.search("non-deterministic|unsafe use of noise", message)


def test_an_interrupt_stops_an_endless_loop(engine):
    command = [*engine.shell(), ".print started", "SELECT spin(1)"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(["stdbuf", "-oL", *command], **pipes) as shell:
        try:
            assert shell.stdout.readline() == "started\n"
            time.sleep(0.5)
            shell.send_signal(signal.SIGINT)
            assert "in spin: cancelled" in shell.communicate(timeout=20)[1]
        finally:
            shell.kill()


def test_errors_leak_nothing(engine):
    failing = """SELECT hoard(100000); SELECT * FROM count_up(-1);
        SELECT joined('s' || n), sum_of(n, 922337203685477580) FROM t;
        SELECT joined('s' || n) OVER (ROWS 2 PRECEDING), add_one(2147483640 + n) FROM t;
        SELECT word FROM t, words('a b c') LIMIT 2;""".replace(";", ";\n")

    def memory_after(rounds):
        script = ROWS.format(50) + "\n.bail off\n" + failing * rounds + ".stats\n"
        done = run(*engine.shell(), input=script, status=1)
        assert done.stderr.count("cases.udf") == 4 * rounds
        return next(line for line in done.stdout.splitlines() if "Memory Used" in line).split()[2]

    assert memory_after(3) == memory_after(30)


def test_a_call_is_never_planned_without_its_arguments(error_of):
    sql = "SELECT count(*) FROM upto(t.n) g CROSS JOIN t WHERE g.i = 1 OR g.i = 3"
    assert re.search("no query solution|without argument 1", error_of(ROWS.format(5) + sql))


def test_a_stored_const_argument_may_vary(engine):
    sql = """CREATE TABLE t (p, found AS (first_match('ab42', p)) STORED);
        CREATE INDEX i ON t (first_match('cd56', p)); INSERT INTO t VALUES ('[a-z]+'), ('[0-9]+');
        VACUUM; REINDEX; ANALYZE; PRAGMA integrity_check; SELECT found FROM t;
        DELETE FROM t WHERE 1"""
    assert engine.query(sql) == "ok\nab\n42"


def test_a_rebuild_in_one_process_gives_the_new_code(tmp_path):
    old = Sqlite(write(tmp_path / "s.udf", "udf f() -> int = 1;"), tmp_path)
    spec = write(tmp_path / "s.udf", "udf f() -> int = 2;")
    script = f"""SELECT f();
.shell {UDFC} build {spec} --target sqlite -o {tmp_path}
.connection 1
.load {old.library}
SELECT f();
.connection 0
SELECT f();"""
    assert old.query(script) == "1\n2\n1"
