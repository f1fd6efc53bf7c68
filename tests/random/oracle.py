"""Compares the answers to the cases of idioms.py with those of `--unoptimised`, and shrinks one
that differs."""

import collections
import itertools
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

from grammar import Node
from idioms import spec
from ways import WAYS, complaint, run

SHRINKING_SECONDS = 60


class NoAnswer(Exception):
    """The spec did not compile, or did not run to its end."""


def answers(cases, way, path, **programs):
    """For each case, the lines that it printed. A query that fails has the one answer `error`."""
    done = run(WAYS[way], path, **programs)
    verdicts = re.findall(r"^FAILED .*: (\w+)\n(.*)", done.stdout, re.M)
    summary = re.search(r"^(\d+) passed", done.stdout, re.M)
    if not summary or int(summary[1]) + len(verdicts) < len(cases) or done.returncode > 1:
        remarks = re.sub(r"^@.*\n", "", done.stderr, flags=re.M)
        raise NoAnswer(f"status {done.returncode}\n{done.stdout[-500:]}{remarks[:2000]}")
    printed = collections.defaultdict(list)
    for name, answer in re.findall(r"^@(\w+) (.*)", done.stderr, re.M):
        printed[name].append(answer)
    queries = {case.name for case in cases if case.is_query}
    for name, why in verdicts:
        if name not in queries or not re.search(r": in \w+: |merge check", why):
            raise NoAnswer(f"{name} failed:{why}")
        printed[name] = ["error"]
    return printed


def difference(case, expected, actual):
    for wanted, given in itertools.zip_longest(expected[case.name], actual[case.name]):
        if wanted != given and not (wanted == "error" and case.may_skip_errors):
            return f"the oracle gives {wanted}\n   but this way {given}"
    return ""


@dataclass
class Trial:
    """One way of compiling, held against the oracle."""

    way: str
    path: Path
    oracle: dict = field(default_factory=dict)  # UDFC, if another udfc gives the right answers.

    def expected(self, cases):
        self.path.write_text(spec(cases))
        return answers(cases, "unoptimised", self.path, **self.oracle)

    def faults(self, cases, expected):
        """Pairs of what is wrong and the cases that it may come from."""
        if self.way == "emitted":
            return [(text, cases)] if (text := complaint(self.way, self.path)) else []
        try:
            actual = answers(cases, self.way, self.path)
        except NoAnswer as reason:
            return [(str(reason), cases)]
        return [(text, [case]) for case in cases if (text := difference(case, expected, actual))]

    def fault(self, cases):
        try:
            return next((text for text, _ in self.faults(cases, self.expected(cases))), "")
        except NoAnswer:  # Shrinking has broken the spec.
            return ""

    def shrunk(self, cases):
        """A small spec that still goes wrong, with a comment that says how."""
        deadline = time.monotonic() + SHRINKING_SECONDS
        while len(cases) > 1:
            halves = cases[: len(cases) // 2], cases[len(cases) // 2 :]
            if not (half := next(filter(self.fault, halves), None)):
                break
            cases = half

        def still_fails():
            return time.monotonic() < deadline and self.fault(cases)

        before = None
        while before != (before := spec(cases)):
            for root in [cases[0].code, *cases[0].helpers.values()]:
                if str(root) in spec(cases):
                    shrink(root, still_fails)
        remark = f"{self.way}: {self.fault(cases)}".replace("*/", "* /")
        self.path.write_text(f"/* {remark} */\n\n{spec(cases)}")
        run('"$UDFC" fmt "$1"', self.path)
        return self.path.read_text()


def shrink(node, still_fails):
    """Puts the simplest code of its kind, or a part of itself, in the place of each node."""
    if node.kind:
        original, length = node.parts, len(str(node))
        inner = [each for each in node.descendants() if each.kind == node.kind]
        for smaller in [node.simplest, *sorted(inner, key=lambda each: -len(str(each)))[:4]]:
            node.parts = [smaller]
            if len(str(smaller)) < length and still_fails():
                break
            node.parts = original
    for part in node.parts:
        if isinstance(part, Node):
            shrink(part, still_fails)
