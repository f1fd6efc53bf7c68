"""Each case here is a mistake, and NAME.stderr beside it holds all that udfc says about it.

NAME.udf is given to `udfc check`, or to another command if a line says `-- command: emit`.
NAME.sql is a query for `udfc run`, with NAME.udf as its spec and NAME.csv as its input if they
exist. Files in folders are not cases, so cases can import them.

Each error is also marked on its line with `-- error: some of its words`, or on the next line with
`-- error above: ...`. So `make refresh-diagnostics` cannot hide an error that moved or vanished.
"""

import os
import re
from pathlib import Path

import pytest
from harness import udfc

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*.sql")) + sorted(
    path for path in HERE.glob("*.udf") if not path.with_suffix(".sql").exists()
)
MARK = re.compile(r"-- error( above)?: (.*?)(?= *-- error|$)")
ERROR = re.compile(r"^(?:(\S+?):(\d+):\d+: |udfc: )?error: (.*)$", re.MULTILINE)


def arguments_for(case, text, output):
    if case.suffix == ".sql":
        spec, table = case.with_suffix(".udf"), case.with_suffix(".csv")
        options = ["--input", table.name] if table.exists() else []
        return ["run", *options, "--", *([spec.name] if spec.exists() else []), text]
    chosen = re.search(r"^-- command: (.*)", text, re.MULTILINE)
    command = chosen[1].split() if chosen else ["check"]
    return [*command, case.name, *(["-o", output] if command[0] in ("emit", "build") else [])]


def marks_in(text):
    for number, line in enumerate(text.split("\n"), 1):
        for above, words in MARK.findall(line):
            yield number - bool(above), words


def lacks_a_line_here(case, file):
    """An error in an imported file, or with no place, may be marked on any line."""
    return not file or (file.endswith(".udf") and file != case.name)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_diagnostic(case, tmp_path):
    text = case.read_bytes().decode(errors="surrogateescape")
    said = udfc(*arguments_for(case, text, tmp_path), status=1, cwd=HERE, input="").stderr

    marks = list(marks_in(text))
    assert marks, "mark each error with `-- error: some of its words`"
    for file, line, message in ERROR.findall(said):
        fitting = [
            (number, words)
            for number, words in marks
            if words in message and (lacks_a_line_here(case, file) or number == int(line))
        ]
        assert fitting, f"line {line} has no mark for: {message}\n\n{said}"
        marks.remove(fitting[0])
    assert not marks, f"no error came for these marks\n\n{said}"

    if case.name.startswith(("java_", "python_", "sql_")):
        unhelpful = [error for error in re.split(r"\n(?=\S)", said) if "\n  help: " not in error]
        assert not unhelpful, "a habit from another language needs to be told what to write"

    stored = case.with_suffix(".stderr")
    if os.environ.get("REFRESH"):
        stored.write_text(said)
    assert said == stored.read_text()
