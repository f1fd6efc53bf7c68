"""A column has one type, which changes no value, and widens when a later row needs it to."""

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
        ("+4915112345 +3312345", "+4915112345"),
        ("+5 -3 +12 -20", "12"),
        ("999999999999.99991 999999999999.99992", "999999999999.99992"),
        ("0.1 0.30000000000000004", "0.30000000000000004"),
        ("1e-5 0.123456789012345678", "0.123456789012345678"),
        ("1.000000000000000056e-01 NaN", "NaN"),
        ("9e308 1e309", "9e308"),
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
    assert "stdin:3: column `x` holds '1.5', which is not a valid bigint" in message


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


TIMES = "id,ts\n1,2024-01-31T09:00:00Z\n2,2024-01-31T13:00:00Z\n"
DAYS = "id,d\n1,31/01/2023\n2,01/02/2024\n3,15/12/2024\n"
EITHER_WAY = "d\n01/02/2024\n03/04/2024\n01/02/2024\n"
PRICES = "p,n\n1.50,1\n,2\n1.50,3\n"
NESTED_TIME = '{"s": {"d": "2024-01-01T10:00:00+02:00"}}\n'
NANOSECONDS = "t\n2024-01-31T10:00:00.123456789+09:00\n2024-01-31T05:00:00.123456789Z\n"


@pytest.mark.parametrize(
    ("table", "query", "rows"),
    [
        (TIMES, "id FROM t WHERE ts BETWEEN '2024-01-31 08:00:00' AND '2024-01-31 12:00'", "1"),
        (TIMES, "id FROM t WHERE ts IN ('2024-01-31 13:00:00')", "2"),
        (TIMES, "id FROM t WHERE greatest(ts, '2024-01-31 10:00:00') = ts", "2"),
        (TIMES, "ts FROM t WHERE ts LIKE '%T09%'", "2024-01-31T09:00:00Z"),
        (DAYS, "id FROM t WHERE d >= '2024-01-01'", "2 3"),
        (DAYS, "id FROM t WHERE d = '2024-02-01' OR d = 'never'", "2"),
        (DAYS, "id FROM t WHERE d >= '2024-02-01 10:00:00'", "3"),
        ("n\n9\n10\n", "n FROM t WHERE n = '9.0' AND n < '9.5'", "9"),
        ("v\n9\n10\nNA\n", "sum(v), max(v) FROM t WHERE v != 'NA'", "19,10"),
        ("v\n9\n10\nNA\n?\n", "max(v) FROM t WHERE v NOT IN ('NA', '?')", "10"),
        (
            "day,v\n1/31/2024,5\n2/1/2024,6\nTotal,11\n",
            "month(day), sum(v) FROM t WHERE day != 'Total' GROUP BY 1",
            "1,5 2,6",
        ),
        (NESTED_TIME, "s.d, left(s.d, 13) FROM t", "2024-01-01T10:00:00+02:00,2024-01-01T10"),
        (NESTED_TIME, "count(*) FROM t WHERE to_json(s) LIKE '%T10%'", "1"),
        (NESTED_TIME, "hour(max(s.d)), hour(max(if(true, s.d, now()))) FROM t", "8,8"),
        (NESTED_TIME, "typeof(coalesce(s.d, now())), s.d IS NULL FROM t", "timestamp,false"),
        ('{"s": {"p": "9"}}\n{"s": {"p": "10"}}\n', "sum(s.p), max(s.p) FROM t", "19,10"),
        ("c\n1234 AB\n1099 ZZ\n", "max(c) = '1234 AB' FROM t", "true"),
        (DAYS, "d FROM t ORDER BY d DESC LIMIT 1", "15/12/2024"),
        (DAYS, "d, left(d, 2) FROM t WHERE id = 1 GROUP BY d", "2023-01-31,31"),
        (DAYS, "left(d, 2) FROM (SELECT DISTINCT d FROM t LIMIT 1) s", "31"),
        (EITHER_WAY, "right(d, 4), count(*) FROM t GROUP BY d", "2024,2 2024,1"),
        (EITHER_WAY, "count(distinct d), count_if(d = '03/04/2024') FROM t", "2,1"),
        ("n\n9\n100\n", "n FROM t WHERE n > '50'", "100"),
        ("n\n9\n100\n", "n FROM t WHERE n != '' AND n != '009' AND n = '1' || '00'", "100"),
        ("c\n007\n12\n9\n", "max(c), sum(c), min(length(c)) FROM t", "12,28,1"),
        (
            'a,b\n1,""\n2,5\n',
            "count(b), count_if(b IS NULL), min(length(coalesce(b, 'no'))) FROM t",
            "1,1,1",
        ),
        (PRICES, "coalesce(p, 'no'), concat_ws('/', p, n) FROM t", "1.50,1.50/1 no,2 1.50,1.50/3"),
        (PRICES, "p || '', cast(p as string), cast(p as int) FROM t LIMIT 1", "1.50,1.50,1"),
        ("a,b\n9,\n10,\n", "max(coalesce(a, b)) FROM t", "10"),
        ("f\n1\n0\n", "count(*) FROM t WHERE f", "1"),
        (
            "x\n9\nNA\n10\n",
            "max(try_cast(x as int)), max(cast(nullif(x, 'NA') as int)) FROM t",
            "10,10",
        ),
        ("x\n0.123456789012345678\n0.00012\n", "double(x * x) FROM t WHERE x < 0.1", "1.44E-8"),
        (NANOSECONDS, "hour(max(t)) FROM t", "5"),
        (
            "t\n2024-01-31T10:00:00.000000001\n2024-01-31T10:00:00.000000002\n",
            "count(distinct t) FROM t",
            "2",
        ),
        ('{"p": "9.5"}\n{"p": "10.5"}\n', "max(p), sum(p) FROM t", "10.5,20.0"),
        (
            '{"id": "1234567890123456789"}\n{"id": "1234567890123456788"}\n',
            "count(*) FROM t WHERE id = 1234567890123456789",
            "1",
        ),
        (
            '{"u": {"d": "31/01/2023"}}\n{"u": {"d": "01/02/2024"}}\n',
            "max(u.d) FROM t",
            "2024-02-01",
        ),
        ('{"u": {"a": 1, "b": 2}}\n', "cast(u as struct<b: int, a: int>).a FROM t", "1"),
        ('xs\n"[1,2]"\n', "cast(xs as array<int>)[1], length(xs) FROM t", "2,5"),
    ],
)
def test_a_column_means_one_thing(table, query, rows):
    assert answer(f"SELECT {query}", piped=table) == rows.split()


