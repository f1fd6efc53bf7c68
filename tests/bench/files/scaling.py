"""Start-up against DuckDB's shell, the gain from threads, peak memory, and tenfold growth."""

import subprocess
from functools import partial
from pathlib import Path

import duckdb_cli
import measuring
from harness import EXAMPLES
from measuring import SCRATCH, best_time, in_turns, print_row, run_udfc, time_udfc
from sales import SALES, SPEC, WORKLOADS

OUTPUT = SCRATCH / "out.csv"


def print_heading(*cells):
    print()
    print_row(*cells)


def start_up():
    """The cache stays empty, since so short a run never starts cc."""
    query = f"SELECT category, {{}}(quantity) FROM '{EXAMPLES}/sales.csv' GROUP BY 1 ORDER BY 1"
    shell = [Path(duckdb_cli.__file__).with_name("duckdb"), "-csv", "-c", query.format("max")]
    theirs = SCRATCH / "duckdb.csv"

    def run_ours():
        with OUTPUT.open("w") as out:
            run_udfc(SPEC, query.format("max_int"), stdout=out)

    def run_theirs():
        with theirs.open("w") as out:
            subprocess.run(shell, stdout=out, check=True)

    mine, peer = best_time(run_ours, OUTPUT, 50), best_time(run_theirs, theirs, 50)
    measuring.check_answers(OUTPUT, theirs, ordered=True)
    print_heading("start-up, ms", "udfc", "DuckDB", "ratio")
    print_row(
        "tiny file, no cache", f"{1000 * mine:.1f}", f"{1000 * peer:.1f}", f"{peer / mine:.1f}x"
    )


def threads():
    print_heading("threads, s", "one", "two", "gain")
    for work in WORKLOADS:
        arguments = (SPEC, work.udfc, "-i", SALES.path, "--threads")
        timers = [partial(time_udfc, *arguments, n, output=OUTPUT, repeats=2) for n in (1, 2)]
        one, two = in_turns(*timers)
        print_row(work.name, f"{one:.3f}", f"{two:.3f}", f"{one / two:.2f}x")


def memory():
    print_heading("peak memory, MB", "file", "10x, piped")
    repeat = f"cat '{SALES.path}'; for i in $(seq 9); do tail -n +2 '{SALES.path}'; done"
    queries = {
        "every column": "SELECT * FROM t",
        "guessed filter": "SELECT id, name FROM t WHERE quantity > 100",
        "few groups": "SELECT category, sum(quantity) FROM t GROUP BY 1",
    }
    for name, query in queries.items():
        quiet = {"stdout": subprocess.DEVNULL}
        from_file = measuring.peak_megabytes(query, "-i", SALES.path, **quiet)
        with subprocess.Popen(["sh", "-c", repeat], stdout=subprocess.PIPE) as feeder:
            piped = measuring.peak_megabytes(query, stdin=feeder.stdout, **quiet)
        print_row(name, from_file, piped)


def made(name, query):
    path = SCRATCH / f"{name}.csv"
    run_udfc(query, "-o", path)
    return path


def rows(scale):
    path = SCRATCH / f"rows{scale}.csv"
    run_udfc(f"SELECT * FROM t LIMIT {300_000 * scale}", "-i", SALES.path, "-o", path)
    return SPEC, WORKLOADS[0].udfc, "-i", path


def keys(scale):
    numbers = f"explode(sequence(1, {500_000 * scale})) AS t(n)"
    return made(f"keys{scale}", f"SELECT 'k' || n * 7919L % 10000019 AS k, n FROM {numbers}")


def groups(scale):
    return "SELECT k, sum(n) FROM t GROUP BY k", "-i", keys(scale)


def sorted_rows(scale):
    return "SELECT k, n FROM t ORDER BY k", "-i", keys(scale)


def columns(scale):
    path, count = SCRATCH / f"columns{scale}.csv", 100 * scale
    header = ",".join(f"c{i}" for i in range(count))
    path.write_text(f"{header}\n" + (",".join(map(str, range(count))) + "\n") * 20_000)
    return "SELECT * FROM t", "-i", path


def spec_length(scale):
    """Every function is called, and libtcc compiles them all."""
    path, count = SCRATCH / f"functions{scale}.udf", 200 * scale
    functions = [f"udf f{i}(s: string) -> int = length(s || '{i}') + {i};" for i in range(count)]
    calls = "".join(f"total += f{i}(s);\n" for i in range(count))
    every = f"udf every_one(s: string) -> bigint {{ var total = 0;\n{calls}return total; }}"
    path.write_text("\n".join([*functions, every]))
    return path, "SELECT every_one('a')", "--jit", "tcc"


def growth():
    print_heading("ten times the, s", "1x", "10x", "growth")
    for case in (rows, groups, sorted_rows, columns, spec_length):
        small, large = in_turns(*(partial(time_case, case(scale)) for scale in (1, 10)), rounds=2)
        name = case.__name__.replace("_", " ")
        print_row(name, f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}x")


def time_case(arguments):
    if "--jit" not in arguments:
        return time_udfc(*arguments, output=OUTPUT, repeats=3)
    return best_time(lambda: run_udfc(*arguments, "-o", OUTPUT), OUTPUT)


if __name__ == "__main__":
    measuring.start("Scaling")
    for part in (start_up, threads, memory, growth):
        if measuring.wanted(part.__name__):
            part()
