"""The comparison with Spark can fail, and takes no mistake in a case for Spark's failure."""

import pytest
from answers import count_differences


@pytest.mark.parametrize(
    "case",
    [
        {"expr": "1 + 1", "type": "int", "text": "3"},
        {"expr": "1 + 1", "type": "bigint", "text": "2"},
        {"expr": "1 / 3", "type": "double", "text": "0.3333333333"},
        {"expr": "1 / 2", "type": "double", "text": "0.50"},
        {"expr": "'null'", "type": "string", "text": None},
        {"expr": "1 + 1", "fails": True},
        {"expr": "1 +", "fails": True},
        {"expr": "no_such_function(1)", "fails": True},
        {"expr": "sum(y)", "from": "values (1) as t(x)", "fails": True},
    ],
    ids=str,
)
def test_a_wrong_answer_is_noticed(case):
    assert count_differences([case], "auto") == 1
