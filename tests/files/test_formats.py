"""Each format is read and written as its own tools do it, and what is written reads back."""

import contextlib
import csv
import gzip
import json
import random
import zlib
from pathlib import Path

import pytest
from queries import answer, error, objects, run, save

NESTED = "id int, tags array<string>, counts map<string, int>, at struct<x: double, day: date>"
ROWS = [
    {"id": 1, "tags": ["a", "b"], "counts": {"k": 1, "l": None}, "at": {"x": 0.5, "day": None}},
    {"id": None, "tags": [], "counts": None, "at": {"x": -1.0, "day": "2024-01-31"}},
]
AS_WRITTEN = {
    "hive": "1\1a\2b\1k\0031\2l\3\\N\0010.5\2\\N\n\\N\1\1\\N\1-1.0\0022024-01-31\n",
    "pig": "1\t{(a),(b)}\t[k#1,l#]\t(0.5,)\n\t{}\t\t(-1.0,2024-01-31)\n",
    "csv": "id,tags,counts,at\n"
    '1,"[""a"",""b""]","{""k"":1,""l"":null}","{""x"":0.5,""day"":null}"\n'
    ',[],,"{""x"":-1.0,""day"":""2024-01-31""}"\n',
}


def as_jsonl(rows, **style):
    return "".join(json.dumps(row, **style) + "\n" for row in rows)


@pytest.mark.parametrize("form", AS_WRITTEN)
def test_nested_values(form):
    query = ("SELECT * FROM t", "--schema", NESTED)
    assert objects(*query, "--from", form, piped=AS_WRITTEN[form]) == ROWS
    assert run(*query, "--from", "jsonl", "--to", form, piped=as_jsonl(ROWS))[0] == AS_WRITTEN[form]


def test_json_columns_are_guessed_through_their_nesting():
    save("t.jsonl", as_jsonl(ROWS))
    assert answer("SELECT size(tags), at.x * 2, year(at.day) FROM 't.jsonl'") == [
        "2,1.0,",
        "0,-2.0,2024",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"a": 1', "the JSON ends too soon"),
        ('[{"a": 1}]', "this is a JSON array"),
        ('{"a": 1} x', "one whole object"),
    ],
)
def test_a_line_that_is_no_json_object(line, message):
    save("t.jsonl", f'{{"a": 1}}\n\n{line}\n')
    complaint = error("SELECT a FROM 't.jsonl'")
    assert "t.jsonl:3: " in complaint
    assert message in complaint


def test_keys_that_differ_only_in_case_are_two_columns():
    save("t.jsonl", '{"e": "tick", "E": 17, "u": {"p": 1, "P": 2}}\n')
    assert objects("SELECT * FROM 't.jsonl'") == [{"e": "tick", "E": 17, "u": {"p": 1, "P": 2}}]
    assert answer("SELECT E + 1, e, u['P'] FROM 't.jsonl'") == ["18,tick,2"]
    save("late.jsonl", '{"e": 1}\n' * 100_000 + '{"E": 1}\n{"E": 7, "e": 1}\n')
    assert answer("SELECT max(e), max(E) FROM 'late.jsonl'") == ["1,7"]


def test_a_key_in_another_case_is_the_same_column():
    assert answer("SELECT sum(id) FROM t", piped='{"id": 1}\n{"ID": 2}\n') == ["3"]


def test_json_that_is_only_selected_keeps_each_values_kind():
    rows = [{"a": 1}] * 100_000 + [{"a": "2"}, {"a": [3]}, {"a": "é\n"}]
    save("t.jsonl", as_jsonl(rows))
    assert objects("SELECT a FROM 't.jsonl'") == rows


@pytest.mark.parametrize(
    "text",
    [
        '[{"a": 1, "s": "]}\\""},{"a": 2}]',
        '\ufeff[\r\n  {\r\n    "a": 1\r\n  },\r\n  {"a": 2}\r\n]\r\n',
        '{\n  "a": 1\n}\n{\n  "a": 2\n}\n',
        '{"a": 1},\n{"a": 2}',
        '{"a": 1}{"a": 2}',
        json.dumps([{"b": list(range(3000)), "a": 3}], indent=1)[1:-1],
        json.dumps([{"a": 3}] + [{"a": 0}] * 200_000),
    ],
    ids=range(7),
)
def test_json_in_any_layout(text):
    save("t.json", text)
    assert answer("SELECT sum(a) FROM 't.json'") == answer("SELECT sum(a) FROM t", piped=text)
    assert answer("SELECT sum(a) FROM 't.json'") == ["3"]


def test_json_over_several_lines_keeps_their_numbers():
    save("t.json", '[\n  {\n    "a": 1\n  },\n  {"a": 2},\n  {\n    "a": 0\n  }\n]\n')
    assert "t.json:6: " in error("SELECT 1 div a FROM 't.json'")
    save("t.json", '[{"a": 1},\n {"a": 2}')
    assert "the JSON ends too soon" in error("SELECT sum(a) FROM 't.json'")


