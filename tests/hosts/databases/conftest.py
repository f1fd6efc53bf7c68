"""$ENGINE names the database that these tests run on, and $RELEASE any that it must be."""

import os
from pathlib import Path

import pytest
from engines import SqlError, open_engine

# An engine that let the machine's zone in would move a time that this zone skips.
os.environ["TZ"] = "America/New_York"


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).with_name("cases.udf")


@pytest.fixture(scope="session")
def target():
    return os.environ["ENGINE"]


@pytest.fixture(scope="session")
def engine(target, cases):
    with open_engine(target, cases) as opened:
        assert opened.version().startswith(os.environ.get("RELEASE", ""))
        yield opened


@pytest.fixture
def error_of(engine):
    def message(sql):
        with pytest.raises(SqlError) as caught:
            engine.query(sql)
        return str(caught.value)

    return message
