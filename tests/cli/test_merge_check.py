"""The merge check catches aggregates that only go wrong on a cluster, and passes sound ones."""

import re

import pytest
from harness import EXAMPLES, udfc, write

MEAN_OF_MEANS = """
udaf f(x: double) -> double {
    state mean: double = 0;
    state n = 0;
    iterate { n += 1; mean += (x - mean) / n; }
    merge(other) {
        if other.n = 0 { return; }
        mean = if(n = 0, other.mean, (mean + other.mean) / 2);
        n += other.n;
    }
    terminate { return mean; }
}"""

FORGETS_A_FIELD = """
udaf f(x: int) -> int? {
    state low: int? = null;
    state high: int? = null;
    iterate { low = least(low, x); high = greatest(high, x); }
    merge(other) { low = least(low, other.low); }
    terminate { return high - low; }
}"""

FAILS_ON_AN_EMPTY_PARTIAL = """
udaf f(x: int) -> int? {
    state best: int? = null;
    iterate { best = greatest(best, x); }
    merge(other) { iterate(must(other.best)); }
    terminate { return best; }
}"""

COUNTS_ITS_START_TWICE = """
udaf f(x: int) -> bigint {
    state total = 100;
    iterate { total += x; }
    merge(other) { total += other.total; }
    terminate { return total; }
}"""

# Right for two partials, and for any number merged one by one into the first.
NOT_ASSOCIATIVE = """
udaf f(x: int) -> bigint {
    state own = 0;
    state received = 0;
    iterate { own += x; }
    merge(other) { received += other.own; }
    terminate { return own + received; }
}"""

JOINS_IN_ORDER = """
udaf f(x: int) -> string {
    state text = '';
    iterate { text ||= x; }
    merge(other) { text ||= other.text; }
    terminate { return text; }
}"""

WELFORD = """
udaf f(x: double) -> double? {
    state n = 0;
    state mean: double = 0;
    state m2: double = 0;
    iterate { n += 1; let d = x - mean; mean += d / n; m2 += d * (x - mean); }
    merge(other) {
        if other.n = 0 { return; }
        let total = n + other.n;
        let d = other.mean - mean;
        m2 += other.m2 + d * d * n * other.n / total;
        mean += d * other.n / total;
        n = total;
    }
    terminate { return if(n < 2, null, m2 / (n - 1)); }
}"""

FORGETS_ITS_TOTAL = """
udaf f(x: double) -> double {
    state total = 0.0;
    state n = 0;
    state mean = 0.0;
    iterate { total += x; n += 1; mean = total / n; }
    merge(other) {
        if other.n = 0 { return; }
        mean = (mean * n + other.mean * other.n) / (n + other.n);
        n += other.n;
    }
    terminate { return mean; }
}"""

LONGEST = """
udaf f(x: string) -> string? {
    state best: string? = null;
    iterate { if best is null or length(x) > length(best) { best = x; } }
    merge(other) { if best is null or length(other.best) BEATS length(best) { best = other.best; } }
    terminate { return best; }
}"""

FIRST = """
udaf f(x: int) -> int? {
    state kept: int? = null;
    iterate { kept = coalesce(kept, x); }
    merge(other) { iterate(other.kept); }
    terminate { return kept; }
}"""

# After a zero it takes any rows, though they would overflow without it.
PRODUCT = """
udaf f(x: tinyint) -> tinyint {
    state product: tinyint = 1;
    iterate { product *= x; }
    merge(other) { iterate(other.product); }
    terminate { return product; }
}"""

BEST_YEAR = """
udaf f(name: string, day: date) -> string? {
    state best: struct<year: int, name: string>? = null;
    iterate { if best is null or year(day) > best.year { best = struct(year(day), name); } }
    merge(other) { if best is null or other.best.year > best.year { best = other.best; } }
    terminate { return best.name; }
}"""


def counter(parameters, iterate, merge=""):
    return f"""
udaf f({parameters}) -> bigint? {{
    state n = 0; iterate {{ {iterate} }} merge(o) {{ {merge} }} terminate {{ return n; }}
}}"""


FEW = "values (1), (2), (3), (10) as t(x)"
MANY = "(select explode(sequence(1, 5000)) as x) t"


def check(tmp_path, aggregate, query, status=1):
    spec = write(tmp_path / "t.udf", f"{aggregate}\ntest 'merges' {{ {query}; }}")
    return udfc("test", spec, status=status).stdout


