"""What udfc answers to an expression, and whether that agrees with Spark.

A case is a dict with `expr`, and `from` if it is an aggregate over some rows. An answer has either
`fails`, or the `type` and the `text` of a cast to string. A case that udfc could not understand is
`rejected`, which agrees with nothing: not even with a failure.
"""

import json
import math
import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

BATCH_SIZE = 500

# The only compile errors that stand for one of Spark's failures. Any other is a rejection.
FAILURE_WHILE_COMPILING = re.compile(r"cannot cast|overflow|does not fit|by zero|is not a valid")

DIAGNOSTIC = re.compile(r"^\S*cases\.udf:(\d+):\d+: error: (.*)", re.MULTILINE)
PRINTED = re.compile(r"^(\d+)\|(.*)\|(\w*)$", re.MULTILINE)
FRACTION = re.compile(r"(-?\d+\.\d+(?:E-?\d+)?)")


def read_cases(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def describe(case):
    return case["expr"] + (f" from {case['from']}" if "from" in case else "")


def run_udfc(*arguments):
    command = [os.environ["UDFC"], *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def report_expression(number, expr):
    """Gives NUMBER|TYPE|TEXT. The text is in hex, so that no character in it needs care."""
    text = f"coalesce(try(coalesce(hex(cast(({expr}) as string)), 'null')), 'fails')"
    return f"'{number}|' || typeof({expr}) || '|' || {text}"


def read_report(type_name, text):
    if text == "fails":
        return {"fails": True}
    return {"type": type_name, "text": None if text == "null" else bytes.fromhex(text).decode()}


def compile_error(message):
    return {"fails": True} if FAILURE_WHILE_COMPILING.search(message) else {"rejected": message}


def ask_batch(exprs, tier, spec):
    """Compiles the expressions together, one to a line, and again without any that did not."""
    answers = {}
    while len(answers) < len(exprs):
        lines = [
            "" if i in answers else f"test '{i}' {{ print({report_expression(i, expr)}); }}"
            for i, expr in enumerate(exprs)
        ]
        spec.write_text("\n".join(lines), "utf-8")
        done = run_udfc("test", "--jit", tier, spec)
        found = {int(i): read_report(*rest) for i, *rest in PRINTED.findall(done.stderr)}
        for line, message in reversed(DIAGNOSTIC.findall(done.stderr)):
            found[int(line) - 1] = compile_error(message)
        if not found.keys() - answers.keys() or (done.returncode and " 0 failed" in done.stdout):
            return ask_in_halves(exprs, tier, spec, done)
        answers |= found
    return [answers[i] for i in range(len(exprs))]


def ask_in_halves(exprs, tier, spec, done):
    """Finds the expression behind a fault that names no line, such as a crash."""
    if len(exprs) == 1:
        return [{"rejected": f"exit status {done.returncode}: {done.stderr}{done.stdout}"}]
    half = len(exprs) // 2
    return ask_batch(exprs[:half], tier, spec) + ask_batch(exprs[half:], tier, spec)


def ask_query(case, tier):
    inner = f"select {case['expr']} as v from {case['from']}"
    query = f"select {report_expression(0, 'v')} as report from ({inner}) answer"
    done = run_udfc("run", "--jit", tier, "--to", "jsonl", query)
    if done.returncode == 0:
        return read_report(*PRINTED.match(json.loads(done.stdout)["report"]).groups()[1:])
    # Only a compile error shows the source under its message.
    if done.returncode == 1 and "^" not in done.stderr:
        return {"fails": True}
    return {"rejected": f"exit status {done.returncode}: {done.stderr}"}


def ask_udfc(cases, tier):
    exprs = [case["expr"] for case in cases if "from" not in case]
    scalars = []
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(exprs), BATCH_SIZE):
            scalars += ask_batch(exprs[start : start + BATCH_SIZE], tier, Path(folder, "cases.udf"))
    remaining = iter(scalars)
    return [ask_query(case, tier) if "from" in case else next(remaining) for case in cases]


def same_number(ours, sparks, type_name):
    """Maths libraries and the order of a sum may change a double's last digits. Before version 19,
    Java prints some numbers with more digits than they need."""
    a, b = float(ours), float(sparks)
    if "double" not in type_name:
        a, b = struct.unpack("ff", struct.pack("ff", a, b))
    if a == b:
        return ours == sparks or len(ours.partition("E")[0]) < len(sparks.partition("E")[0]) > 8
    return "double" in type_name and math.isclose(a, b, rel_tol=1e-12)


def same_text(ours, sparks, type_name):
    if ours is None or sparks is None or not re.search("double|float", type_name):
        return ours == sparks
    a, b = FRACTION.split(ours), FRACTION.split(sparks)
    numbers = zip(a[1::2], b[1::2], strict=True)
    return a[::2] == b[::2] and all(same_number(*pair, type_name) for pair in numbers)


def agrees(ours, sparks):
    if "type" not in ours or "type" not in sparks:
        return "fails" in ours and "fails" in sparks
    return ours["type"] == sparks["type"] and same_text(ours["text"], sparks["text"], ours["type"])


def show(answer):
    if "type" in answer:
        return f"{answer['type']} {json.dumps(answer['text'], ensure_ascii=False)}"
    return "fails" if "fails" in answer else f"rejected: {answer['rejected'].strip()}"


def count_differences(cases, tier):
    """Prints each case, which holds Spark's answer, where udfc's is another."""
    differences = 0
    for case, ours in zip(cases, ask_udfc(cases, tier), strict=True):
        if not agrees(ours, case):
            differences += 1
            print(f"{describe(case)}\n  Spark: {show(case)}\n  {tier}: {show(ours)}")
    return differences
