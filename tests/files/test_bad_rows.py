"""With --bad-rows the answer is that of the input without those rows, or the run says why not."""

import csv
import random
from pathlib import Path

import pytest
from queries import error, run, save

SPEC = """
udaf counted(x: int) -> bigint {
    state n = 0;
    iterate { n += 1; assert x != 0; }
    merge(other) { n += other.n; }
    terminate { return n; }
}
ordered udaf kept(x: int) -> array<int> {
    state items: array<int> = array();
    iterate { if x < 9 { push(items, 60 div x); } else { push(items, x); } }
    merge(other) { for item in other.items { push(items, item); } }
    terminate { return items; }
}
udaf tallied(x: int) -> int {
    state seen: map<int, boolean> = map();
    iterate { seen[x] = true; assert x != 0; }
    merge(other) { for x, yes in other.seen { seen[x] = true; } }
    terminate { return size(seen); }
}
udaf capped(x: int) -> bigint {
    state total = 0;
    iterate { total += x; assert total <= 500000, 'too much'; }
    merge(other) { iterate(other.total); }
    terminate { return total; }
}
udaf few(x: int) -> bigint {
    state n = 0;
    iterate { assert n < 160000; n += 1; }
    merge(other) { n += other.n; }
    terminate { return n; }
}
udf total(x: int) -> bigint { state t = 0; t += x + 1; return t; }
udf previous(s: string) -> string { state last = ''; let was = last; last = s; return was; }
udf distinct_so_far(x: int) -> int {
    state seen: map<int, boolean> = map();
    seen[x] = true;
    return size(seen);
}
udtf numbered(x: int) -> (place: bigint) {
    state n = 0;
    process { n += 1; yield n; n += 1; yield n div x; }
    finish { yield -n; }
}
"""

# Each input row gives two that are sound before the one that may fail.
THRICE = "T LATERAL VIEW explode(array(id + 1, 7, n)) e AS x WHERE 60 div x < 100"

QUERIES = [
    "SELECT k, count(*), counted(n), max(s) FROM T GROUP BY k",
    "SELECT id, counted(n) FROM T GROUP BY id",
    "SELECT size(kept(n)), sum(id), tallied(n), count(DISTINCT id) FROM T",
    "SELECT total(n), previous(s), 60 div n FROM T",
    "SELECT k, max(total(n)), counted(n) FROM T GROUP BY k",
    "SELECT numbered(n) FROM T",
    "SELECT id, 60 div n FROM T ORDER BY n, id LIMIT 5",
    "SELECT 60 div n FROM (SELECT n FROM T ORDER BY s) t WHERE n < 5",
    "SELECT 60 div n FROM (SELECT n FROM T LIMIT 50) t WHERE n < 9",
    "SELECT 60 div n FROM (SELECT DISTINCT n, k FROM T LIMIT 20) t",
    f"SELECT id, x FROM {THRICE}",
    f"SELECT id, x FROM {THRICE} LIMIT 301",
    f"SELECT x, count(*), max(s), count(DISTINCT s) FROM {THRICE} GROUP BY x",
    f"SELECT DISTINCT x FROM {THRICE} LIMIT 700",
    f"SELECT x, s FROM {THRICE} ORDER BY s, x",
    f"SELECT x, s FROM {THRICE} ORDER BY x DESC LIMIT 40",
]


@pytest.fixture(autouse=True)
def _spec(_in_a_folder_of_its_own):
    save("f.udf", SPEC)


def bad_lines():
    return [int(row["line"]) for row in csv.DictReader(Path("bad.csv").read_text().splitlines())]


def save_table(name, rows):
    return save(name, "id,k,n,s\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.mark.parametrize("query", QUERIES)
@pytest.mark.parametrize(("threads", "padding"), [(1, 0), (3, 700)])
def test_a_bad_row_leaves_no_trace(query, threads, padding):
    chance = random.Random(1)
    rows = [
        (i, chance.randrange(3), chance.randrange(10), f"s{chance.randrange(50)}" + "." * padding)
        for i in range(5000)
    ]
    sound = save_table("sound.csv", [row for row in rows if row[2]])
    wanted, _ = run("f.udf", query.replace(" T", f" '{sound}'"))
    query = query.replace(" T", f" '{save_table('t.csv', rows)}'")
    assert run("f.udf", query, "--bad-rows", "bad.csv", "--threads", threads)[0] == wanted
    lines, every = bad_lines(), [row[0] + 2 for row in rows if not row[2]]
    assert lines
    assert lines == (every[: len(lines)] if "LIMIT" in query else every)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_pipe_is_undone_too(threads):
    query = "SELECT count(*), counted(n) FROM t"
    options = ("--bad-rows", "bad.csv", "--omit-header", "--threads", threads)
    output, _ = run("f.udf", query, *options, piped="n\n" + "1\n0\n" * 300_000)
    assert output == "300000,300000\n"
    assert bad_lines() == list(range(3, 600_002, 2))


@pytest.mark.parametrize("threads", [1, 2, 3])
def test_rows_that_are_bad_only_after_others_do_not_depend_on_threads(threads):
    save("t.csv", "n,s\n" + "1,....\n" * 500_002)
    query = ("f.udf", "SELECT capped(n) FROM 't.csv'", "--threads", threads)
    assert "t.csv:500002: f.udf:22: in capped: too much" in error(*query)
    assert run(*query, "--bad-rows", "bad.csv", "--omit-header")[0] == "500000\n"
    assert bad_lines() == [500_002, 500_003]


@pytest.mark.parametrize("short_rows", [170_000, 0])
def test_rows_that_a_thread_has_merged_are_judged_again(short_rows):
    """One thread's share, the first or the last, is enough to be rejected."""
    shares = ["1,\n" * 170_000 + f"1,{'.' * 97}\n" * 5400, f"1,{'.' * 97}\n" * 21_000]
    save("t.csv", "n,s\n" + "".join(shares if short_rows else reversed(shares)))
    query = ("f.udf", "SELECT few(n) FROM 't.csv'", "--threads", 3)
    assert "t.csv:160002:" in error(*query)
    assert run(*query, "--bad-rows", "bad.csv", "--omit-header")[0] == "160000\n"
    assert bad_lines() == list(range(160_002, 196_402))


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("SELECT tallied(n) FROM t", "already done to the state of `tallied`"),
        ("SELECT distinct_so_far(n), 1 div n FROM t", "done to the state of `distinct_so_far`"),
        ("SELECT 1 div min(n) FROM t", "only set a row aside while it is being read"),
        (
            "SELECT 1 div x FROM t LATERAL VIEW explode(sequence(if(n = 0, 3000000, n), n)) e AS x",
            "already done to the output",
        ),
    ],
)
def test_what_cannot_be_undone_stops_the_run(query, why):
    rows = "n\n" + "".join(f"{n}\n" for n in range(2000, -1, -1))
    assert why in error("f.udf", query, "--bad-rows", "bad.csv", "-o", "out.csv", piped=rows)
    assert not list(Path().glob("*.csv"))
