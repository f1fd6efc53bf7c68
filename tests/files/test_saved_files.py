"""Files as people save them give the clean file's answer, or a message that names the cause."""

import gzip

import pytest
from queries import answer, error, objects, run, save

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
    assert option in error(QUERY).replace("'", "")
    assert answer(QUERY, *option.split()) == ANSWER


@pytest.mark.parametrize(
    ("order", "earlier", "later", "greatest"),
    [
        ("dmy", "5 Dec 2023", "1 February 2024", "2024-02-01"),
        ("dmy", "05-DEC-2023", "01-FEB-2024", "2024-02-01"),
        ("mdy", '"May 5, 2023"', '"Feb 1, 2024"', "2024-02-01"),
        ("mdy", "1/31/2024 12:05 AM", "1/31/2024 1:30:15 pm", "2024-01-31 13:30:15"),
        ("ymd", "2024/9/1", "2024/10/1", "2024-10-01"),
    ],
)
def test_dates_as_spreadsheets_show_them(order, earlier, later, greatest):
    query, table = "SELECT max(day) FROM t", f"n,day\n1,{earlier}\n2,{later}\n"
    assert f"--date-order {order}" in error(query, piped=table)
    assert answer(query, "--date-order", order, piped=table) == [greatest]


def test_a_century_is_never_guessed():
    assert "give its years four digits" in error("SELECT max(day) FROM t", piped="day\n31/01/24\n")


@pytest.mark.parametrize("values", ["#DIV/0! 9 10", "$9 $10", "9% 10%"])
def test_text_that_may_be_meant_as_numbers_is_pointed_out(values):
    _, note = run("SELECT max(x) FROM t", piped="\n".join(["x", *values.split()]))
    assert f"stdin:2: column `x` holds '{values.split()[0]}', so all of it is compared as" in note


def test_spaces_alone_are_null_where_a_number_is_wanted():
    assert answer("SELECT max(n), count(n) FROM t", piped="n,s\n9,a\n  ,b\n10,c\n") == ["10,2"]


def test_json_as_people_save_it():
    save("t.jsonl", '{"day": "31/01/2024", "n": 9}\n{"day": "1/2/2024", "n": "n/a"}\n')
    query = "SELECT max(day), max(n) FROM 't.jsonl'"
    assert "t.jsonl:1: column `day` holds '31/01/2024'; give --date-order dmy" in error(query)
    assert "t.jsonl:2: column `n` holds 'n/a'; give --null" in error(query, "--date-order", "dmy")
    assert answer(query, "--date-order", "dmy", "--null", "n/a") == ["2024-02-01,9"]
    save("t.jsonl", '\n[\n  {\n    "day": 1,\n    "n": 9\n  }\n]\n')
    assert "t.jsonl:2: this is a JSON array" in error(query)


def test_an_empty_file_says_so():
    assert "the input is empty" in error("SELECT a FROM t")
    assert answer("SELECT count(a) FROM t", "--schema", "a int") == ["0"]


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