@pytest.mark.parametrize(
    ("table", "query", "message"),
    [
        (
            EITHER_WAY,
            "month(d) FROM t",
            "stdin:2: column `d` holds '01/02/2024'; give --date-order",
        ),
        (EITHER_WAY, "d FROM t ORDER BY d", "--date-order dmy or --date-order mdy"),
        (EITHER_WAY, "d FROM t WHERE d = '2024-02-01'", "--date-order"),
        (EITHER_WAY, "try_cast(d as date) FROM t", "--date-order"),
        (EITHER_WAY, "max(e) FROM (SELECT coalesce(d, '') e FROM t GROUP BY d) s", "--date-order"),
        (
            "d\n31/01/2024\n01/31/2024\n",
            "max(d) FROM t",
            "stdin:3: column `d` holds '01/31/2024', in another notation",
        ),
        ("c\n5d\n72F\n", "sum(c) FROM t", "column `c` holds '5d', which is not a number"),
        (DAYS, "id FROM t WHERE d = '31/1/2023'", "this is not a date"),
        ("k;v\na;1.200\nb;7,25\n", "try_cast(trim(v) as double) FROM t", "cast the column itself"),
        ("k;v\na;1.200\nb;7,25\n", "cast(coalesce(v, '0') as double) FROM t", "cast the column"),
        ("k;v\na;1,5\n", "k FROM t WHERE v = '1,50'", "cast"),
        ("k,v\na,9\nb,10\nc,\n", "max(coalesce(v, '0')) FROM t", "would be ordered as text"),
        ("v\n9\n10\nNA\n", "array_max(collect_list(v)) FROM t", "--null 'NA'"),
        ("v\n9\n10\nNA\n", "sum(v) FROM t WHERE v != 'NA' OR true", "--null 'NA'"),
        ('{"s": ["9", "10"]}\n', "array_max(s) FROM t", "column `s` holds '9'"),
        ("v\n1.1\n1.10\n", "v FROM t GROUP BY v", "stdin:3: column `v` holds '1.10'"),
        ("v\n20240131\n", "cast(v as timestamp) FROM t", "cannot cast '20240131'"),
        ("v\n2024-01-31\n0000-00-00\n", "min(v) FROM t", "--null '0000-00-00'"),
        ('{"s": {"a": 1}}\n{"s": ""}\n', "s.a FROM t", "stdin:2: column `s` holds ''"),
        ("c\n007\n12\n9\n", "max(c) FROM t", "column `c` holds '007'"),
        ("v\n1.1\n1.10\n", "v FROM t WHERE v = '1.10'", "cast"),
        ("d\n2024-01-31\n", "d FROM t WHERE d > '31/01/2023'", "this is not a date"),
        ('{"p": "9.5"}\n{"p": "10.5"}\n', "max(p) FROM t", "column `p` holds '9.5'"),
        (
            '{"u": [{"d": "01/02/2024"}]}\n',
            "max(e.d) FROM t LATERAL VIEW explode(u) v AS e",
            "column `u.d` holds '01/02/2024'",
        ),
    ],
)
def test_an_answer_never_rests_on_a_doubt(table, query, message):
    assert message in error(f"SELECT {query}", piped=table)


