"""Times each call in calls.txt on udfc and on DuckDB: functions.py FOLDER REGEX

Both use one thread and add up the results, and the two totals must agree. DuckDB reads a table in
memory, and udfc's time is the `query` line of --stats, so neither includes reading the file.
"""

import math
import re
import statistics
import sys
import time
from pathlib import Path

import duckdb
from columns import ROWS, TYPES, write_table
from harness import udfc

REPEATS = 3
SLOWEST_SHOWN = 20
SCHEMA = ", ".join(f"{name} {kind}" for name, kind in TYPES.items())
NESTED = {"array<int>": "int[]", "array<string>": "text[]", "map<string, int>": "map(text, int)"}

# A number that depends on a result, by the start of its type: in udfc and in DuckDB.
WEIGHTS = {
    "string": ("octet_length({})", "strlen({})"),
    "binary": ("octet_length({})", "octet_length({})"),
    "array": ("size({})", "len({})"),
    "map": ("size({})", "cardinality({})"),
    "date": ("unix_date({})", "({}) - date '1970-01-01'"),
    "timestamp": ("double(unix_micros({}))", "epoch_us({})::double"),
    "boolean": ("if({}, 1, 0)", "({})::int"),
    "bigint": ("({}) & 65535", "({}) & 65535"),
    "decimal": ("{}", "{}"),
}


def read_calls():
    """Gives each call's kind, and its spelling in udfc and in DuckDB."""
    kind = None
    for line in Path(__file__).with_name("calls.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            ours, _, theirs = line.partition(" => ")
            yield kind, ours, None if theirs == "none" else theirs or ours


def run_udfc(table, items, *options):
    query = f"select {items[0]} from '{table}' {items[1]}"
    return udfc("run", query, "--schema", SCHEMA, "--threads", 1, "--to", "tsv", *options)


def queries(table, kind, ours, theirs):
    """udfc's select list and what follows its table, and DuckDB's query."""
    if kind == "table":
        return (
            "count(*)",
            f"lateral view {ours} r",
        ), f"select count(*) from (select {theirs} from t)"
    result = run_udfc(table, (f"typeof({ours})", "limit 1")).stdout.splitlines()[1]
    weights = WEIGHTS.get(re.match("[a-z]+", result)[0], ("{}", "{}"))
    total = "sum({})" if kind == "scalar" else "{}"
    ours, theirs = (total.format(w.format(e)) for w, e in zip(weights, (ours, theirs), strict=True))
    return (ours, ""), f"select {theirs} from t"


def time_udfc(table, items):
    runs = [run_udfc(table, items, "--jit", "cc", "--stats") for _ in range(REPEATS)]
    best = min(float(re.search(r"query +([\d.]+) ms", done.stderr)[1]) for done in runs)
    return max(best, 0.1) / 1000, runs[0].stdout.splitlines()[1]


def time_duckdb(connection, query):
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        (answer,) = connection.execute(query).fetchone()
        times.append(time.perf_counter() - started)
    return min(times), answer


def load_duckdb(table):
    connection = duckdb.connect(config={"threads": 1})
    connection.execute("set enable_progress_bar = false; set TimeZone = 'UTC'")
    # Without this, some aggregates are answered from the table's statistics.
    connection.execute("set disabled_optimizers = 'statistics_propagation'")
    columns = ", ".join(
        f"{name}::{'json::' + NESTED[kind] if kind in NESTED else kind} as {name}"
        for name, kind in TYPES.items()
    )
    connection.execute(
        f"create table t as select {columns} from read_csv('{table}', all_varchar=1)"
    )
    return connection


def measure(table, connection, kind, ours, theirs):
    """Prints a line, and gives DuckDB's time over udfc's. After a ~, the answer may differ."""
    items, query = queries(table, kind, ours, theirs and theirs.removeprefix("~"))
    our_time, our_total = time_udfc(table, items)
    line = f"{ours[:58]:<58}{our_time / ROWS * 1e9:>9.1f}"
    if not theirs:
        print(line, flush=True)
        return None
    their_time, their_total = time_duckdb(connection, query)
    agreed = theirs.startswith("~") or math.isclose(float(our_total), their_total, rel_tol=1e-6)
    assert agreed, f"{ours} gives {our_total}, but DuckDB gives {their_total}"
    print(f"{line}{their_time / ROWS * 1e9:>9.1f}{their_time / our_time:>9.2f}", flush=True)
    return their_time / our_time


def untimed_functions(calls):
    called = set(re.findall(r"\w+", " ".join(ours for _, ours, _ in calls)))
    return sorted(set(re.findall(r"(?m)^### `(\w+)`", udfc("doc", "--markdown").stdout)) - called)


def main(folder, only):
    table = Path(folder, "columns.csv")
    table.parent.mkdir(parents=True, exist_ok=True)
    if not table.exists():
        write_table(table)
    connection = load_duckdb(table)
    print(f"\nNanoseconds a row, over {ROWS} rows; DuckDB {duckdb.__version__}")
    print(f"{'':<58}{'udfc':>9}{'DuckDB':>9}{'ratio':>9}")
    calls = list(read_calls())
    ratios = {c[1]: measure(table, connection, *c) for c in calls if re.search(only, c[1])}
    ranked = sorted((ratio, call) for call, ratio in ratios.items() if ratio)
    print("\nThe lowest ratios of DuckDB's time to udfc's:")
    for ratio, call in ranked[:SLOWEST_SHOWN]:
        print(f"{ratio:>6.2f}  {call}")
    mean = statistics.geometric_mean(ratio for ratio, _ in ranked)
    behind = sum(ratio < 1 for ratio, _ in ranked)
    print(f"\nGeometric mean {mean:.2f} over {len(ranked)} calls; DuckDB is faster in {behind}.")
    print("Not timed:", *untimed_functions(calls))


if __name__ == "__main__":
    main(*sys.argv[1:])