@pytest.mark.parametrize(
    ("aggregate", "answer", "split"),
    [
        (MEAN_OF_MEANS, "4.0", "merge([1.0], [2.0, 3.0, 10.0]) gives 3.0"),
        (FORGETS_A_FIELD, "9", "merge([1], [2, 3, 10]) gives 0"),
        (FAILS_ON_AN_EMPTY_PARTIAL, "10", "merge([1, 2, 3, 10], []) fails: "),
        (COUNTS_ITS_START_TWICE, "116", "merge([1], [2, 3, 10]) gives 216"),
        (NOT_ASSOCIATIVE, "16", "merge([1], merge([2], [3, 10])) gives 3"),
    ],
    ids=["mean of means", "forgotten field", "empty partial", "start", "grouping"],
)
def test_it_shows_the_smallest_split_with_both_answers(tmp_path, aggregate, answer, split):
    said = check(tmp_path, aggregate, f"select f(x) from {FEW} expect ({answer})")
    assert "merge check: `f` gives another answer when its rows are split" in said
    assert re.search(rf"in one pass: \[1.*10.*\] gives {answer}\n", said)
    assert f"split: {split}" in said
    assert said.endswith("0 passed, 1 failed\n")


def test_thousands_of_rows_shrink_to_the_few_that_matter(tmp_path):
    said = check(tmp_path, MEAN_OF_MEANS, f"select f(x) from {MANY} expect (2500.5)")
    assert re.search(r"split: merge\(\[1\.0\], \[[\d.]+, [\d.]+\]\) gives", said)


def test_the_smallest_group_is_blamed(tmp_path):
    rows = "values (1, 1), (1, 2), (1, 3), (2, 7), (2, 9), (3, 5) as t(g, x)"
    query = f"select f(x), sum(x) from {rows} group by g expect (2, 6), (2, 16), (0, 5)"
    assert "split: merge([7], [9]) gives 0" in check(tmp_path, FORGETS_A_FIELD, query)


def test_order_matters_only_to_an_ordered_udaf(tmp_path):
    query = f"select f(x) from {FEW} expect ('12310')"
    assert "declare it an `ordered udaf`" in check(tmp_path, JOINS_IN_ORDER, query)
    check(tmp_path, "ordered" + JOINS_IN_ORDER, query, status=0)
    backwards = JOINS_IN_ORDER.replace("text ||= other.text", "text = other.text || text")
    assert "merge([1], [2, 3, 10]) gives '23101'" in check(tmp_path, "ordered" + backwards, query)


def test_an_aggregate_over_no_rows_is_merged_too(tmp_path):
    said = check(
        tmp_path, COUNTS_ITS_START_TWICE, f"select f(x) from {FEW} where x < 0 expect (100)"
    )
    assert "merge([], []) gives 200" in said


def test_a_wrong_answer_is_not_blamed_on_merge(tmp_path):
    said = check(tmp_path, MEAN_OF_MEANS, f"select f(x) from {FEW} expect (5)")
    assert "got: (4.0)" in said
    assert "merge check" not in said.partition("on generated rows")[0]


@pytest.mark.parametrize(
    "query",
    [
        "select sum(x) > 0.6D from values (0.1D), (0.2D), (0.3D) as t(x) expect (true)",
        "select sum(x) from values (1000000000.1), (-1000000000.1), (0.3) as t(x) expect (0.3)",
        "select sum(x) from values (1e20), (-1e20), (1.0) as t(x) expect (1)",
        "select skewness(x) from values (1), (2), (3), (4), (5), (6), (7) as t(x) expect (0)",
    ],
)
def test_rounding_is_no_wrong_merge(tmp_path, query):
    check(tmp_path, "", query, status=0)


def test_rounding_is_no_cover_for_a_wrong_merge(tmp_path):
    rows = "values (1000000000.1), (-1000000000.1), (0.3) as t(x)"
    said = check(tmp_path, MEAN_OF_MEANS, f"select round(f(x), 3) from {rows} expect (0.1)")
    assert re.search(r"FAILED .*: merges\n.*merge check", said)


@pytest.mark.parametrize("beats", [">", ">="])
def test_a_tie_is_no_wrong_merge_unless_the_order_is_promised(tmp_path, beats):
    aggregate = LONGEST.replace("BEATS", beats)
    query = "select f(x) from values ('ab'), ('c'), ('de') as t(x) expect ('ab')"
    check(tmp_path, aggregate, query, status=0)
    check(tmp_path, "ordered" + aggregate, query, status=int(beats == ">="))


