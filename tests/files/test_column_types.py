"""A guess never changes a value, and widens when a later row needs it to."""

import pytest
from queries import answer, error, objects, run, save

MANY = 100_000  # More rows than the sample takes.


@pytest.mark.parametrize(
    ("values", "greatest"),
    [
        ("00123 00099", "00123"),
        ("9007199254740993 1", "9007199254740993"),
        ("9007199254740993 0.5", "9007199254740993.0"),
        ("123456789012345678901234 9", "123456789012345678901234"),
        ("9 10", "10"),
        ("9.5 1e1", "10.0"),
        ("+4915 +33", "+4915"),
        ("TRUE false", "true"),
        ("2024-01-31 2024-01-31T10:00:00", "2024-01-31 10:00:00"),
    ],
)
def test_a_guess_keeps_every_value(values, greatest):
    assert answer("SELECT max(x) FROM t", piped="\n".join(["x", *values.split()])) == [greatest]


def test_a_column_that_is_only_selected_comes_out_as_it_went_in():
    rows = ["007,1.50,TRUE", "8,1e3,false"]
    assert answer("SELECT * FROM t", piped="\n".join(["a,b,c", *rows])) == rows


def test_json_output_keeps_numbers_and_codes_apart():
    table = "n,code,id\n1.5,007,1\n"
    got = objects("SELECT * FROM t", "--schema", "id string", piped=table)
    assert got == [{"n": 1.5, "code": "007", "id": "1"}]


def test_a_typed_parameter_decides_how_its_column_is_read():
    save("f.udf", "udf text(s: string) -> string = s || '!'; udf next(n: int) -> int = n + 1;")
    assert answer("f.udf", "SELECT text(x), next(x) FROM t", piped="x\n007\n") == ["007!,8"]
    message = error("f.udf", "SELECT next(x) FROM t", piped="x\n1\n1.5\n")
    assert "stdin:3: column `x` holds '1.5', which is not a valid int" in message


@pytest.mark.parametrize("threads", [1, 3])
def test_a_fraction_after_a_million_integers(threads):
    table = "x\n" + "1\n" * 1_000_000 + "0.5\n"
    save("t.csv", table)
    assert answer("SELECT sum(x) FROM 't.csv'", "--threads", threads) == ["1000000.5"]
    assert answer("SELECT sum(x) FROM t", "--threads", threads, piped=table) == ["1000000.5"]


def test_rows_for_a_pipe_wait_until_the_guess_is_sure():
    save("t.csv", "x\n" + "123456789\n" * 600_000 + "0.5\n")
    got = answer("SELECT x + 1 FROM 't.csv'")
    assert (len(got), got[0], got[-1]) == (600_001, "1.2345679E8", "1.5")


def test_a_pipe_that_is_long_past_says_what_to_declare():
    table = "x,padding\n" + f"1,{'p' * 1000}\n" * 20_000 + "0.5,\n"
    message = error("SELECT sum(x) FROM t", piped=table)
    assert "stdin:20002: column `x` holds '0.5'" in message
    assert "--schema 'x double'" in message
    assert answer("SELECT sum(x) FROM t", "--schema", "x double", piped=table) == ["20000.5"]


def test_late_text_in_a_column_of_numbers_is_an_error():
    save("t.csv", "x\n" + "1\n" * MANY + "n/a\n")
    message = error("SELECT sum(x) FROM 't.csv'")
    assert f"t.csv:{MANY + 2}: column `x` holds 'n/a'" in message
    assert "--null 'n/a'" in message
    assert "--schema 'x string'" in message


def test_a_column_that_starts_with_nulls_takes_the_type_of_its_values():
    save("t.csv", "n,x,s\n" + "1,,\n" * MANY + "2,9,a\n3,10,b\n")
    assert answer("SELECT max(x), max(s) FROM 't.csv'") == ["10,b"]
    assert answer("SELECT sum(x) FROM 't.csv'") == ["19"]


def test_a_late_json_key_is_a_column_too():
    save("t.jsonl", '{"a": 1}\n' * MANY + '{"a": 2, "b": [3]}\n{"c": "x"}\n')
    assert answer("SELECT sum(b[0]) FROM 't.jsonl'") == ["3"]
    output, _ = run("SELECT * FROM 't.jsonl'")
    assert output.startswith("a,b,c\n1,,\n")
    assert output.endswith("2,[3],\n,,x\n")


def test_text_among_numbers_is_pointed_out():
    table = "x\n1\n2 kg\n"
    assert "stdin:3: column `x` holds '2 kg', which is" in error("SELECT x + 1 FROM t", piped=table)
    message = error("SELECT x[0] FROM t", piped=table)
    assert "stdin:3: column `x` holds '2 kg', so it was taken for text" in message
