"""Each way that a run shares work gives one thread's answer. `make sanitize-threads` runs these."""

import gzip
import os
import subprocess
import time
from pathlib import Path

import pytest
from harness import UDFC, udfc, write

ROWS = 400_000


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("threads")
    text = "n,k,s\n" + "".join(f'{i},{i * 7919 % 50_000},"word {i % 97}"\n' for i in range(ROWS))
    write(folder / "t.csv", text)
    write(folder / "late.csv", text + "0.5,1,x\n")
    (folder / "t.csv.gz").write_bytes(gzip.compress(text.encode(), 1))
    write(folder / "f.udf", "udf rank(x: int) -> bigint { state n = 0; n += 1; return n; }")
    return folder


@pytest.mark.parametrize(
    ("query", "options", "status"),
    [
        ("select n + 1, upper(s) from 't.csv' where s rlike '[1-3]$'", [], 0),
        ("select k, count(*), max(s), collect_list(n) from 't.csv' group by k", [], 0),
        ("select distinct k, s from 't.csv.gz'", [], 0),
        ("select s, count(distinct k) from 't.csv' group by s", [], 0),
        ("select n, s from 't.csv' order by s, k desc", [], 0),
        ("select n from 't.csv' order by k limit 5", [], 0),
        ("select n from 't.csv' where k = 1 limit 3", [], 0),
        ("select max(r) from (select rank(n) as r from 't.csv') t", [], 0),
        ("select max(n) from 'late.csv'", [], 0),
        ("select sum(1 div k) from 't.csv'", ["--bad-rows", "bad.csv"], 0),
        ("select first(n), last(n), min_by(n, k), max_by(n, k), mode(k) from 't.csv'", [], 0),
        ("select sum(1 div (n - 300000)) from 't.csv'", [], 1),
        ("select k, 1 div (min(n) - 30000) from 't.csv' group by k", [], 1),
        ("select 1 div (k - 30000) from (select k from 't.csv' order by n desc) t", [], 1),
    ],
)
def test_threads_change_nothing(folder, query, options, status):
    def outputs(*settings):
        done = udfc("run", "f.udf", query, *options, *settings, status=status, cwd=folder)
        return done.stdout, done.stderr

    alone = outputs("--threads", 1, "--jit", "cc")
    assert any(alone)
    assert outputs("--threads", 4, "--jit", "cc") == alone


@pytest.mark.parametrize("threads", [1, 2, 3])
@pytest.mark.parametrize(("kind", "big"), [("bigint", 9 * 10**18), ("decimal(38, 0)", 9 * 10**37)])
def test_an_exact_sum_need_only_fit_in_the_end(tmp_path, threads, kind, big):
    padding = ("0," + "." * 999 + "\n") * 1200
    signs = [1, 1, 1, -1, -1, -1, -1]
    write(tmp_path / "t.csv", "n,s\n" + padding.join(f"{sign * big},\n" for sign in signs))
    options = ("--schema", f"n {kind}", "--threads", threads, "--omit-header")
    assert udfc("run", "select sum(n) from 't.csv'", *options, cwd=tmp_path).stdout == f"{-big}\n"
    done = udfc("run", "select sum(abs(n)) from 't.csv'", *options, cwd=tmp_path, status=1)
    assert "overflow: the total does not fit" in done.stderr


def csv_of(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("tier", ["cc", "auto"])
def test_a_result_in_many_parts_keeps_its_order(folder, tier):
    def rows_of(query):
        text = udfc("run", query, "--threads", 4, "--jit", tier, cwd=folder).stdout
        return text.partition("\n")[2]

    rows = [(i, i * 7919 % 50_000, f"word {i % 97}") for i in range(ROWS)]
    by_word = sorted(rows, key=lambda row: row[2], reverse=True)
    assert rows_of("select * from 't.csv' order by s desc") == csv_of(by_word)
    assert rows_of("select * from 't.csv' order by s desc limit 70000") == csv_of(by_word[:70_000])

    least = [(k, n) for n, k, _ in rows[:50_000]]
    query = "select k, min(n) from 't.csv' group by k"
    assert rows_of(f"{query} having k % 2 = 0") == csv_of(row for row in least if row[0] % 2 == 0)
    assert rows_of(f"{query} order by k") == csv_of(sorted(least))
    assert rows_of("select n from 't.csv' where n < 0 order by n") == ""


@pytest.mark.parametrize("threads", [1, 3])
def test_memory_may_run_out_at_any_stage(folder, threads):
    query = "select s, collect_set(k % 9) from 't.csv.gz' where n < 50000 group by s order by s"
    whole = udfc("run", query, "--jit", "cc", cwd=folder).stdout
    statuses = set()
    for megabytes in [*range(1, 17), 256]:
        options = ["--threads", str(threads), "--memory", f"{megabytes}M"]
        command = [UDFC, "run", query, "--jit", "cc", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.stdout == whole or "--memory sets the limit" in done.stderr
        statuses.add(done.returncode)
    assert statuses == {0, 1}


@pytest.mark.skipif(os.environ.get("WITH_TCC") == "0", reason="there is only one tier")
def test_groups_carry_over_from_one_tier_to_the_other(tmp_path):
    query = "select k, count(*), max(s), size(collect_set(s)) from t group by k order by k"
    rows = "".join(f"{i % 3},word {i % 7}\n" for i in range(21_000))
    with subprocess.Popen(
        [UDFC, "run", query, "--threads", "2", "--stats"],
        env=os.environ | {"UDFC_CACHE": str(tmp_path / "empty")},
        text=True,
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
    ) as run:
        run.stdin.write("k,s\n" + rows)
        turns, deadline = 1, time.monotonic() + 120
        while "memfd:udfc" not in Path(f"/proc/{run.pid}/maps").read_text():
            assert time.monotonic() < deadline, "the code from cc was never loaded"
            run.stdin.write(rows)
            turns += 1
            time.sleep(0.02)
        answer, stats = run.communicate(rows * 5)
    assert "tcc, then cc" in stats
    assert answer.partition("\n")[2] == csv_of(
        (k, 7000 * (turns + 5), "word 6", 7) for k in range(3)
    )
