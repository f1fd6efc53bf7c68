"""Text files that real Hive and Pig write are read right by `udfc run`, and they read udfc's."""

import json
from decimal import Decimal

from harness import udfc, write
from jvm_engine import exact

# A column's type, in a spec and in Pig, and its values.
COLUMNS = {
    "flag": ("boolean", "boolean", [True, False, None]),
    "n": ("int", "int", [-(2**31), 0, None]),
    "big": ("bigint", "long", [9007199254740993, -1, None]),
    "f": ("float", "float", [2.5e7, "NaN", None]),
    "wide": ("double", "double", [1e-5, "-Infinity", None]),
    "money": ("decimal(22,2)", "bigdecimal", [Decimal("12345678901234567890.25"), 0, None]),
    "moment": (
        "timestamp",
        "datetime",
        ["1969-12-31 23:59:58.125", "2024-03-10 02:30:00.001", None],
    ),
    "words": ("string", "chararray", ['añ𝄞, "x" \\ (y)', "NULL", None]),
    "numbers": ("array<int>", "{element:(value:int)}", [[1, 2], [], None]),
    "named": ("map<string,int>", "map[int]", [{"a": 1, "b": None}, {}, None]),
    "pairs": (
        "array<struct<k:string,v:array<double>>>",
        "{(k:chararray,v:{element:(value:double)})}",
        [[{"k": "a", "v": [0.5, 2.0]}, {"k": "b", "v": []}], [{"k": "c", "v": []}], None],
    ),
}
HIVE_COLUMNS = COLUMNS | {
    "born": ("date", None, ["2024-02-29", "0001-01-01", None]),
    "bytes": ("binary", None, ["AP8BCg==", "", None]),
    "texts": ("array<string>", None, [["", None, "NULL"], [None, None], None]),
}


def schema_of(columns):
    return ", ".join(f"{name} {column[0]}" for name, column in columns.items())


def rows_of(columns):
    return list(zip(*(column[2] for column in columns.values()), strict=True))


def read(path, form, schema, *options):
    query = f"SELECT * FROM '{path}'"
    lines = udfc("run", query, "--from", form, "--schema", schema, "--to", "jsonl", *options).stdout
    return [tuple(json.loads(line, parse_float=exact).values()) for line in lines.splitlines()]


def save(path, form, schema, names, rows, *options):
    lines = "".join(
        json.dumps(dict(zip(names, row, strict=True)), default=str) + "\n" for row in rows
    )
    query = f"SELECT * FROM '{write(path.parent.with_suffix('.jsonl'), lines)}'"
    path.parent.mkdir()
    udfc("run", query, "--schema", schema, "--to", form, "-o", path, *options)


class HiveFileCases:
    def both_ways(self, engine, folder, columns, layout="", options=()):
        schema, rows = schema_of(columns), rows_of(columns)
        engine.table("t", schema, rows)
        for name in ("theirs", "ours"):
            engine.run(f"DROP TABLE IF EXISTS {name}")
            engine.run(f"CREATE EXTERNAL TABLE {name} ({schema}) {layout.format(folder / name)}")
        engine.run("INSERT INTO theirs SELECT * FROM t")
        assert read(folder / "theirs", "hive", schema, *options) == rows
        (folder / "ours").rmdir()
        save(folder / "ours/rows", "hive", schema, columns, rows, *options)
        assert engine.run("SELECT * FROM ours") == rows

    def test_text_tables(self, engine, tmp_path):
        self.both_ways(engine, tmp_path, HIVE_COLUMNS, "LOCATION '{}'")

    def test_text_tables_with_escapes(self, engine, tmp_path):
        texts = ["p\nq", None, "", "NULL", "\\N", "a\x01b\x02c\r\\"]
        columns = {
            "words": ("string", None, texts),
            "texts": ("array<string>", None, [[text, "z"] for text in texts]),
        }
        layout = (
            r"ROW FORMAT DELIMITED FIELDS TERMINATED BY '\001' ESCAPED BY '\\' LOCATION '{}' "
            "TBLPROPERTIES ('serialization.escape.crlf' = 'true')"
        )
        self.both_ways(engine, tmp_path, columns, layout, ["--escape", "\\"])

    def test_a_compressed_and_partitioned_table(self, engine, tmp_path):
        rows = [(1, "a/b c=é"), (2, None)]
        engine.table("t", "n int, p string", rows)
        engine.run(
            f"CREATE EXTERNAL TABLE parts (n int) PARTITIONED BY (p string) LOCATION '{tmp_path}'"
        )
        engine.run("SET hive.exec.dynamic.partition.mode=nonstrict")
        with engine.setting("hive.exec.compress.output", True):
            engine.run("INSERT INTO parts PARTITION (p) SELECT * FROM t")
        assert len(list(tmp_path.glob("*/*.deflate"))) == 2
        assert sorted(read(tmp_path, "hive", "n int")) == rows
