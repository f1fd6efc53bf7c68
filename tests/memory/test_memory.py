"""Memory that must stay flat does, and a warm scalar call allocates nothing."""

import re
from pathlib import Path

import pytest
from harness import run, udfc

HERE = Path(__file__).parent
TIERS = ["tcc", "cc"]
SLACK_MB = 4


def measure(query, tier):
    """Gives the query's rows, and the process's peak memory in MB."""
    done = udfc("run", HERE / "loops.udf", query, "--jit", tier, "--stats")
    return done.stdout.splitlines()[1:], float(re.search(r"memory +([\d.]+)", done.stderr)[1])


def growth(query, count, tier):
    """Gives the rows for `count`, and how much more memory they take than those for 1000."""
    _, little = measure(query.format(1000), tier)
    rows, much = measure(query.format(count), tier)
    return rows, much - little


def bytes_in_labels(count):
    return sum(count - 10**power for power in range(1, len(str(count - 1)))) + len("row 0") * count


@pytest.mark.parametrize(("tier", "count"), [("cc", 10**8), ("tcc", 10**7)])
def test_a_loop_of_temporary_strings_stays_flat(tier, count):
    rows, grown = growth("select temporaries({})", count, tier)
    assert rows == [str(bytes_in_labels(count))]
    assert grown < SLACK_MB


@pytest.mark.parametrize(
    ("function", "answer"),
    [
        ("containers", 3 * 10**6),
        ("failures", 10**6),
        ("sliding_map", 10),
        ("changing_patterns", 50000),
    ],
)
def test_other_loops_stay_flat(function, answer):
    rows, grown = growth(f"select {function}({{}})", 10**6, "tcc")
    assert rows == [str(answer)]
    assert grown < SLACK_MB


def test_a_loop_that_keeps_its_strings_is_seen_to_grow():
    assert growth("select hoard({})", 10**6, "tcc")[1] > 4 * SLACK_MB


@pytest.mark.parametrize("tier", TIERS)
def test_a_string_maximum_replaced_on_every_row_stays_flat(tier):
    query = "select max(lpad(string(col), 40, '0')) from explode(sequence(1, {}))"
    rows, grown = growth(query, 5 * 10**6, tier)
    assert rows == [f"{5 * 10**6:040}"]
    assert grown < SLACK_MB


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(
    "source",
    ["* from naturals()", "naturals()", "n, label from values (1) lateral view naturals() t"],
)
def test_an_endless_table_function_ends_under_limit(source, tier):
    assert measure(f"select {source} limit 2", tier)[0] == ["1,row 1", "2,row 2"]


def test_rows_that_an_endless_table_function_has_given_are_not_kept():
    rows, grown = growth("select label from naturals() where n = {} limit 1", 5 * 10**6, "tcc")
    assert rows == ["row 5000000"]
    assert grown < SLACK_MB


def test_a_warm_scalar_call_allocates_nothing(tmp_path):
    advice = udfc("emit", HERE / "warm.udf", "-o", tmp_path).stderr
    libraries = [f"-l:lib{name}.a" for name in re.findall(r" -l(\S+)", advice) if name != "m"]
    sources = [HERE / "warm_calls.c", *tmp_path.glob("*.c")]
    program = tmp_path / "warm"
    run("cc", f"-I{tmp_path}", *sources, "-Wl,--wrap=malloc", *libraries, "-lm", "-o", program)
    counts = [line.split() for line in run(program).stdout.splitlines()]
    assert len(counts) == (HERE / "warm.udf").read_text().count("\nudf ")
    assert [name for name, _, warm in counts if warm != "0"] == []
    assert [name for name, cold, _ in counts if cold == "0"] == ["caught"]
