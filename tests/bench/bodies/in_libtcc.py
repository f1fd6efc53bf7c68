"""Runs a body as a query under `udfc run --jit tcc`, over rows that are already in memory."""

import json
from pathlib import Path

import columns
from catalogue import GROUP_ROWS, ROWS, Body, Type
from outcome import Outcome, run

SAMPLES = 3
SAMPLE_NANOSECONDS = 15e6


def source(body: Body, folder: Path) -> str:
    """A table function that prints the time when its inputs are ready, and then repeats them."""
    fields, lets, values = "", "", ""
    for i, (column, type_) in enumerate(zip(columns.draw(body), body.parameters, strict=True)):
        file = f"{body.name}.{i}.json"
        columns.write_json(column, folder / file)
        fields += f", input_{i}: {type_.spelling}"
        lets += f"    let column_{i}: array<{type_.spelling}> = must(from_json(embed('{file}')));\n"
        values += f", column_{i}[row]"
    return f"""extern fn cpu_microseconds() -> bigint = 'clock' volatile;

udtf input_rows(passes: int) -> (batch: bigint{fields}) {{
{lets}    print(cpu_microseconds());
    for batch in 0..passes * {ROWS // GROUP_ROWS} {{
        let first = batch * {GROUP_ROWS} % {ROWS};
        for row in first..first + {GROUP_ROWS} {{ yield batch{values}; }}
    }}
}}
"""


def answers_query(body: Body, passes: int) -> str:
    arguments = (name if name.isdigit() else f"input_{i}" for i, name in enumerate(body.inputs))
    call, rows = f"{body.name}({', '.join(arguments)})", f"input_rows({passes})"
    if body.kind == "udtf":
        names = ", ".join(body.columns)
        return f"SELECT {names} FROM {rows} LATERAL VIEW {call} v AS {names}"
    return f"SELECT {call} AS result FROM {rows}" + " GROUP BY batch" * (body.kind == "udaf")


def as_in_c(value: str, type_: Type) -> str:
    forms = {"date": "unix_date({})", "timestamp": "unix_micros({})"}
    form = (forms | {"decimal": f"bigint({{}} * {10**type_.scale})"}).get(type_.scalar, "{}")
    return f"transform({value}, x -> {form.format('x')})" if type_.is_array else form.format(value)


def race(udfc: Path, body: Body, folder: Path, cc_nanoseconds: float) -> Outcome:
    spec = folder / f"{body.name}_rows.udf"
    spec.write_text(source(body, folder))

    def select(items: list[str], passes: int) -> tuple[list[dict], int]:
        query = f"SELECT {', '.join(items)} FROM ({answers_query(body, passes)}) t"
        options = ["--jit", "tcc", "--threads", "1", "--to", "jsonl"]
        done = run(udfc, "run", body.spec, spec, query, *options)
        return [json.loads(line) for line in done.stdout.split("\n")[:-1]], int(done.stderr)

    rows, _ = select([f"{as_in_c(n, type_)} AS {n}" for n, type_ in body.columns.items()], 1)
    answers = [[row.get(name) for name in body.columns] for row in rows]
    answers = [answer[0] if isinstance(answer[0], list) else answer for answer in answers]

    # `max` needs each answer whole, so that none of the work can be left out.
    items = ["cpu_microseconds() AS ended", *(f"max({n}) AS max_{n}" for n in body.columns)]
    passes = max(1, round(SAMPLE_NANOSECONDS / (ROWS * (3 * cc_nanoseconds + 20))))
    samples = [select(items, passes) for _ in range(SAMPLES)]
    microseconds = min(rows[0]["ended"] - started for rows, started in samples)
    return Outcome(1000 * microseconds / (passes * ROWS), answers)
