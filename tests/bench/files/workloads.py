"""Times queries from csv to csv in udfc, DuckDB and Polars, and checks that the answers agree.

udfc runs functions from a spec. The peers use their built-in ones, the best that they offer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import measuring
from measuring import SCRATCH, Table, print_row


@dataclass
class Workload:
    """Queries read the table `t`. Polars has no entry where it has no built-in way."""

    name: str
    table: Table
    udfc: str
    duckdb: str
    polars: Callable | None

    @property
    def ordered(self):
        return "ORDER BY" in self.udfc or not ("GROUP BY" in self.udfc or "DISTINCT" in self.udfc)


def measure(spec, work):
    """Prints a line, and gives the faster peer's time over udfc's: cached, and with no cache."""
    outputs = [SCRATCH / f"{engine}.csv" for engine in ("udfc", "duckdb", "polars")]
    arguments = (spec, work.udfc, "-i", work.table.path)
    query = f"WITH t AS NOT MATERIALIZED (FROM {work.table.for_duckdb()}) {work.duckdb}"
    timers = [
        lambda: measuring.time_udfc_cold(*arguments, output=outputs[0]),
        lambda: measuring.time_udfc(*arguments, output=outputs[0], repeats=1),
        lambda: measuring.time_duckdb(query, outputs[1], repeats=1),
    ]
    if work.polars:
        frame = work.polars(work.table.for_polars())
        timers.append(lambda: measuring.time_polars(frame, outputs[2]))
    cold, cached, *peers = measuring.in_turns(*timers)
    measuring.check_answers(*outputs[: 1 + len(peers)], ordered=work.ordered)

    ratios = (min(peers) / cached, min(peers) / cold)
    times = [f"{seconds:.3f}" for seconds in (cached, cold, *peers)]
    print_row(work.name, *times, *["-"] * (2 - len(peers)), *(f"{r:.1f}x" for r in ratios))
    return ratios


def compare(title, spec, workloads):
    measuring.start(f"{title}: seconds, and the faster peer's time over udfc's")
    print_row("", "udfc", "no cache", "DuckDB", "Polars", "ratio", "no cache")
    ratios = [measure(spec, work) for work in workloads if measuring.wanted(work.name)]
    if ratios:
        means = [f"{measuring.geometric_mean(column):.1f}x" for column in zip(*ratios, strict=True)]
        print_row("geometric mean", *[""] * 4, *means)
