"""SQLite, on a table that is mapped into memory."""

import re

from comparing import COLUMNS, SPEC, compare_with_c, compile_rival, write_sales
from engines import open_engine

ROWS = 1_000_000


def main(engine):
    folder = engine.library.parent
    database = folder / "sales.db"
    compile_rival("sqlite_by_hand.c", folder / "by_hand.so")
    write_sales(folder / "sales.csv", ROWS)
    load = f"CREATE TABLE t ({COLUMNS});\n.import --csv {folder}/sales.csv t\n"
    engine.query(load + "UPDATE t SET quantity = NULL WHERE quantity = ''", database)

    def timed(queries):
        script = f".load {folder}/by_hand\nPRAGMA mmap_size = 1000000000;\n"
        script += "PRAGMA cache_size = -500000;\n.timer on\n" + ";\n".join(queries) + ";\n"
        found = re.findall(r"(.+)\nRun Time: real (\S+)", engine.query(script, database))
        return [(float(answer), float(seconds)) for answer, seconds in found]

    print(f"\nSQLite {engine.query('SELECT sqlite_version()')}, {ROWS:,} rows")
    compare_with_c(timed)


with open_engine("sqlite", SPEC) as opened:
    main(opened)
