"""Side files, and what is worked out once from them, from constants or from `cached` parameters."""

import os
import re

import pytest
from harness import EXAMPLES, udfc, write

DICTIONARY = EXAMPLES / "side_files/dictionary.udf"


def answer(*arguments, **options):
    return udfc("run", *arguments, "--omit-header", **options).stdout.splitlines()


def error(*arguments, **options):
    return udfc("run", *arguments, status=1, **options).stderr


def test_side_files_lie_beside_the_spec_unless_data_says_otherwise(tmp_path):
    query = "select lookup('FR', 'countries.tsv')"
    write(tmp_path / "countries.tsv", "\ufeffFR\tFrankreich\r\n")
    assert answer(DICTIONARY, query, cwd=tmp_path) == ["France"]
    assert answer(DICTIONARY, query, "--data", tmp_path / "no", "--data", tmp_path) == [
        "Frankreich"
    ]
    message = error(DICTIONARY, query, "--data", tmp_path / "no")
    assert f"there is no side file 'countries.tsv' in {tmp_path}/no" in message


@pytest.mark.parametrize("name", ["../secret", "{}/secret", "in/secret", ".hidden", "", "a\\u0000"])
def test_no_name_leads_to_another_file(tmp_path, name):
    for path in ["secret", "data/in/secret", "data/.hidden", "data/a"]:
        write(tmp_path / path, "private")
    query = f"select read_text('{name.format(tmp_path)}')"
    assert "give a bare name" in error(query, "--data", tmp_path / "data")


def test_only_regular_files_in_a_given_folder_are_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    write(tmp_path / "in/file", "text")
    for name in ("pipe", "in"):
        assert "there is no side file" in error(f"select read_bytes('{name}')", "--data", tmp_path)
    assert "no folder or file" in error("select read_text('file')", cwd=tmp_path / "in")


def test_text_must_be_utf8_but_bytes_need_not(tmp_path):
    (tmp_path / "f").write_bytes(b"a\nb\xff")
    assert "line 2 of the side file 'f'" in error("select read_text('f')", "--data", tmp_path)
    assert answer("select hex(read_bytes('f'))", "--data", tmp_path) == ["610A62FF"]


def test_a_name_cannot_come_from_the_rows(tmp_path):
    assert "can vary" in error("select read_text(n) from values ('a') as t(n)")
    spec = write(tmp_path / "t.udf", "udf f(cached n: string) -> string = read_text(n);")
    assert "can vary" in error(spec, "select f('a')")


@pytest.fixture(scope="module")
def ranges(tmp_path_factory):
    def address(number):
        return ".".join(map(str, number.to_bytes(4, "big")))

    folder = tmp_path_factory.mktemp("ranges")
    lines = (f"{address(i * 9000)},{address(i * 9000 + 4499)},c{i % 7}" for i in range(400_000))
    write(folder / "ip_ranges.csv", "\n".join(lines))
    write(folder / "t.csv", "\n".join(["a", *(address(i * 4500) for i in range(700_000))]))
    return folder


def test_many_threads_hold_one_copy_of_400000_ranges(ranges):
    def peak(threads):
        query = f"select count(ip_country(a)), count_if(ip_country(a) = 'c3') from '{ranges}/t.csv'"
        options = ["--data", ranges, "--threads", threads, "--stats", "--omit-header"]
        done = udfc("run", EXAMPLES / "side_files/ip_ranges.udf", query, *options)
        assert done.stdout == "350000,50000\n"
        return float(re.search(r"memory +([\d.]+)", done.stderr)[1])

    assert peak(8) < 1.3 * peak(1)


# `counted` calls C's own putchar, which the compiler takes to be pure, each time that it runs.
COUNTING = """
extern fn put(code: int) -> int = 'putchar';
fn counted(text: string) -> map<string, int> {
    assert put(least(42, 42 + length(text))) = 42;
    var lengths: map<string, int> = map();
    for word in split(text, ' ') { lengths[word] = length(word); }
    return lengths;
}
udf length_in(cached text: string?, word: string) -> int? {
    let lengths = counted(coalesce(text, 'none'));
    return lengths[word];
}
udf through(text: string?, word: string) -> int? = length_in(text, word);
udtf lengths_in(cached text: string, const word: string) -> (n: int?) {
    let found = counted(text)[word];
    yield found;
}
udaf total_in(cached text: string, const word: string) -> bigint? {
    state total = 0;
    iterate {
        let found = counted(text)[word];
        total += coalesce(found, 0);
    }
    merge(other) { total += other.total; }
    terminate { return total; }
}
"""


@pytest.mark.parametrize(
    ("items", "runs"),
    [
        ("sum(length_in(text, 'bb')) from t", 3),
        ("sum(through(text, 'bb')) from t", 3),
        ("total_in(text, 'bb') from t", 2),
        ("sum(n) from t lateral view lengths_in(text, 'bb') v", 2),
    ],
)
def test_a_let_of_cached_parameters_is_worked_out_once_for_each_value(tmp_path, items, runs):
    table = write(tmp_path / "t.csv", "text,id\n" + "a bb,1\nccc,2\n,3\n" * 20)
    spec = write(tmp_path / "t.udf", COUNTING)
    output = "".join(answer(spec, f"select {items}", "-i", table, "--threads", 1))
    assert (output.replace("*", ""), output.count("*")) == ("40", runs)


def test_more_cached_values_than_are_kept_give_their_own_answers(tmp_path):
    query = "select sum(length_in(repeat('a', col % 50), repeat('a', col % 50)))"
    output = answer(write(tmp_path / "t.udf", COUNTING), f"{query} from explode(sequence(1, 500))")
    assert "".join(output).replace("*", "") == str(10 * sum(range(50)))
