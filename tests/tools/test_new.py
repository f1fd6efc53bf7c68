"""`udfc new` gives a spec that works as it says."""

import re
import shlex

import pytest
from harness import udfc, write


def test_the_commands_at_its_top_work(tmp_path):
    udfc("new", "functions/orders.udf", cwd=tmp_path)
    folder = tmp_path / "functions"
    udfc("fmt", "--check", folder)
    assert udfc("test", folder).stdout == "3 passed, 0 failed\n"
    queries = re.findall(r"^--   udfc (run .*)", (folder / "orders.udf").read_text(), re.MULTILINE)
    rows = [udfc(*shlex.split(query), cwd=folder).stdout.splitlines()[1] for query in queries]
    assert rows == ["Ada Lovelace,AL", "London,27.5", "Ada Lovelace,gift"]


@pytest.mark.parametrize("name", ["orders.udf", "orders.csv"])
def test_it_replaces_nothing(tmp_path, name):
    mine = write(tmp_path / name, "mine")
    assert f"{name} already exists" in udfc("new", "orders", status=1, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("name", ["", "1st", "it's", "two words", "folder/"])
def test_a_name_must_be_plain(tmp_path, name):
    assert "a name is a letter" in udfc("new", name, status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())