def test_rows_go_on_after_a_merge(tmp_path):
    said = check(tmp_path, FORGETS_ITS_TOTAL, f"select f(x) from {FEW} expect (4)")
    assert "split: merge([1.0], [2.0, 3.0]) then [10.0] gives 2.75" in said


def untested(tmp_path, aggregate, status):
    spec = write(tmp_path / "t.udf", f"{aggregate}\ntest 'other' {{ assert true; }}")
    return udfc("test", "-v", spec, status=status)


@pytest.mark.parametrize(
    "aggregate",
    [
        MEAN_OF_MEANS,
        FORGETS_A_FIELD,
        FORGETS_ITS_TOTAL,
        FAILS_ON_AN_EMPTY_PARTIAL,
        COUNTS_ITS_START_TWICE,
        NOT_ASSOCIATIVE,
        JOINS_IN_ORDER,
        FIRST,
        counter("x: int", "n += x;", "fail 'integer overflow: no';"),
        counter("x: int", "n += x;", "var i = o.n; while i != 0 { n += 1; i -= 1; }"),
        counter("x: int", "n += x + floor(rand());"),
        counter("x: int", "if x > 500 { n += 1; }"),
        counter("x: string", "if x = 'ERROR' { n += 1; }"),
        counter("x: date", "if year(x) > 2025 { n += 1; }"),
        counter("x: int, const k: int = 20", "n = least(n + 1, k);", "n += o.n;"),
        LONGEST.replace("BEATS", "<"),
        FORGETS_A_FIELD.replace("iterate {", "iterate { assert x % 3 = 1;"),
        FORGETS_A_FIELD.replace("f(x: int)", "f<T: integer>(x: T)"),
        FORGETS_A_FIELD.replace("f(x: int)", "f(x: int, const k: int, m: map<string, date?>)"),
    ],
)
def test_an_aggregate_with_no_test_is_tried_on_generated_rows(tmp_path, aggregate):
    said = untested(tmp_path, aggregate, status=1).stdout
    assert re.search(r"FAILED .*t.udf:2: f\(.*\) on generated rows\n.*merge check: `f`", said)
    assert said.endswith("1 passed, 1 failed\n")


@pytest.mark.parametrize(
    "aggregate",
    [
        WELFORD,
        WELFORD.replace("-> double?", "-> string?").replace("m2 / (n - 1)", "'' || m2"),
        WELFORD.replace("iterate {", "iterate { assert x > 0; print(x);"),
        WELFORD.replace("iterate {", "iterate { while x < 0 { }"),
        WELFORD.replace("iterate {", "iterate { if x < 0 { var s = 'x'; while true { s ||= s; } }"),
        LONGEST.replace("BEATS", ">="),
        "ordered" + JOINS_IN_ORDER,
        "ordered" + FIRST,
        WELFORD.replace("m2 / (n - 1)", "sqrt(m2 / n) / mean"),
        PRODUCT,
        BEST_YEAR,
        counter("x: int", "n += floor(rand() * 2);", "n += o.n;"),
    ],
)
def test_generated_rows_do_not_blame_a_sound_aggregate(tmp_path, aggregate):
    done = untested(tmp_path, aggregate, status=0)
    assert re.search(r"ok .*: f\(.*\) on generated rows\n1 passed, 0 failed", done.stdout)
    assert done.stderr == ""


def test_an_aggregate_that_takes_no_generated_row_is_not_called_sound(tmp_path):
    done = untested(tmp_path, WELFORD.replace("iterate {", "iterate { assert x > 1e9;"), status=0)
    assert "generated" not in done.stdout
    assert "f(double) on generated rows: it took none of them" in done.stderr


@pytest.mark.parametrize(("rows", "answer"), [(FEW, "16.6666667"), (MANY, "2083750")])
def test_welfords_variance_passes(tmp_path, rows, answer):
    check(tmp_path, WELFORD, f"select f(x) from {rows} expect ({answer})", status=0)


def test_hyperloglog_passes_until_its_merge_is_broken(tmp_path):
    spec = EXAMPLES / "hyperloglog.udf"
    udfc("test", spec)
    emptied = spec.read_text().replace("merge(other) {", "merge(other) { if true { return; }")
    assert "merge check" in udfc("test", write(tmp_path / "h.udf", emptied), status=1).stdout
