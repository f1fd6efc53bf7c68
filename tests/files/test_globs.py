"""Which files a pattern stands for."""

from pathlib import Path

import pytest
from queries import answer, error, save

NAMES = "x o/x o/a/x o/a/b/x o/b/y o/_temporary/0/x o/.staging/x o/a/_x o/[1]/x p/_k=1/x p/_k=2/x"


@pytest.fixture(autouse=True)
def _files(_in_a_folder_of_its_own):
    for name in NAMES.split():
        save(f"{name}.csv", f"name\n{name}\n")


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("o/*/*.csv", "o/[1]/x o/a/x o/b/y"),
        ("o/*/*/*.csv", "o/a/b/x"),
        ("o/*", "o/[1]/x o/a/b/x o/a/x o/b/y o/x"),
        ("o/_*/*/*.csv", "o/_temporary/0/x"),
        ("o/{_temporary,b}", "o/_temporary/0/x o/b/y"),
        ("o/{b,a,?}/*.csv", "o/a/x o/b/y"),
        ("o/{a,a/b}", "o/a/b/x o/a/x"),
        ("{o/{a,b},nothing}/?.csv", "o/a/x o/b/y"),
        ("o/**/x.csv", "o/[1]/x o/a/b/x o/a/x o/x"),
        ("o/**/**/x.csv", "o/[1]/x o/a/b/x o/a/x o/x"),
        ("o/**/b/*", "o/a/b/x o/b/y"),
        ("o/a/**", "o/a/b/x o/a/x"),
        ("o/a/**.csv", "o/a/b/x o/a/x"),
        ("**/y.csv", "o/b/y"),
        ("*.csv", "x"),
        ("o/[1]/*", "o/[1]/x"),
        ("p/*/x.csv", "p/_k=1/x p/_k=2/x"),
    ],
)
def test_each_file_comes_once_in_order_of_path(pattern, names):
    assert answer(f"SELECT name FROM '{pattern}'") == names.split()


def test_folders_under_two_stars_are_partitions():
    assert answer("SELECT _k FROM 'p/**/*.csv'") == ["1", "2"]


@pytest.mark.parametrize("path", ["p", "p/*/*.csv", "p/**/*.csv"])
def test_a_link_to_a_listed_file_adds_no_rows(path):
    Path("p/current").symlink_to("_k=2")
    Path("p/_k=1/latest.csv").symlink_to("x.csv")
    assert answer(f"SELECT _k FROM '{path}'") == ["1", "2"]


def test_links_to_one_stored_content_are_different_files():
    for day in (1, 2):
        Path(f"q/day={day}").mkdir(parents=True)
        Path(f"q/day={day}/part.csv").symlink_to("../../x.csv")
    assert answer("SELECT day FROM 'q'") == ["1", "2"]


def test_a_link_that_goes_round_is_not_followed_for_ever():
    Path("o/a/b/up").symlink_to("..")
    assert answer("SELECT name FROM 'o/a/**/*.csv'") == ["o/a/b/x", "o/a/x"]


def test_errors():
    assert "no file matches" in error("SELECT * FROM 'nothing/*.csv'")
    assert "limit of 10000 alternatives" in error(f"SELECT * FROM '{'{a,b}' * 40}'")
    Path("o/gone.csv").symlink_to("nothing")
    assert "o/gone.csv" in error("SELECT * FROM 'o/*.csv'")
