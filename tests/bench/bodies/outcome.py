"""What running one version of a body gives, and whether two versions agree."""

import json
import math
import subprocess
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path


@dataclass
class Outcome:
    """An answer is a flat list: of one value, of an array's elements or of a row's columns."""

    nanoseconds: float
    answers: list[list]


def run(*command: str | Path, cwd: Path | None = None) -> subprocess.CompletedProcess:
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))}: status {done.returncode}\n{done.stderr}")
    return done


def parse_answers(text: str) -> list[list]:
    """Each line has values in JSON, with a comma after each."""
    return [json.loads(f"[{line[:-1]}]") for line in text.split("\n")[:-1]]


def same(a, b) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, float) and isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return a == b


def disagreements(outcomes: dict[str, Outcome]) -> list[str]:
    expected = outcomes["C"].answers
    found = [] if expected else ["there are no answers"]
    for tier, outcome in outcomes.items():
        for i, (got, wanted) in enumerate(zip_longest(outcome.answers, expected)):
            if got != wanted and not same(got, wanted):
                found.append(f"answer {i} is {got} in {tier}, but {wanted} in C")
                break
    return found
