"""SQL that must give the same answer on every engine."""

import pytest


def table(columns, rows):
    return f"CREATE TABLE t ({columns}); INSERT INTO t VALUES {rows};"


def numbers(count):
    return f"""CREATE TABLE t AS WITH RECURSIVE d(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM d
        WHERE n < 999) SELECT a.n * 1000 + b.n AS n FROM d a, d b WHERE a.n < {count // 1000};"""


SMALL = table("n int", "(4), (NULL), (0)")
WORDS = table("id int, s text", "(1, 'aa'), (2, 'b'), (3, 'ccc')")
FIVE = table("n int", "(1), (2), (3), (4), (10)")

ANSWERS = {
    "null is not zero": (SMALL + "SELECT add_one(n), or_zero(n) FROM t", "5|4\nNULL|0\n1|0"),
    "a literal null": ("SELECT add_one(NULL), or_zero(NULL)", "NULL|0"),
    "integers stay exact beside a null": (
        table("n bigint", "(9007199254740993), (NULL)") + "SELECT same(n) FROM t",
        "9007199254740993\nNULL",
    ),
    "no rows": (SMALL + "SELECT count_of(n), sum_of(n) FROM t WHERE n > 9", "0|NULL"),
    "no groups": (SMALL + "SELECT count_of(n) FROM t WHERE n > 9 GROUP BY n", ""),
    "null reaches a parameter with ?": (SMALL + "SELECT count_of(n), sum_of(n, 2) FROM t", "3|8"),
    "variance": (FIVE + "SELECT CAST(spread(n) * 1000 AS int) FROM t", "10000"),
    "a state copies its input": (
        WORDS + "SELECT joined(s), joined(s, '') FROM t",
        "aa,b,ccc|aabccc",
    ),
    "results have their own buffers": (
        WORDS + "SELECT twice(s), twice(twice(s) || '-') FROM t WHERE id < 3",
        "aaaa|aaaa-aaaa-\nbb|bb-bb-",
    ),
    "a line feed, null, empty and the word": (
        table("s text", "('p\nq'), (NULL), (''), ('NULL')") + "SELECT length(same(s)) FROM t",
        "3\nNULL\n0\n4",
    ),
    "text from anywhere": (
        table("a text, b varchar(9)", "('é', 'é')")
        + "SELECT twice('é'), twice(a), twice(b), twice(lower(a)) FROM t",
        "éé|éé|éé|éé",
    ),
    "UTF-8 as it is": ("SELECT bytes_of('a𝄞')", "61F09D849E"),
    "a constant regex": (r"SELECT first_match('ab42', '\d+')", "42"),
    "a const argument from a column": (
        table("s text, p text", "('a1', '[0-9]+|or a long text'), ('b22', '[0-9]+|or a long text')")
        + "SELECT first_match(s, p), first_match(s, '[a-z]') FROM t",
        "1|a\n22|b",
    ),
    "each place has its own const arguments": (
        WORDS + "SELECT joined(s, '-') FROM t UNION ALL SELECT joined(s, '+') FROM t",
        "aa-b-ccc\naa+b+ccc",
    ),
    "an aggregate in a correlated subquery with no rows": (
        FIVE
        + """SELECT (SELECT count_of(u.n) FROM t u WHERE u.n > t.n), (SELECT sum_of(u.n) FROM t u
            WHERE u.n > t.n) FROM t WHERE n > 3 ORDER BY n""",
        "1|10\n0|NULL",
    ),
    "a table function's argument that has a default": (
        FIVE
        + """SELECT (SELECT count(*) FROM upto(4)), (SELECT count(*) FROM upto()),
            (SELECT sum(i) FROM upto(3, 10)), (SELECT count(*) FROM t, upto(t.n)),
            (SELECT count(*) FROM t, upto(t.n) g WHERE g.i = 3 OR g.i = 9)""",
        "4|2|30|20|3",
    ),
    "microseconds": (
        "SELECT CAST(same_moment('2021-06-07 08:09:10.123456') AS text)",
        "2021-06-07 08:09:10.123456",
    ),
    "no time zone": (
        "SELECT CAST(same_moment('2024-03-10 02:30:00') AS text), same_day('1969-12-31')",
        "2024-03-10 02:30:00|1969-12-31",
    ),
    "decimals": (
        "SELECT same_wide('1000000000000000000000001'), same_price(12.50)",
        "1000000000000000000000001|12.50",
    ),
    "defaults and variadics": (
        """SELECT shout('a'), shout('a', '?'),
            count_given(), count_given(1, 2), count_given(1, NULL)""",
        "a!|a?|0|2|NULL",
    ),
    "rand is called for each row": (FIVE + "SELECT count(DISTINCT noise()) FROM t", "5"),
    "a table function on a column": (
        table("n int", "(2), (NULL), (0), (1)")
        + "SELECT n, i, parity FROM t, count_up(t.n) ORDER BY n, i",
        "1|0|even\n2|0|even\n2|1|NULL",
    ),
    "two scans of one table function": (
        "SELECT a.word, b.word FROM words('x-y z') a, words(a.word, '-') b ORDER BY 1, 2",
        "x-y|x\nx-y|y\nz|z",
    ),
    "OR over a table function's columns": (
        FIVE + "SELECT count(*) FROM t, count_up(t.n) g WHERE g.i = 3 OR g.i = 9",
        "3",
    ),
    "many rows and groups": (
        numbers(200_000)
        + """SELECT count(*), sum(a - b), sum(c), max(d) FROM (SELECT sum_of(n) a, sum(n) b,
            distinct_of('k' || (n % 3)) c, largest('v' || n) d FROM t GROUP BY n % 50000) g""",
        "50000|0|150000|v99999",
    ),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_answer(engine, name):
    sql, expected = ANSWERS[name]
    assert engine.query(sql) == expected


@pytest.mark.parametrize(
    ("sql", "source", "message"),
    [
        ("SELECT add_one(2147483647)", "udf add_one", "in add_one: integer overflow"),
        (FIVE + "SELECT sum_of(n, 922337203685477580) FROM t", "x * weight", "in sum_of: integer"),
        ("SELECT * FROM count_up(-1)", "cannot count", "in count_up: cannot count up to -1"),
        ("SELECT depth(100000000)", "udf depth", "in depth: recursion is too deep"),
    ],
)
def test_an_error_names_the_line(error_of, cases, sql, source, message):
    lines = cases.read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if source in text)
    assert f"cases.udf:{line}: {message}" in error_of(sql)


@pytest.mark.parametrize(
    "select",
    [
        "first_match('ab42', s) FROM t",
        "first_match('ab42', CASE WHEN id > 1 THEN 'a' END) FROM t",
        "joined('x', s) FROM t",
        "joined('x', s) FROM t GROUP BY s",
        "i FROM t, upto(2, t.id)",
        "joined('x', s) FROM (SELECT 'a' AS s UNION ALL SELECT 'b') u",
    ],
)
def test_a_const_argument_that_changes_is_an_error(error_of, select):
    message = error_of(f"{WORDS} SELECT {select}")
    assert "is const, so its argument must be the same on every row" in message
