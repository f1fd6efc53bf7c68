"""Runs many random specs in each of the given ways, and keeps those that fail.

python3 tests/random/campaign.py --functions 1000 tcc
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import idioms
import programs
from oracle import NoAnswer, Trial
from rewrites import all_rules, count_rewrites
from ways import BUILD, WAYS, complaint

FUNCTIONS_IN_A_FILE = 100


def against_the_model(options, seed):
    path = BUILD / f"random_{seed}.udf"
    path.write_text(programs.spec(seed, FUNCTIONS_IN_A_FILE))
    complaints = {way: complaint(way, path) for way in options.ways}
    reports = [f"{path}: {way}: {text[:2000]}" for way, text in complaints.items() if text]
    counts = Counter({way: FUNCTIONS_IN_A_FILE for way in complaints if not complaints[way]})
    return path, counts, reports


def against_the_oracle(options, seed):
    path = BUILD / f"random_idioms_{seed}.udf"
    cases = list(idioms.cases(seed, FUNCTIONS_IN_A_FILE))
    oracle = {"UDFC": options.oracle} if options.oracle else {}
    try:
        expected = Trial("unoptimised", path, oracle).expected(cases)
    except NoAnswer as reason:
        return path, Counter(), [f"{path}: the oracle has no answer: {reason}"]
    given = [answer for answers in expected.values() for answer in answers]
    counts = Counter({"answers": len(given), "of which errors": given.count("error")})
    for way in options.ways:
        if way == "unoptimised" and not oracle:
            continue
        if faults := Trial(way, path, oracle).faults(cases, expected):
            text, suspects = faults[0]
            small = path.with_stem(f"{path.stem}_shrunk")
            if options.shrink:
                text = (
                    f"the first is shrunk to {small}\n{Trial(way, small, oracle).shrunk(suspects)}"
                )
            return path, counts, [f"{path}: {way}: {len(faults)} wrong; {text}"]
        counts[way] = len(cases)
    return path, counts, []


SOURCES = {"idioms": against_the_oracle, "model": against_the_model}


def try_seed(options, seed):
    """Two files in three are idioms."""
    source = SOURCES[options.only or ("idioms" if seed % 3 else "model")]
    path, counts, reports = source(options, seed)
    rewrites = count_rewrites(path) if options.rewrites else Counter()
    if not reports:
        path.unlink()
    return counts, rewrites, reports


def report_rewrites(fired):
    """Gives whether every rule has fired."""
    rules = all_rules()
    for rule in sorted(rules | fired.keys()):
        print(f"{fired[rule]:10,} {rule}" + " never fired" * (not fired[rule]))
    return rules <= fired.keys()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="+", choices=WAYS)
    parser.add_argument("--functions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="of the first file")
    parser.add_argument("--only", choices=SOURCES, help="one kind of spec")
    parser.add_argument("--oracle", metavar="UDFC", help="another udfc, to answer the idioms")
    parser.add_argument("--rewrites", action="store_true", help="count them; each must fire")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--failures", type=int, default=3, help="stop after this many files fail")
    parser.add_argument("--no-shrink", dest="shrink", action="store_false")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(options.functions // FUNCTIONS_IN_A_FILE, 1))
    totals, fired, failures = Counter(), Counter(), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        outcomes = pool.map(partial(try_seed, options), seeds)
        for seed, (counts, rewrites, reports) in zip(seeds, outcomes, strict=True):
            totals += counts
            fired += rewrites
            failures += bool(reports)
            is_over = seed == seeds[-1] or failures == options.failures
            if is_over or seed % 10 == 0:
                reports.append(f"after seed {seed}, passed: {dict(totals)}")
            for report in reports:
                print(report, flush=True)
            if is_over:
                pool.shutdown(cancel_futures=True)
                break
    return (options.rewrites and not report_rewrites(fired)) or failures > 0


if __name__ == "__main__":
    sys.exit(main())
