"""The answers of tests/language/rewrites.udf are checked on every tier; this checks that the rules
which it is there for really fire, and that those which would be wrong there do not."""

import re

from harness import ROOT, udfc

SPEC = ROOT / "tests/language/rewrites.udf"


def marked(word):
    lines = enumerate(SPEC.read_text().splitlines(), 1)
    marks = ((number, re.search(rf"-- {word}: (.*)", line)) for number, line in lines)
    return {(number, rule) for number, mark in marks if mark for rule in mark[1].split(", ")}


def fired(tmp_path):
    report = udfc("emit", "-q", "--explain", SPEC, "-o", tmp_path).stderr
    return {(int(line), rule) for line, rule in re.findall(r"rewrites.udf:(\d+): (\S+)", report)}


def test_rules_fire_where_they_are_marked(tmp_path):
    assert len(marked("fires")) > 30
    assert marked("fires") - fired(tmp_path) == set()


def test_rules_hold_back_where_they_would_be_wrong(tmp_path):
    assert len(marked("never")) > 5
    assert marked("never") & fired(tmp_path) == set()
