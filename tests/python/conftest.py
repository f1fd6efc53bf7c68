from pathlib import Path

import pytest

SPEC = Path(__file__).with_name("shop.udf")


@pytest.fixture(scope="session")
def shop():
    import udfc

    return udfc.load(SPEC)
