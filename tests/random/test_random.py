"""Random specs give the model's answers, however they are compiled."""

import pytest
from campaign import complaint
from harness import write
from programs import spec


@pytest.mark.parametrize(
    ("way", "seed", "count"),
    [("tcc", 1, 400), ("unoptimised", 2, 200), ("emitted", 3, 100), ("gcc", 4, 30)],
)
def test_random_functions_agree_with_the_model(tmp_path, way, seed, count):
    assert not complaint(way, write(tmp_path / "random.udf", spec(seed, count)))


def test_a_wrong_answer_is_noticed(tmp_path):
    text = spec(1, 10).replace(" <=> '", " <=> 'not ")
    assert "assertion failed" in complaint("tcc", write(tmp_path / "random.udf", text))
