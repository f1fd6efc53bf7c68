"""What the database benchmarks share: the table, the queries, and timing rivals in turn."""

import math
import os
from pathlib import Path

import duckdb
from harness import EXAMPLES, run

HERE = Path(__file__).parent
SPEC = EXAMPLES / "sales.udf"
COLUMNS = """id bigint, category text, customer bigint, name text, email text, card text,
    quantity int, price double precision, lat double precision, lon double precision, tags text,
    note text"""
SALES = Path(os.environ["BENCH_DATA"]) / "sales.csv"
ROUNDS = 7

# Each gives one number. The braces take a prefix that chooses whose function is called.
QUERIES = {
    "reverse": "SELECT sum(length({}reverse_string(name))) FROM t",
    "strip": "SELECT sum(length({}strip_newline(note))) FROM t",
    "maths": "SELECT avg({}haversine(51.5, -0.12, lat, lon)) FROM t",
    "loop": "SELECT count(*) FROM t WHERE {}luhn_valid(card)",
    "one group": "SELECT {}max_int(quantity) FROM t",
    "few groups": "SELECT sum(m) FROM (SELECT {}max_int(quantity) m FROM t GROUP BY category) g",
    "many groups": """SELECT sum(r)
        FROM (SELECT {}revenue(quantity, price) r FROM t GROUP BY customer) g""",
}


def write_sales(path, rows):
    """With no header. The engines that take a row at a time get only the first rows."""
    source = f"read_csv('{SALES}', all_varchar = true)"
    duckdb.execute(f"COPY (FROM {source} LIMIT {rows}) TO '{path}' (HEADER false)")


def compile_rival(source, library, *flags):
    run(
        "cc",
        "-O3",
        "-fno-math-errno",
        "-shared",
        "-fPIC",
        *flags,
        HERE / source,
        "-o",
        library,
        "-lm",
    )


def best_times(timed, *queries, rounds=ROUNDS):
    """`timed` runs queries and gives (answer, seconds) for each. All answers must agree."""
    results = timed(list(queries) * rounds)
    assert len(results) == len(queries) * rounds
    assert all(math.isclose(answer, results[0][0], rel_tol=1e-9) for answer, _ in results), results
    return [min(seconds for _, seconds in results[i :: len(queries)]) for i in range(len(queries))]


def print_row(name, *cells):
    print(f"{name:<14}" + "".join(f"{cell:>14}" for cell in cells), flush=True)


def print_times(name, ours, theirs, *more):
    print_row(name, f"{ours * 1000:.1f}", f"{theirs * 1000:.1f}", f"{ours / theirs:.2f}", *more)


def compare_with_c(timed):
    print_row("", "udfc, ms", "C by hand, ms", "udfc / C")
    for name, query in QUERIES.items():
        print_times(name, *best_times(timed, query.format(""), query.format("c_")))
