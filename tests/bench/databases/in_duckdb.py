"""DuckDB, on a table in memory and with all its threads."""

import re
import time
from math import asin, cos, radians, sin, sqrt

import duckdb
from comparing import COLUMNS, QUERIES, SALES, SPEC, best_times, print_row, print_times
from engines import open_engine

PYTHON_ROWS = 250_000  # Two of DuckDB's row groups. The times are scaled up to the whole table.

OURS = {name: query.format("") for name, query in QUERIES.items()} | {
    "regex": "SELECT sum(length(mail_domain(email))) FROM t",
    "explode": "SELECT sum(length(tag)) FROM t, each_tag(t.tags)",
}
BUILT_IN = {
    "reverse": "SELECT sum(length(reverse(name))) FROM t",
    "strip": "SELECT sum(length(replace(note, chr(10), ''))) FROM t",
    "maths": """SELECT avg(12742 * asin(sqrt(pow(sin(radians(lat - 51.5) / 2), 2)
        + cos(radians(51.5)) * cos(radians(lat)) * pow(sin(radians(lon + 0.12) / 2), 2))))
        FROM t""",
    "loop": """SELECT count(*) FROM t WHERE list_sum(list_transform(
        list_filter(string_split(reverse(card), ''), lambda c: c BETWEEN '0' AND '9'),
        lambda c, i: CASE WHEN i % 2 = 1 THEN ascii(c) - 48
            WHEN c > '4' THEN 2 * ascii(c) - 105 ELSE 2 * ascii(c) - 96 END)) % 10 = 0""",
    "one group": "SELECT max(quantity) FROM t",
    "few groups": "SELECT sum(m) FROM (SELECT max(quantity) m FROM t GROUP BY category)",
    "many groups": "SELECT sum(r) FROM (SELECT sum(quantity * price) r FROM t GROUP BY customer)",
    "regex": r"SELECT sum(length(regexp_extract(email, '@([a-z]+)\.', 1))) FROM t",
    "explode": "SELECT sum(length(tag)) FROM t, unnest(string_split(t.tags, '|')) e(tag)",
}
DOMAIN = re.compile(r"@([a-z]+)\.")


def reverse_string(s: str) -> str:
    return s[::-1]


def strip_newline(s: str) -> str:
    return s.replace("\n", "")


def haversine(lat1: float, lon1: float, lat2: float, lon2: float) -> float:
    across = cos(radians(lat1)) * cos(radians(lat2)) * sin(radians(lon2 - lon1) / 2) ** 2
    return 12742 * asin(sqrt(sin(radians(lat2 - lat1) / 2) ** 2 + across))


def luhn_valid(card: str) -> bool:
    digits = [int(c) for c in reversed(card) if "0" <= c <= "9"]
    return (sum(digits[::2]) + sum(2 * d - 9 * (d > 4) for d in digits[1::2])) % 10 == 0


def mail_domain(email: str) -> str:
    return DOMAIN.search(email)[1]


IN_PYTHON = {
    "reverse": reverse_string,
    "strip": strip_newline,
    "maths": haversine,
    "loop": luhn_valid,
    "regex": mail_domain,
}


def main(connection):
    def timed(queries):
        results = []
        for query in queries:
            started = time.perf_counter()
            [(answer,)] = connection.execute(query).fetchall()
            results.append((answer, time.perf_counter() - started))
        return results

    def time_python(function, query):
        connection.create_function(f"py_{function.__name__}", function)
        query = query.replace("FROM t", "FROM few")
        theirs = query.replace(function.__name__, f"py_{function.__name__}")
        return best_times(timed, query, theirs, rounds=2)[1] * rows / PYTHON_ROWS

    connection.execute(f"CREATE TABLE t ({COLUMNS}); COPY t FROM '{SALES}' (HEADER)")
    connection.execute(f"CREATE TABLE few AS FROM t LIMIT {PYTHON_ROWS}")
    [(rows, threads)] = connection.execute(
        "SELECT count(*), current_setting('threads') FROM t"
    ).fetchall()
    print(f"\nDuckDB {duckdb.__version__}, {rows:,} rows, {threads} threads")
    print_row("", "udfc, ms", "built-in, ms", "udfc / it", "Python, ms", "times faster")
    for name, query in OURS.items():
        ours, theirs = best_times(timed, query, BUILT_IN[name], rounds=5)
        python = time_python(IN_PYTHON[name], query) if name in IN_PYTHON else None
        more = [f"{python * 1000:.0f}", f"{python / ours:.0f}"] if python else []
        print_times(name, ours, theirs, *more)


with open_engine("duckdb", SPEC) as engine, engine.connect() as opened:
    main(opened)
