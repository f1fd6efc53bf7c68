"""With --time-zone, timestamps are instants whose parts are those of Python's zoneinfo."""

import json
import random
from datetime import datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from harness import udfc, write

LOS_ANGELES = "America/Los_Angeles"
# Each with days on which its clocks changed: by half an hour, at midnight, or by a whole day.
CHANGES = {
    LOS_ANGELES: ["2024-03-10", "2024-11-03", "2099-11-01", "1883-11-18"],
    "Australia/Lord_Howe": ["2024-04-07", "2024-10-06"],
    "America/Sao_Paulo": ["2017-10-15", "2018-02-17"],
    "America/Havana": ["2024-11-03"],
    "Pacific/Apia": ["2011-12-30"],
    "Asia/Kathmandu": ["1986-01-01"],
}


def select(query, zone=LOS_ANGELES, *options):
    done = udfc("run", query, "--time-zone", zone, "--to", "jsonl", *options)
    return [list(json.loads(line).values()) for line in done.stdout.splitlines()]


def moments(zone):
    chance = random.Random(1)
    for day in CHANGES[zone]:
        middle = int(datetime.fromisoformat(f"{day} 12:00+00:00").timestamp())
        for seconds in range(middle - 36 * 3600, middle + 36 * 3600, 1800):
            yield datetime.fromtimestamp(seconds + chance.choice([0, -1, 754]), ZoneInfo(zone))


def seconds(moment):
    return int(moment.timestamp())


def midnight(moment, days_back=0):
    return datetime.combine(moment.date() - timedelta(days_back), time(), moment.tzinfo)


def truncated(moment, **parts):
    """A reading that comes twice keeps the moment's offset, as in Java."""
    both = [moment.replace(second=0, fold=fold, **parts) for fold in (0, 1)]
    is_repeated = both[0].utcoffset() > both[1].utcoffset()
    return both[is_repeated and both[1].utcoffset() == moment.utcoffset()]


def wall(moment):
    return moment.replace(tzinfo=None).isoformat(" ")


MEANINGS = {
    "hour(t) * 3600 + minute(t) * 60 + second(t)": lambda t: (
        t.hour * 3600 + t.minute * 60 + t.second
    ),
    "string(t)": wall,
    "string(array(t))": lambda t: f"[{wall(t)}]",
    "string(to_date(t))": lambda t: str(t.date()),
    "dayofyear(t)": lambda t: t.timetuple().tm_yday,
    "date_format(t, 'yyyy-MM-dd HH:mm:ssxxxxx')": lambda t: t.isoformat(" "),
    "from_unixtime(unix_seconds(t))": wall,
    "unix_seconds(timestamp(string(t)))": lambda t: seconds(t.replace(fold=0)),
    "unix_timestamp(string(t))": lambda t: seconds(t.replace(fold=0)),
    "unix_seconds(make_timestamp(year(t), month(t), day(t), 2, 15, 0))": lambda t: seconds(
        t.replace(hour=2, minute=15, second=0, fold=0)
    ),
    "unix_seconds(timestamp(date(t)))": lambda t: seconds(midnight(t)),
    "unix_seconds(date_trunc('week', t))": lambda t: seconds(midnight(t, t.weekday())),
    "unix_seconds(date_trunc('hour', t))": lambda t: seconds(truncated(t, minute=0)),
    "unix_seconds(date_trunc('day', t))": lambda t: seconds(truncated(t, hour=0, minute=0)),
    "unix_seconds(from_utc_timestamp(t, '+01:00'))": lambda t: seconds(t) + 3600,
}