def test_hive_text_has_no_header_and_may_lack_new_columns():
    assert answer("SELECT v FROM t", "--from", "hive", "--schema", "v string", piped="v\nw\n") == [
        "v",
        "w",
    ]
    save("t.hive", "8\n9\x011\n\n")
    assert answer("SELECT a, b FROM 't.hive'", "--schema", "a int, b int") == ["8,", "9,1", ","]
    assert "t.hive:2: " in error("SELECT _c0 FROM 't.hive'")
    save("t.hive", "8,1\n")
    assert "--delimiter" in error("SELECT a FROM 't.hive'", "--schema", "a string, b int")


SPARK_ROWS = '1,"a 5\\" nail"\n2,"C:\\\\tmp, old"\n3,C:\\bin\n'


@pytest.mark.parametrize("plain_rows", [0, 100_000])
def test_sparks_escapes(plain_rows):
    save("t.csv", "id,s\n" + "0,x\n" * plain_rows + SPARK_ROWS)
    got = objects("SELECT s FROM 't.csv' WHERE id > 0")
    assert [row["s"] for row in got] == ['a 5" nail', "C:\\tmp, old", "C:\\bin"]


def test_a_backslash_is_text_until_it_plainly_hides_a_quote():
    table = 'id,s\n1,"a\\\\b"\n'
    assert answer("SELECT length(s) FROM t", piped=table + '2,"c\\"\n') == ["4", "2"]
    assert answer("SELECT length(s) FROM t", piped=table + '2,"c\\""\n') == ["3", "2"]
    assert answer("SELECT length(s) FROM t", "--escape", "\\", piped=table) == ["3"]
    for_hive = run("SELECT s FROM t", "--escape", "\\", "--to", "hive", piped=table)[0]
    assert for_hive == "a\\\\\\\\b\n"


def test_json_numbers_are_judged_as_python_judges_them():
    rng = random.Random(2)
    texts = ["".join(rng.choices("00123456789.-e", k=rng.randint(1, 19))) for _ in range(5000)]
    save("t.jsonl", "".join(f'{{"n":{text},"line":{i}}}\n' for i, text in enumerate(["1", *texts])))

    def is_valid(text):
        with contextlib.suppress(ValueError):
            return json.loads(text) is not None

    options = ("--schema", "n string", "--bad-rows", "bad.csv", "--omit-header")
    output, _ = run("SELECT n FROM 't.jsonl'", *options)
    assert output.split() == ["1", *filter(is_valid, texts)]


@pytest.mark.parametrize(
    ("form", "value", "message"),
    [
        ("pig", r"'a\nb'", "cannot hold a line feed"),
        ("pig", "''", "cannot hold an empty string"),
        ("pig", "array('a,b')", "cannot hold ','"),
        ("pig", "struct(1, if(false, array(1), null))", "reads the whole field as null"),
        ("hive", r"'a\nb'", "give --escape"),
        ("hive", r"r'\N'", "it reads as null"),
    ],
)
def test_a_value_that_the_format_cannot_hold(form, value, message):
    assert message in error(f"SELECT {value} AS v", "-o", f"out.{form}")
    assert not list(Path().iterdir())


def test_lines_keep_quotes_commas_and_blank_lines():
    got = objects("SELECT * FROM t", "--from", "lines", piped='"a,b\r\n\n12')
    assert got == [{"line": '"a,b'}, {"line": ""}, {"line": "12"}]


def test_the_outputs_delimiter():
    output, _ = run("SELECT 'a;b' AS x, 1.5 AS y", "--output-delimiter", ";")
    assert output == 'x;y\n"a;b";1.5\n'


# ---- Archives ----

NUMBERS = "n\n" + "".join(f"{n}\n" for n in range(200_000))


def test_gzip_in_both_directions():
    middle = len(NUMBERS) // 2
    save(
        "in.csv.gz",
        b"".join(gzip.compress(p.encode(), 1) for p in (NUMBERS[:middle], NUMBERS[middle:])),
    )
    run("SELECT * FROM 'in.csv.gz'", "-o", "out.csv.gz")
    assert gzip.decompress(Path("out.csv.gz").read_bytes()).decode() == NUMBERS


def test_gzip_members_whose_headers_straddle_reads():
    """bgzip writes many members, each with extra fields in its header."""
    member = gzip.compress(b"1\n")
    named = (
        member[:3]
        + b"\x0c"
        + member[4:10]
        + b"\xfa\0"
        + bytes(250)
        + b"x" * 99
        + b"\0"
        + member[10:]
    )
    save("t.csv.gz", gzip.compress(b"n\n") + named * 5000 + gzip.compress(b"") + bytes(512))
    assert answer("SELECT sum(n) FROM 't.csv.gz'") == ["5000"]


def test_hadoops_deflate():
    save("000000_0.deflate", zlib.compress(b"1\x01a\n"))
    assert answer("SELECT _c1 FROM '000000_0.deflate'", "--from", "hive") == ["a"]


