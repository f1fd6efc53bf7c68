"""Times `udfc run` on large tables and long functions: nearly all of it is compiling."""

import argparse
import os
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ENTRIES = 20_000
LINES = 1_000

# A spec with `f(s: string)`, an argument, and the answer.
Case = tuple[str, str, object]


def repeated(template: str, n: int, separator: str = "\n") -> str:
    return separator.join(template.replace("#", str(i)) for i in range(n))


def lookup(table: str, body: str) -> str:
    return f"const table = {table};\nudf f(s: string) -> string? = string({body});"


def function(start: str, line: str, n: int, result: str) -> str:
    return f"udf f(s: string) -> string? {{\n{start}\n{repeated(line, n)}\nreturn {result};\n}}"


def constant_map(n: int) -> Case:
    entries = repeated("'k#', #", n, ",")
    return lookup(f"map({entries})", "table[s]"), "k7", 7


def constant_numbers(n: int) -> Case:
    return lookup(f"array({repeated('#.5', n, ',')})", "table[int(s)]"), "7", 7.5


def constant_strings(n: int) -> Case:
    keys = repeated("'k#'", n, ",")
    return lookup(f"array({keys})", "table[int(s)]"), "7", "k7"


def constant_structs(n: int) -> Case:
    rows = repeated("named_struct('code', 'k#', 'rate', #.5, 'tags', array('a', 'b#'))", n, ",")
    return lookup(f"array({rows})", "table[int(s)].tags[1]"), "7", "b7"


def literal_in_function(n: int) -> Case:
    entries = repeated("'k#', 'v#'", n, ",")
    return f"udf f(s: string) -> string? = map({entries})[s];", "k7", "v7"


def in_list(n: int) -> Case:
    keys = repeated("'k#'", n, ",")
    return f"udf f(s: string) -> boolean = s in ({keys});", "k7", "true"


def string_ifs(n: int) -> Case:
    return function("var t = s;", "if t = 'k#' { t = upper(t) || 'z'; }", n, "t"), "k7", "K7z"


def early_returns(n: int) -> Case:
    return function("", "if startswith(s, 'k#.') { return 'v#' || s; }", n, "null"), "k7.", "v7k7."


def case_arms(n: int) -> Case:
    arms = repeated("when 'k#' then 'v#'", n)
    return f"udf f(s: string) -> string? = case s {arms} end;", "k7", "v7"


def replacements(n: int) -> Case:
    return function("var t = s;", "t = replace(t, '<#>', '[#]');", n, "t"), "a<7>", "a[7]"


def arithmetic(n: int) -> Case:
    x = 7
    for i in range(n):
        x = (x * 31 + i) % 1000003
    return function("var x = bigint(s);", "x = (x * 31 + #) % 1000003;", n, "string(x)"), "7", x


def many_variables(n: int) -> Case:
    line = "let v# = lower(s) || '#'; total += length(v#);"
    total = sum(len(f"k{i}") for i in range(n))
    return function("var total = 0;", line, n, "string(total)"), "K", total


def pipelines(n: int) -> Case:
    line = "total += size(filter(transform(split(s, ';'), p -> int(p)), x -> x > #));"
    return function("var total = 0;", line, n, "string(total)"), "3;7", 10


def helper_calls(n: int) -> Case:
    helper = """fn score(s: string, word: string) -> bigint {
        var found = 0;
        for part in split(lower(s), ';') { if trim(part) = word { found += length(part); } }
        return found;
    }\n"""
    body = function("var total = 0;", "total += score(s, 'k#');", n, "string(total)")
    return helper + body, "K3;k7", 4


SHAPES = dict.fromkeys(
    [
        constant_map,
        constant_numbers,
        constant_strings,
        constant_structs,
        literal_in_function,
        in_list,
    ],
    ENTRIES,
) | dict.fromkeys(
    [
        string_ifs,
        early_returns,
        case_arms,
        replacements,
        arithmetic,
        many_variables,
        pipelines,
        helper_calls,
    ],
    LINES,
)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(shape, n: int, tier: str, options: argparse.Namespace) -> str:
    spec, argument, answer = shape(n)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.udf")
        path.write_text(spec)
        started = children_seconds()
        done = subprocess.run(
            [options.udfc, "run", path, "SELECT f(s) FROM t", "--header", "--jit", tier],
            input=f"s\n{argument}\n",
            env=os.environ | {"UDFC_CACHE": folder, "CCACHE_DISABLE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (options.limit,) * 2),
            capture_output=True,
            text=True,
        )
    seconds = children_seconds() - started
    if done.returncode == -signal.SIGKILL or "Killed" in done.stderr:
        return f"over {options.limit}"
    if done.stdout.splitlines()[1:] != [str(answer)]:
        sys.exit(f"{shape.__name__}({n}) should give {answer}:\n{done.stdout}{done.stderr[:2000]}")
    return f"{seconds:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""], help="keep names that hold one of these")
    parser.add_argument("--udfc", type=Path, default="build/udfc")
    parser.add_argument("--limit", type=int, default=20, help="CPU seconds to allow a process")
    options = parser.parse_args()
    print(f"\n{'Seconds of CPU time':<22}{'size':>8}{'libtcc':>10}{'cc':>10}{'cc, a tenth':>14}")
    for shape, n in SHAPES.items():
        if any(word in shape.__name__ for word in options.words):
            runs = [(n, "tcc"), (n, "cc"), (n // 10, "cc")]
            quick, whole, tenth = (measure(shape, size, tier, options) for size, tier in runs)
            print(f"{shape.__name__:<22}{n:>8}{quick:>10}{whole:>10}{tenth:>14}", flush=True)


if __name__ == "__main__":
    main()