@pytest.mark.parametrize("tier", ["auto", "cc"])
@pytest.mark.parametrize("zone", CHANGES)
def test_functions_follow_the_zone_across_its_changes(tmp_path, zone, tier):
    times = list(moments(zone))
    table = write(tmp_path / "t.csv", "\n".join(["s", *(str(seconds(t)) for t in times)]))
    items = ", ".join(f"{text} as c{i}" for i, text in enumerate(MEANINGS))
    query = f"select {items} from (select timestamp_seconds(bigint(s)) as t from '{table}') q"
    for moment, row in zip(times, select(query, zone, "--jit", tier), strict=True):
        assert dict(zip(MEANINGS, row, strict=True)) == {
            text: meaning(moment) for text, meaning in MEANINGS.items()
        }, moment


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        (
            "unix_seconds(timestamp '2024-03-10 03:05')"
            " - unix_seconds(timestamp '2024-03-10 01:55')",
            600,
        ),
        ("hour(timestamp '2024-11-03 09:10:00Z')", 1),
        ("timestamp '2024-07-01 07:00:00Z' = date '2024-07-01'", True),
        ("hour(to_timestamp('2024-07-01 12 +0200', 'yyyy-MM-dd HH Z'))", 3),
        ("hour(make_timestamp(2024, 7, 1, 12, 0, 0, 'Europe/Paris'))", 3),
        (
            "string(convert_timezone('UTC', 'Asia/Tokyo', '2024-03-10 00:30'))",
            "2024-03-10 09:30:00",
        ),
        (
            "transform(sequence(timestamp '2024-03-09 02:30', timestamp '2024-03-11 02:30'),"
            " t -> hour(t))",
            [2, 3, 2],
        ),
        ("months_between('2024-04-11 12:00', '2024-03-10 12:00')", round(1 + 25 / 744, 8)),
        ("to_json(array(timestamp '2024-07-01 12:00'))", '["2024-07-01T12:00:00.000-07:00"]'),
        (
            "date_format('2024-07-01', 'VV z O OOOO X XX XXX x Z ZZZZ ZZZZZ')",
            f"{LOS_ANGELES} PDT GMT-7 GMT-07:00 -07 -0700 -07:00 -07 -0700 GMT-07:00 -07:00",
        ),
        ("date_format('2099-01-01', 'z') || date_format('2099-07-01', ' z')", "PST PDT"),
    ],
)
def test_in_los_angeles(expression, answer):
    assert select(f"select {expression}") == [[answer]]


def test_a_zone_may_be_an_offset():
    query = "select date_format(timestamp_seconds(0), 'HH:mm VV O X')"
    assert select(query, "+05:30") == [["05:30 +05:30 GMT+5:30 +0530"]]


@pytest.mark.parametrize("schema", [[], ["--schema", "t timestamp"]])
def test_a_file_is_read_in_the_zone(tmp_path, schema):
    table = write(tmp_path / "t.csv", "t\n2024-11-03 01:10:00\n2024-11-03 02:10:00\n")
    first = seconds(datetime(2024, 11, 3, 8, 10, tzinfo=timezone.utc))
    rows = select(f"select unix_seconds(t) from '{table}'", LOS_ANGELES, *schema)
    assert rows == [[first], [first + 7200]]


@pytest.mark.parametrize("form", ["csv", "jsonl", "pig"])
def test_both_passes_of_a_repeated_hour_survive_a_file(tmp_path, form):
    instants = [1730621400, 1730625000]
    path, zone = tmp_path / "t", ["--time-zone", LOS_ANGELES]
    items = "timestamp_seconds(col) as t, array(timestamp_seconds(col)) as ts"
    udfc(
        "run",
        f"select {items} from explode(array{tuple(instants)})",
        "-o",
        path,
        "--to",
        form,
        *zone,
    )
    reading = ["--from", form, "--schema", "t timestamp, ts array<timestamp>"]
    query = f"select unix_seconds(t), unix_seconds(ts[0]) from '{path}'"
    assert select(query, LOS_ANGELES, *reading) == [[each, each] for each in instants]


def test_tests_take_a_zone_and_report_in_it(tmp_path):
    text = "test 't' { assert timestamp '1970-01-01 01:00' = timestamp_seconds(0); }"
    spec = write(tmp_path / "t.udf", text)
    udfc("test", spec, "--time-zone", "Europe/Paris")
    assert "1969-12-31 16:00:00" in udfc("test", spec, "--time-zone", "PST", status=1).stdout


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../etc/passwd"])
def test_an_unknown_zone_is_refused(zone):
    assert "unknown time zone" in udfc("run", "select 1", "--time-zone", zone, status=2).stderr
