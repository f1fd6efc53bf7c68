"""The examples in spec/examples, on their sample data and on both tiers."""

import csv
import math
import os
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from harness import EXAMPLES, ROOT
from harness import run as run_program
from queries import answer, objects, run, save

HIVE, PIG, SALES = (EXAMPLES / f"{name}.udf" for name in ("hive", "pig", "sales"))
TIERS = ["cc"] if os.environ.get("WITH_TCC") == "0" else ["tcc", "cc"]


def test_scalar_functions_give_null_for_null():
    save("t.csv", 'id,s\n1,"añ\nb"\n2,\n3,""\n')
    got = objects(HIVE, "SELECT reverse_string(s) AS r, strip_newline(s) AS s FROM 't.csv'")
    assert got == [{"r": "b\nña", "s": "añb"}, {"r": None, "s": None}, {"r": "", "s": ""}]


def test_maximum_of_a_file_with_no_header():
    options = ("-i", EXAMPLES / "Numbers_List.txt", "--schema", "Num int")
    assert answer(HIVE, "SELECT max_int(Num) FROM Num_list", *options) == ["99"]


def test_sum_by_category_from_a_pipe():
    query = "SELECT category, sum(quantity) FROM sales GROUP BY category"
    assert answer(query, piped="category,quantity\nb,1\na,2\nb,4\nc,\n") == ["b,5", "a,2", "c,"]


def test_explode_and_posexplode():
    names = "array('Tom', 'Jerry', 'Emily')"
    assert answer(f"SELECT explode({names})") == ["Tom", "Jerry", "Emily"]
    assert answer(f"SELECT posexplode({names})") == ["0,Tom", "1,Jerry", "2,Emily"]


def test_swap():
    query = f"SELECT swap(name, id).* FROM '{EXAMPLES}/emp.csv'"
    output, _ = run(PIG, query, "--schema", "id int, name string")
    assert output == "first,second\n1,bala\n2,narayana\n3,reddy\n"


def test_a_log_is_read_by_lines():
    query = "SELECT status, count(*) FROM t LATERAL VIEW parse_log(line) hit GROUP BY status"
    got = answer(EXAMPLES / "apache_log.udf", query, "-i", EXAMPLES / "access.log")
    assert got == ["200,3", "302,1", "404,1"]


# ---- The benchmark's eight workloads, against Python ----


@pytest.fixture(scope="module")
def sales(tmp_path_factory):
    """Large enough for several threads."""
    path = tmp_path_factory.mktemp("sales") / "sales.csv"
    path.write_text(run_program("python3", ROOT / "tests/bench/files/make_sales.py", 20000).stdout)
    with Path(path).open(newline="") as file:
        return path, list(csv.DictReader(file))


def grouped(rows, key, reduce):
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]] += [row] if row["quantity"] else []
    return [(name, reduce(members)) for name, members in groups.items()]


def distance(row):
    lat1, lon1, lat2, lon2 = map(math.radians, (51.5, -0.12, float(row["lat"]), float(row["lon"])))
    cosine = math.sin(lat1) * math.sin(lat2)
    return 6371 * math.acos(cosine + math.cos(lat1) * math.cos(lat2) * math.cos(lon2 - lon1))


def passes_luhn(card):
    digits = [int(digit) for digit in card[:0:-1]]
    return (sum(digits[::2]) + sum(sum(divmod(2 * d, 10)) for d in digits[1::2])) % 10 == 0


def revenue(rows):
    return pytest.approx(sum(int(row["quantity"]) * float(row["price"]) for row in rows))


WORKLOADS = {
    "SELECT id, reverse_string(name) FROM t": lambda t: [
        (int(r["id"]), r["name"][::-1]) for r in t
    ],
    "SELECT strip_newline(note) FROM t": lambda t: [(r["note"].replace("\n", ""),) for r in t],
    "SELECT category, max_int(quantity) FROM t GROUP BY 1": lambda t: grouped(
        t, "category", lambda rows: max(int(row["quantity"]) for row in rows)
    ),
    "SELECT customer, revenue(quantity, price) FROM t GROUP BY 1": lambda t: [
        (int(customer), total) for customer, total in grouped(t, "customer", revenue)
    ],
    "SELECT tag, count(*) FROM t LATERAL VIEW each_tag(tags) e AS tag GROUP BY 1": lambda t: list(
        Counter(tag for row in t for tag in row["tags"].split("|")).items()
    ),
    "SELECT avg(haversine(51.5, -0.12, lat, lon)) FROM t": lambda t: [
        (pytest.approx(sum(map(distance, t)) / len(t)),)
    ],
    "SELECT mail_domain(email), count(*) FROM t GROUP BY 1": lambda t: list(
        Counter(re.split("[@.]", row["email"])[1] for row in t).items()
    ),
    "SELECT count(*) FROM t WHERE luhn_valid(card)": lambda t: [
        (sum(passes_luhn(row["card"]) for row in t),)
    ],
}


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("query", WORKLOADS)
def test_workload(sales, query, tier):
    path, rows = sales
    got = objects(SALES, query, "-i", path, "--jit", tier, "--threads", 3)
    assert [tuple(row.values()) for row in got] == WORKLOADS[query](rows)
