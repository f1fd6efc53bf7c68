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
    assert "merge check" not in said


def test_a_query_that_magnifies_rounding_is_told_so(tmp_path):
    rows = "values (0.1D), (0.2D), (0.3D) as t(x)"
    said = check(tmp_path, "", f"select sum(x) > 0.6D from {rows} expect (true)")
    assert "each aggregate agrees with itself to nine digits" in said


@pytest.mark.parametrize(("rows", "answer"), [(FEW, "16.6666667"), (MANY, "2083750")])
def test_welfords_variance_passes(tmp_path, rows, answer):
    check(tmp_path, WELFORD, f"select f(x) from {rows} expect ({answer})", status=0)


def test_hyperloglog_passes_until_its_merge_is_broken(tmp_path):
    spec = EXAMPLES / "hyperloglog.udf"
    udfc("test", spec)
    emptied = spec.read_text().replace("merge(other) {", "merge(other) { if true { return; }")
    assert "merge check" in udfc("test", write(tmp_path / "h.udf", emptied), status=1).stdout
