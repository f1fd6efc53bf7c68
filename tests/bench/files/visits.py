"""Workloads on tables and with functions that are unlike those of sales.py."""

from pathlib import Path

import polars as pl
from measuring import DATA, Table
from polars import col
from workloads import Workload, compare

VISITS = Table(
    DATA / "visits.csv",
    {"n": "bigint", "seen": "timestamp", "signup": "date"}
    | dict.fromkeys(["session", "city", "url", "agent"], "string")
    | {"status": "int", "millis": "int", "amount": "decimal(10, 2)"}
    | dict.fromkeys(["typed", "meant", "message"], "string"),
)
WIDE = Table(DATA / "wide.csv", {f"c{i}": "int" for i in range(300)})
EVERY_THIRD = [f"c{i}" for i in range(0, 300, 3)]


def in_plain_sql(name, table, query, polars):
    return Workload(name, table, query, query, polars)


def page():
    return col("url").str.split_exact("?", 1).struct.field("field_0").alias("page")


def longest(text):
    return text.filter(text.str.len_bytes() == text.str.len_bytes().max()).max()


WORKLOADS = [
    in_plain_sql(
        "string keys",
        VISITS,
        "SELECT session, count(*), max(millis) FROM t GROUP BY 1",
        lambda t: t.group_by("session").agg(pl.len(), col("millis").max()),
    ),
    Workload(
        "string states",
        VISITS,
        "SELECT city, longest(url) FROM t GROUP BY 1",
        "SELECT city, max((strlen(url), url))[2] FROM t GROUP BY 1",
        lambda t: t.group_by("city").agg(longest(col("url"))),
    ),
    Workload(
        "map states",
        VISITS,
        "SELECT city, peak_count(page_of(url)) FROM t GROUP BY 1",
        """SELECT city, max(n) FROM (SELECT city, split_part(url, '?', 1), count(*) n FROM t
            GROUP BY 1, 2) GROUP BY 1""",
        lambda t: t.group_by("city", page()).len().group_by("city").agg(col("len").max()),
    ),
    Workload(
        "decimals",
        VISITS,
        "SELECT status, sum(with_tax(amount)) FROM t GROUP BY 1",
        "SELECT status, sum(amount * 1.19) FROM t GROUP BY 1",
        lambda t: t.group_by("status").agg(
            (col("amount").cast(pl.Decimal(16, 4)) * 119 / 100).sum()
        ),
    ),
    Workload(
        "dates",
        VISITS,
        "SELECT year(signup), month(signup), avg(days_known(signup, seen)) FROM t GROUP BY 1, 2",
        "SELECT year(signup), month(signup), avg(seen::date - signup) FROM t GROUP BY 1, 2",
        lambda t: t.group_by(y=col("signup").dt.year(), m=col("signup").dt.month()).agg(
            (col("seen").dt.date() - col("signup")).dt.total_days().mean()
        ),
    ),
    in_plain_sql(
        "wide rows, 3 columns",
        WIDE,
        "SELECT sum(c7 * c150), max(c299) FROM t",
        lambda t: t.select((col("c7") * col("c150")).cast(pl.Int64).sum(), col("c299").max()),
    ),
    in_plain_sql(
        "wide rows, 100 columns",
        WIDE,
        f"SELECT {', '.join(f'sum({name})' for name in EVERY_THIRD)} FROM t",
        lambda t: t.select(col(EVERY_THIRD).sum()),
    ),
    Workload(
        "long fields",
        VISITS,
        "SELECT word_count(message), count(*) FROM t GROUP BY 1",
        "SELECT len(string_split(message, ' ')), count(*) FROM t GROUP BY 1",
        lambda t: t.group_by(col("message").str.count_matches(" ", literal=True) + 1).len(),
    ),
    Workload(
        "filter",
        VISITS,
        "SELECT n, session FROM t WHERE complains(message)",
        "SELECT n, session FROM t WHERE contains(message, 'slow checkout')",
        lambda t: t.filter(col("message").str.contains("slow checkout", literal=True)).select(
            "n", "session"
        ),
    ),
    Workload(
        "non-ASCII text",
        VISITS,
        "SELECT headline(message), length(message) FROM t",
        "SELECT upper(message[1:20]), length(message) FROM t",
        lambda t: t.select(
            col("message").str.slice(0, 20).str.to_uppercase(),
            length=col("message").str.len_chars(),
        ),
    ),
    Workload(
        "heavy output",
        VISITS,
        "SELECT *, seconds_of(millis) FROM t",
        "SELECT *, millis / 1000 FROM t",
        lambda t: t.with_columns(seconds=col("millis") / 1000),
    ),
    in_plain_sql(
        "top 100",
        VISITS,
        "SELECT n, url, millis FROM t ORDER BY millis DESC, n LIMIT 100",
        lambda t: t.select("n", "url", "millis").sort("millis", "n", descending=[True, False])[
            :100
        ],
    ),
    in_plain_sql(
        "sort",
        VISITS,
        "SELECT session, n, city FROM t ORDER BY session, n",
        lambda t: t.select("session", "n", "city").sort("session", "n"),
    ),
    Workload(
        "distinct",
        VISITS,
        "SELECT DISTINCT city, page_of(url) FROM t",
        "SELECT DISTINCT city, split_part(url, '?', 1) FROM t",
        lambda t: t.select("city", page()).unique(),
    ),
    Workload(
        "edit distance",
        VISITS,
        "SELECT edit_distance(typed, meant), count(*) FROM t GROUP BY 1",
        "SELECT levenshtein(typed, meant), count(*) FROM t GROUP BY 1",
        None,
    ),
]

if __name__ == "__main__":
    compare("Visits", Path(__file__).with_suffix(".udf"), WORKLOADS)
