"""Random specs give the answers of the model or the oracle, however they are compiled."""

import idioms
import pytest
from harness import write
from oracle import NoAnswer, Trial
from programs import spec
from rewrites import all_rules, count_rewrites
from ways import WAYS, complaint


@pytest.mark.parametrize(
    ("way", "seed", "count"),
    [("tcc", 1, 400), ("unoptimised", 2, 200), ("emitted", 3, 100), ("gcc", 4, 30)],
)
def test_random_functions_agree_with_the_model(tmp_path, way, seed, count):
    assert not complaint(way, write(tmp_path / "random.udf", spec(seed, count)))


def test_a_wrong_answer_is_noticed(tmp_path):
    text = spec(1, 10).replace(" <=> '", " <=> 'not ")
    assert "assertion failed" in complaint("tcc", write(tmp_path / "random.udf", text))


@pytest.mark.parametrize(
    ("way", "seed", "count"),
    [("tcc", 1, 300), ("tcc", 2, 300), ("emitted", 3, 100), ("gcc", 4, 12)],
)
def test_random_idioms_agree_with_the_oracle(tmp_path, way, seed, count):
    cases, trial = list(idioms.cases(seed, count)), Trial(way, tmp_path / "random.udf")
    expected = trial.expected(cases)
    assert sum(set(answers) != {"error"} for answers in expected.values()) > count * 0.7
    assert [text for text, _ in trial.faults(cases, expected)] == []


def test_a_wrong_rewrite_is_noticed_and_shrunk(tmp_path, monkeypatch):
    wrong = 'sed "s/ ||= / = /" "$1" > "$1.udf"; "$UDFC" test "$1.udf"'
    monkeypatch.setitem(WAYS, "wrong", wrong)
    cases, trial = list(idioms.cases(1, 6)), Trial("wrong", tmp_path / "random.udf")
    _, suspects = trial.faults(cases, trial.expected(cases))[0]
    before = str(suspects[0].code)
    assert "the oracle gives" in trial.shrunk(suspects)
    assert " ||= " in idioms.spec(suspects)
    assert len(str(suspects[0].code)) < len(before) * 0.6


def test_a_spec_that_does_not_compile_gives_no_answers(tmp_path):
    cases = list(idioms.cases(1, 1))
    cases[0].code.parts.append("const broken = unknown;")
    with pytest.raises(NoAnswer, match="unknown"):
        Trial("tcc", tmp_path / "random.udf").expected(cases)


def test_rewrites_are_counted(tmp_path):
    path = write(tmp_path / "random.udf", idioms.spec(list(idioms.cases(1, 100))))
    assert {"fuse", "move", "known-index"} <= count_rewrites(path).keys() <= all_rules()
