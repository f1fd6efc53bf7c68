"""Files as people save them give the clean file's answer, or a message that names the cause."""

import gzip

import pytest
from queries import answer, error, objects, save

CLEAN = "item,price,day\ncafé,1200.5,2024-01-31\nnail,3,2024-02-01\n"
QUERY = "SELECT min(item), sum(price), max(day) FROM 't.csv'"
ANSWER = ["café,1203.5,2024-02-01"]
SEMICOLONS = CLEAN.replace(",", ";")

READ_AS_THEY_ARE = {
    "byte order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no final newline": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\r\n"),
    "header in capitals, with spaces": CLEAN.replace("item,price,day", "Item ,PRICE, day "),
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "Excel's sep line": "sep=;\n" + SEMICOLONS,
    "spaces after commas": CLEAN.replace(",", ", "),
    "all quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "a quote inside a field": CLEAN.replace("nail", 'nail 5" long'),
    "a trailing delimiter": CLEAN.replace("\n", ",\n"),
    "UTF-16 with its mark": CLEAN.encode("utf-16"),
    "gzip under any name": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("form", READ_AS_THEY_ARE)
def test_gives_the_clean_answer(form):
    save("t.csv", READ_AS_THEY_ARE[form])
    assert answer(QUERY) == ANSWER
    assert answer(QUERY.replace("'t.csv'", "t"), piped=READ_AS_THEY_ARE[form]) == ANSWER


NEED_AN_OPTION = {
    "--skip 2": "Prices, by day\n\n" + CLEAN,
    "--skip 1": "Prices,,\n" + CLEAN,
    "--encoding windows-1252": CLEAN.encode("cp1252"),
    "--encoding utf-16le": CLEAN.encode("utf-16le"),
    "--decimal-comma": SEMICOLONS.replace(".", ","),
    "--thousands ,": CLEAN.replace("1200.5", '"1,200.5"'),
    "--decimal-comma --thousands .": SEMICOLONS.replace("1200.5", "1.200,5"),
    "--date-order dmy": CLEAN.replace("2024-01-31", "31/01/2024").replace("2024-02-01", "1/2/2024"),
    "--date-order mdy": CLEAN.replace("2024-01-31", "1/31/2024").replace("2024-02-01", "2/1/2024"),
    "--null NA": CLEAN + "tea,NA,2024-01-01\n",
    "--quote none": CLEAN.replace("day\n", "day,size\n").replace("1\n", '1,"big" one\n'),
}


@pytest.mark.parametrize("option", NEED_AN_OPTION)
def test_names_the_option_that_gives_the_clean_answer(option):
    save("t.csv", NEED_AN_OPTION[option])
    assert option in error(QUERY).replace("'NA'", "NA")
    assert answer(QUERY, *option.split()) == ANSWER


def test_numbers_in_another_notation_are_not_compared_as_text():
    save("t.csv", "item;price\na;9,5\nb;10,5\n")
    message = error("SELECT max(price) FROM 't.csv'")
    assert "t.csv:2: column `price` holds '9,5'; give --decimal-comma" in message
    assert answer("SELECT max(price) FROM 't.csv'", "--schema", "price string") == ['"9,5"']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2\n3\n", "t.csv:3: this row has 1 field, but the header has 2"),
        ('a,b\n"x\ny",2\n3,4,5\n', "t.csv:4: this row has 3 fields"),
        ('a,b\n1,2\n3,"4\n5,6\n', "t.csv:3: a quote in this row is never closed"),
        ("1\x012\n3\x014\n", "give --from hive"),
        ('{"a": 1, "b": 2}\n', "give --from jsonl"),
        ("1,2\n3,4\n", "give --no-header or --schema if it is data, or --header"),
        (b"PAR1\x15\x04\x00\x00", "this is a Parquet file"),
        (b"ORC\x00\x00\x11", "this is an ORC file"),
        (b"PK\x03\x04\x14\x00", "save the sheet as CSV"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, message):
    save("t.csv", content)
    assert message in error("SELECT * FROM 't.csv'")


def test_without_a_header_the_columns_are_numbered():
    assert answer("SELECT _c1, _c0 + 1 FROM t", "--no-header", piped="1,a\n") == ["a,2"]


def test_a_schema_names_all_of_a_header_or_none_of_it():
    assert "not `prise`" in error("SELECT 1 FROM t", "--schema", "item int, prise int", piped=CLEAN)
    assert "twice" in error("SELECT 1 FROM t", "--schema", "a int, A int", piped=CLEAN)


def test_an_empty_field_is_null_and_empty_quotes_are_not():
    assert objects("SELECT * FROM t", piped='a,b\n,""\n') == [{"a": None, "b": ""}]
    assert answer("SELECT * FROM t", piped='a,b\n,""\n') == [',""']


def test_a_blank_line_is_null_in_a_file_of_one_column():
    assert answer("SELECT count(*), count(a) FROM t", piped="a\nx\n\ny\n") == ["3,2"]


def test_a_file_with_only_a_header_has_no_rows():
    assert answer("SELECT count(*), sum(b) FROM t", piped="a,b\n") == ["0,"]