@pytest.mark.parametrize("ending", ["gz", "zst"])
def test_a_cut_off_or_damaged_archive_is_an_error(ending):
    name = f"t.csv.{ending}"
    run("SELECT * FROM t", "-o", name, piped=NUMBERS)
    whole = Path(name).read_bytes()
    for size in (len(whole) // 2, len(whole) - 1):
        save(name, whole[:size])
        message = error(f"SELECT sum(n) FROM '{name}'")
        assert "cut off" in message
        assert message.split(":")[3].isdigit()
    save(name, whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:])
    assert "damaged" in error(f"SELECT sum(n) FROM '{name}'")


# ---- Several files ----


def test_a_warehouse_folder():
    save("sales/year=2023/shop=a%2Fb/000000_0", "1\n2\n")
    save("sales/year=2024/shop=__HIVE_DEFAULT_PARTITION__/000000_0", "4\n")
    save("sales/year=2024/shop=c/000000_0", "")
    for skipped in ("_SUCCESS", ".000000_0.crc", "_temporary/0/part", "year=2023/.hidden"):
        save(f"sales/{skipped}", b"\xff junk")
    query = "SELECT year + 1, shop, sum(n) FROM 'sales' GROUP BY 1, 2"
    assert answer(query, "--from", "hive", "--schema", "n int") == ["2024,a/b,3", "2025,,4"]


def test_a_key_in_the_file_comes_before_its_folders():
    save("p/day=1/x.jsonl", '{"day": 7}\n{"n": 0}\n')
    assert answer("SELECT day + 0 FROM 'p'") == ["7", "1"]


def test_a_folders_padded_number_is_a_number_or_its_text():
    save("p/month=01/x.csv", "n\n1\n")
    save("p/month=10/x.csv", "n\n2\n")
    assert answer("SELECT month, n FROM 'p' WHERE month = 1") == ["01,1"]
    assert answer("SELECT n FROM 'p' WHERE month = '01' AND month < 5") == ["1"]


def test_a_glob_matches_columns_by_name():
    save("a.csv", "x,y\n1,2\n")
    save("b.csv.gz", gzip.compress(b"Y;X\r\n4;3\r\n"))
    assert answer("SELECT x, y FROM '*.csv*'") == ["1,2", "3,4"]
    save("c.csv", "x,z\n5,6\n")
    assert "c.csv:1: this file lacks the column `y`" in error("SELECT x FROM '*.csv*'")


def test_a_path_that_gives_nothing():
    assert "no.csv: cannot read it: No such file" in error("SELECT 1 FROM 'no.csv'")
    assert "no file matches" in error("SELECT 1 FROM '*.csv'")


# ---- Seeded properties, on files that several threads share ----

SCHEMA = "n bigint, x double, s string, day date, a array<string>, m map<string, array<int>>"


def random_rows(form, count):
    rng = random.Random(form)
    pieces = ["a", "é", "明", "😀", '"', " ", "\\", ";", "x" * 40]
    pieces += [] if form == "pig" else [",", "\n", "\r\n", "\t", "\1", "\2", "\\N", '"\n"', "1,2\n"]

    def text():
        return "".join(rng.choices(pieces, k=rng.randint(1, 6)))

    for _ in range(count):
        row = {
            "n": rng.getrandbits(rng.randint(1, 63)) * rng.choice([1, -1]),
            "x": rng.uniform(-1, 1) * 10 ** rng.randint(-20, 20),
            "s": text(),
            "day": f"{rng.randint(1000, 9999)}-02-{rng.randint(10, 28)}",
            "a": [text() for _ in range(rng.randint(0, 3))],
            "m": {text(): [rng.randint(-9, 9), 0] for _ in range(rng.randint(0, 2))},
        }
        yield {name: None if rng.random() < 0.1 else value for name, value in row.items()}


@pytest.mark.parametrize("form", ["csv", "tsv", "jsonl", "hive", "pig", "csv.gz", "jsonl.zst"])
def test_what_is_written_reads_back(form):
    rows = list(random_rows(form, 12_000))
    save("in.jsonl", as_jsonl(rows, ensure_ascii=form == "csv"))
    options = ("--schema", SCHEMA, *(("--escape", "\\") if form == "hive" else ()))
    run("SELECT * FROM 'in.jsonl'", *options, "-o", f"t.{form}")
    for threads in (1, 2, 7):
        assert objects(f"SELECT * FROM 't.{form}'", *options, "--threads", threads) == rows


def test_pythons_csv_module_agrees():
    rng = random.Random(1)
    pieces = ["a,b\n", '"', "é", "\n", "x" * 300]
    rows = [["".join(rng.choices(pieces, k=4)) for _ in "ab"] for _ in range(10_000)]
    with Path("in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["a", "b"], *rows])
    run("SELECT b, a FROM 'in.csv'", "-o", "out.csv", "--threads", 4)
    with Path("out.csv").open(newline="") as file:
        assert [row[::-1] for row in csv.reader(file)] == [["a", "b"], *rows]
