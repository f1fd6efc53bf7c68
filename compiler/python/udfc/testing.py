"""What a spec's tests have shown."""

from dataclasses import dataclass
from textwrap import indent

from udfc.errors import TestFailure

PASSED, FAILED, MERGES, UNTRIED = range(4)


@dataclass(frozen=True)
class TestReport:
    """The names of the tests, and of the aggregates that did and did not take generated rows."""

    __test__ = False  # For pytest.

    passed: list[str]
    merged: list[str]
    untried: list[str]

    def __repr__(self) -> str:
        notes = [f"\n{name}: it took none of them" for name in self.untried]
        return f"{len(self.passed)} passed, 0 failed{''.join(notes)}"


def report_of(cases: list[tuple[int, str, str, int, str]]) -> TestReport:
    def names(wanted: int) -> list[str]:
        return [name for verdict, name, *_ in cases if verdict == wanted]

    failures = [
        f"FAILED {file}:{line}: {name}\n{indent(why.rstrip(), '  ')}\n"
        for verdict, name, file, line, why in cases
        if verdict == FAILED
    ]
    if failures:
        raise TestFailure(f"{''.join(failures)}{len(names(PASSED))} passed, {len(failures)} failed")
    if not names(PASSED):
        raise TestFailure("there are no tests; write one as `test 'name' { assert f(1) = 2; }`")
    return TestReport(names(PASSED), names(MERGES), names(UNTRIED))
