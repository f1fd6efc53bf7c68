"""Runs many random specs in each of the given ways, and keeps those that fail.

python3 tests/random/campaign.py --functions 20000 tcc unoptimised gcc emitted clang
"""

import argparse
import collections
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from programs import spec

BUILD = Path(os.environ.get("UDFC", "build/udfc")).parent
WARNINGS = "-std=c11 -Wall -Wextra -pedantic -Werror"
SANITIZERS = "-fsanitize=address,undefined -fno-sanitize-recover=all"
# udfc pastes the headers in, so clang takes their inline functions for the file's own.
CLANG = f"-O0 {SANITIZERS} {WARNINGS} -Wno-unused-function"
# gcc 12 takes an integer for a dangling pointer, after a `yield` in a loop that can never run.
GCC = f"{WARNINGS} -Wno-dangling-pointer"
FUNCTIONS_IN_A_FILE = 100

# A shell command for each way, given the spec as $1.
WAYS = {
    "tcc": '"$UDFC" test --jit tcc "$1"',
    "unoptimised": '"$UDFC" test --unoptimised "$1"',
    "gcc": f'UDFC_CFLAGS="$UDFC_CFLAGS {GCC}" "$UDFC" test --jit cc "$1"',
    "emitted": f'"$UDFC" emit -q "$1" -o "$1.c" && cc {WARNINGS} -fsyntax-only "$1.c"/random*.c',
    "clang": f'CC=clang UDFC_CFLAGS="{CLANG}" "$UDFC_CLANG" test --jit cc "$1"',
}


def complaint(way, path):
    """What went wrong, or nothing."""
    programs = {"UDFC": BUILD / "udfc", "UDFC_CLANG": BUILD / "clang/udfc"}
    done = subprocess.run(
        ["sh", "-c", WAYS[way] + '; s=$?; rm -rf "$1.c"; exit $s', "sh", path],
        capture_output=True,
        text=True,
        env=programs | dict(os.environ),
    )
    return f"status {done.returncode}\n{done.stdout}{done.stderr}" if done.returncode else ""


def try_seed(ways, seed):
    """Gives the complaint of each way, and leaves the spec behind if there is any."""
    path = BUILD / f"random_{seed}.udf"
    path.write_text(spec(seed, FUNCTIONS_IN_A_FILE))
    complaints = {way: complaint(way, path) for way in ways}
    if not any(complaints.values()):
        path.unlink()
    return complaints


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="+", choices=WAYS)
    parser.add_argument("--functions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    options = parser.parse_args()
    passed = collections.Counter()
    seeds = range(options.seed, options.seed + options.functions // FUNCTIONS_IN_A_FILE)
    with ProcessPoolExecutor() as pool:
        outcomes = pool.map(partial(try_seed, options.ways), seeds)
        for seed, complaints in zip(seeds, outcomes, strict=True):
            for way, text in complaints.items():
                passed[way] += 0 if text else FUNCTIONS_IN_A_FILE
                if text:
                    print(f"{BUILD}/random_{seed}.udf: {way}: {text[:2000]}")
            print(f"after seed {seed}, functions passed: {dict(passed)}", flush=True)
    return min(passed.values()) < options.functions


if __name__ == "__main__":
    sys.exit(main())
