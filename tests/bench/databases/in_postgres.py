"""PostgreSQL, in one process and without its JIT."""

import re

from comparing import (
    COLUMNS,
    QUERIES,
    SPEC,
    best_times,
    compare_with_c,
    compile_rival,
    print_row,
    write_sales,
)
from engines import open_engine, pg_config

ROWS = 1_000_000
RIVALS = {
    "c_reverse_string(text)": "text",
    "c_strip_newline(text)": "text",
    "c_haversine(float8, float8, float8, float8)": "float8",
    "c_luhn_valid(text)": "boolean",
    "c_max_step(int, int)": "int",
    "c_revenue_step(float8, int, float8)": "float8",
}
MORE_RIVALS = """
CREATE AGGREGATE c_max_int(int) (STYPE = int, SFUNC = c_max_step);
CREATE AGGREGATE c_revenue(int, float8) (STYPE = float8, SFUNC = c_revenue_step, INITCOND = 0);
CREATE FUNCTION pl_luhn_valid(card text) RETURNS boolean IMMUTABLE STRICT LANGUAGE plpgsql AS $$
DECLARE total int := 0; doubled boolean := false; digit int;
BEGIN
  FOR i IN REVERSE length(card)..1 LOOP
    digit := ascii(substr(card, i, 1)) - 48;
    CONTINUE WHEN digit NOT BETWEEN 0 AND 9;
    total := total + CASE WHEN NOT doubled THEN digit WHEN digit > 4 THEN 2 * digit - 9
      ELSE 2 * digit END;
    doubled := NOT doubled;
  END LOOP;
  RETURN total % 10 = 0;
END $$;
"""
SETTINGS = "SET max_parallel_workers_per_gather = 0; SET jit = off; SET work_mem = '512MB';"


def main(engine):
    library, sales = engine.folder / "by_hand.so", engine.folder / "sales.csv"
    compile_rival("postgres_by_hand.c", library, f"-I{pg_config('--includedir-server')}")
    for call, result in RIVALS.items():
        engine.psql(
            f"CREATE FUNCTION {call} RETURNS {result} AS '{library}' LANGUAGE C STRICT IMMUTABLE"
        )
    write_sales(sales, ROWS)
    engine.psql(f"{MORE_RIVALS} CREATE UNLOGGED TABLE t ({COLUMNS}); COPY t FROM '{sales}' CSV")
    engine.psql("VACUUM FREEZE ANALYZE t")

    def timed(queries):
        output = engine.psql(f"{SETTINGS}\n\\timing on\n" + ";\n".join(queries))
        found = re.findall(r"(.+)\nTime: (\S+) ms", output)
        return [(float(answer), float(time) / 1000) for answer, time in found]

    print(f"\nPostgreSQL {engine.psql('SHOW server_version').split()[0]}, {ROWS:,} rows")
    compare_with_c(timed)
    ours, theirs = best_times(timed, *(QUERIES["loop"].format(p) for p in ("", "pl_")), rounds=2)
    print_row("", "udfc, ms", "PL/pgSQL, ms", "times faster")
    print_row("loop", f"{ours * 1000:.1f}", f"{theirs * 1000:.1f}", f"{theirs / ours:.0f}")


with open_engine("postgres", SPEC) as opened:
    main(opened)
