"""The examples agree with Python's own calculations on random input."""

import datetime
import ipaddress
import itertools
import json
import random
import statistics
from collections import Counter
from urllib.parse import parse_qs, urlencode

import pytest
from harness import EXAMPLES, udfc

ROWS = 500


@pytest.fixture
def rng():
    return random.Random(1)


def answers(example, items, schema, rows):
    """Gives the query's rows as lists."""
    names = [column.split()[0] for column in schema]
    lines = "".join(
        json.dumps(dict(zip(names, row, strict=True)), default=str) + "\n" for row in rows
    )
    options = ["--from", "jsonl", "--to", "jsonl", "--schema", ", ".join(schema)]
    done = udfc("run", EXAMPLES / f"{example}.udf", f"select {items} from t", *options, input=lines)
    return [list(json.loads(line).values()) for line in done.stdout.splitlines()]


def test_cidr_match(rng):
    network = ipaddress.ip_network("172.16.0.0/12")
    addresses = [network[0] + rng.randint(-(2**21), 2**21) for _ in range(ROWS)]
    got = answers("cidr", f"cidr_match(a, '{network}')", ["a string"], zip(addresses))
    assert got == [[address in network] for address in addresses]


def test_url_parameters(rng):
    def word():
        return "".join(rng.choices("ab &=%+#é", k=rng.randint(1, 2)))

    queries = [urlencode([(word(), word()) for _ in range(5)]) for _ in range(ROWS)]
    got = answers("url_parameters", "url_parameters('/?' || q)", ["q string"], zip(queries))
    assert got == [[parse_qs(query)] for query in queries]


def test_business_days(rng):
    first = datetime.date(1969, 6, 1)
    days = [first + datetime.timedelta(days=n) for n in range(400)]
    spans = [sorted(rng.sample(range(400), 2)) for _ in range(ROWS)]
    rows = [(days[a], days[b], rng.choices(days, k=20)) for a, b in spans]
    got = answers(
        "business_days", "business_days(a, b, h)", ["a date", "b date", "h array<date>"], rows
    )
    assert got == [
        [sum(a <= day < b and day.weekday() < 5 and day not in holidays for day in days)]
        for a, b, holidays in rows
    ]


def test_character_ngrams(rng):
    words = ["".join(rng.choices("añ明😀", k=rng.randint(1, 6))) for _ in range(ROWS)]
    got = answers("ngrams", "char_ngrams(w, 3)", ["w string"], zip(words))
    assert got == [[word[i : i + 3]] for word in words for i in range(len(word) - 2)]


def test_session_number(rng):
    hits = sorted((rng.choice("abc"), rng.randrange(10**4)) for _ in range(ROWS))
    expected = [1]
    for (earlier, then), (visitor, now) in itertools.pairwise(hits):
        expected.append(expected[-1] + (now - then > 60) if visitor == earlier else 1)
    call = "session_number(v, timestamp_seconds(s), 60)"
    assert answers("sessionize", call, ["v string", "s int"], hits) == [[n] for n in expected]


def test_top_k_and_argmax(rng):
    rows = [(f"{rng.getrandbits(32):x}", rng.randrange(100)) for _ in range(ROWS)]
    schema = ["label string", "n int"]
    largest = sorted((n for _, n in rows), reverse=True)[:20]
    assert answers("top_k", "top_k(n, 20)", schema, rows) == [[largest]]
    _, best = max((n, label) for label, n in rows)
    assert answers("argmax", "argmax(label, n)", schema, rows) == [[best]]


def test_map_union(rng):
    maps = [Counter(rng.choices("abcdefgh", k=4)) for _ in range(ROWS)]
    got = answers("map_union", "map_union(m)", ["m map<string, bigint>"], zip(maps))
    assert got == [[sum(maps, Counter())]]


def test_streaming_variance(rng):
    values = [rng.gauss(10**9, 3) for _ in range(ROWS)]
    got = answers("variance", "streaming_variance(x)", ["x double"], zip(values))
    assert got == [[pytest.approx(statistics.variance(values), rel=1e-6)]]
