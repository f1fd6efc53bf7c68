"""Finds the device in made-up user agents, on udfc and on Python's `re`: user_agents.py FOLDER

Both try the same patterns in turn on one thread, and their answers must agree. The times are CPU
times. udfc's is that of the whole command; Python's leaves out starting, reading and compiling.
"""

import re
import resource
import shutil
import sys
import time
from pathlib import Path
from random import Random

from harness import udfc, write
from ua_parser.user_agent_parser import DEVICE_PARSERS

ROWS = 20_000
REPEATS = 3
TARGET = 5
WEBKIT = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/1{n}.0.{n}{n}.{n}"
APPLE = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.{d}"
PHONES = "SM-G9{n}B,SM-A{n}5F,Pixel {d},Redmi Note {d},moto g({n}),CPH2{n}1,VOG-L{n},LM-K{n}0,K"
# Each with its share of the rows.
AGENTS = {
    f"Mozilla/5.0 (Linux; Android 1{{d}}; {{phone}}) {WEBKIT} Mobile Safari/537.36": 30,
    f"Mozilla/5.0 (Linux; Android {{d}}; {{phone}} Build/QP.{{n}}; wv) {WEBKIT} Safari/537.36": 10,
    f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_{{d}} like Mac OS X) {APPLE} Mobile/15E148": 20,
    f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {WEBKIT} Safari/537.36": 20,
    f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_{{d}}) {APPLE} Safari/605.1.15": 8,
    "Mozilla/5.0 (X11; Linux x86_64; rv:1{n}.0) Gecko/20100101 Firefox/1{n}.0": 5,
    "Mozilla/5.0 (compatible; ExampleBot/2.{d}; +http://example.com/bot.html)": 4,
    "Shop/{d}.{n} CFNetwork/14{n}.0.4 Darwin/23.{d}.0": 3,
}


def made_up_agents():
    random = Random(1)
    for form in random.choices(list(AGENTS), AGENTS.values(), k=ROWS):
        form = form.replace("{phone}", random.choice(PHONES.split(",")))
        yield re.sub("{([nd])}", lambda found: digits(random, found[1]), form)


def digits(random, kind):
    return str(random.randint(10, 99) if kind == "n" else random.randint(1, 9))


def device(patterns, agent):
    for number, pattern in enumerate(patterns):
        if found := pattern.search(agent):
            return f"{number} {(pattern.groups and found[1]) or ''}"
    return "other"


def time_python(patterns, agents):
    start = time.process_time()
    answers = [device(patterns, agent) for agent in agents]
    return time.process_time() - start, answers


def time_udfc(spec, table, tier):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    query = f"select device(agent) from '{table}'"
    done = udfc("run", spec, query, "--threads", 1, "--jit", tier, "--to", "tsv")
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, done.stdout.splitlines()[1:]


def main(folder):
    patterns = [parser.user_agent_re for parser in DEVICE_PARSERS]
    sources = ["(?i)" * bool(each.flags & re.I) + each.pattern for each in patterns]
    agents = list(made_up_agents())
    write(folder / "patterns.txt", "\n".join(sources))
    table = write(folder / "agents.tsv", "\n".join(["agent", *agents, ""]))
    spec = shutil.copy(Path(__file__).with_name("devices.udf"), folder)
    theirs, expected = time_python(patterns, agents)
    print(f"{len(sources)} patterns, {ROWS:,} user agents; the target is {TARGET}x")
    print(f"{'Python re':12}{theirs / ROWS * 1e6:8.1f} µs a row")
    for tier in ("tcc", "cc"):
        ours, answers = min(time_udfc(spec, table, tier) for _ in range(REPEATS))
        assert answers == expected, f"the answers on {tier} differ"
        print(f"{'udfc, ' + tier:12}{ours / ROWS * 1e6:8.1f} µs a row{theirs / ours:8.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