def test_a_parameter_changes_nothing_for_the_columns_other_uses():
    save(
        "f.udf",
        "udf cents(x: decimal(9, 2)) -> string = x || ''; udf a(u: struct<a: int>) -> int = u.a;",
    )
    assert answer("f.udf", "SELECT cents(x), x + 0 FROM t", piped="x\n1.234\n") == ["1.23,1.234"]
    table = '{"u": {"b": 1, "a": 2}}\n'
    assert answer("f.udf", "SELECT a(u) FROM t WHERE u IS NOT NULL", piped=table) == ["2"]
    assert "--schema" in error("f.udf", "SELECT a(u), to_json(u) FROM t", piped=table)


@pytest.mark.parametrize(
    ("early", "late", "item", "result"),
    [
        ('{"a":1}', '{"a":1,"b":"x"}', "to_json(u)", '{"a":1,"b":"x"}'),
        ('{"a":1}', '{"a":"007"}', "u.a", "007"),
        ('{"a":0.5}', '{"a":9007199254740993}', "bigint(u.a)", 9007199254740993),
        ('{"a":"2024-01-01"}', '{"a":"2024-01-01 10:11:12"}', "hour(u.a)", 10),
        ('{"a":1234567890123456.25}', '{"a":1.23456}', "double(u.a)", 1.23456),
        ('{"a":null}', '{"a":10}', "coalesce(u.a, u.a)", 10),
        ('{"a":1}', '{"a":1,"A":2}', "size(map_keys(coalesce(u)))", 2),
        ("[[]]", "[[0.5]]", "to_json(u)", "[[0.5]]"),
        ("{}", '{"a":{"b":1}}', "to_json(u)", '{"a":{"b":1}}'),
        ("1", '"x"', "try_cast(u as int)", None),
        ('"01/02/2024"', '"13/02/2024"', "month(u)", 2),
    ],
)
def test_a_late_value_loses_nothing_at_any_depth(early, late, item, result):
    save("t.jsonl", f'{{"k":0,"u":{early}}}\n' * 30_000 + f'{{"k":1,"u":{late}}}\n')
    assert objects(f"SELECT {item} AS v FROM 't.jsonl' WHERE k = 1") == [{"v": result}]


def test_a_late_key_counts_under_a_star_in_a_subquery():
    save("t.jsonl", '{"a":1}\n' * MANY + '{"a":1,"b":2}\n')
    assert answer("SELECT count(*) FROM (SELECT DISTINCT * FROM 't.jsonl') t") == ["2"]


def test_late_text_is_only_text_to_a_query_that_needs_no_number():
    save("t.csv", "x\n" + "1\n" * MANY + "A1\n")
    assert answer("SELECT x, count(*) FROM 't.csv' GROUP BY x") == [f"1,{MANY}", "A1,1"]


@pytest.mark.parametrize(("late", "message"), [('"1,200"', "--thousands"), ("007", "'007'")])
def test_a_late_doubt_is_a_doubt_too(late, message):
    save("t.csv", "x,y\n" + "10,a\n" * MANY + f"{late},b\n")
    assert message in error("SELECT max(x) FROM 't.csv'")
