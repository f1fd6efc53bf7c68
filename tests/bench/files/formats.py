"""Times each format: a query that reads two columns of the sales, and one that writes them all."""

import measuring
from measuring import SCRATCH, print_row, run_udfc
from sales import NAMES, SALES

QUERY = "SELECT category, max(quantity) FROM t GROUP BY 1"
SCHEMA = ", ".join(f"{name} {kind}" for name, kind in SALES.columns.items())
# Neither Hive's default table nor PigStorage can hold a line feed.
COPY = f"SELECT {', '.join(NAMES[:-1])}, replace(note, chr(10), '') AS note FROM t"
SIZES = {"1 MB": 6_500, "500 MB": 3_000_000}

# A file's ending, and the options with which DuckDB reads and writes such a file.
FORMATS = {
    "csv": "header true",
    "tsv": "header true, delim '\t'",
    "hive": r"header false, delim e'\x01', nullstr '\N', quote ''",
    "pig": "header false, delim '\t', quote ''",
    "jsonl": None,
    "csv.gz": "header true",
    "csv.zst": "header true",
}


def duckdb_reader(path, options):
    if not options:
        return f"read_ndjson('{path}', columns = {SALES.columns})"
    named = ", ".join(option.replace(" ", " = ", 1) for option in options.split(", "))
    return f"read_csv('{path}', {named}, columns = {SALES.columns})"


def measure(ending, size, source):
    options = FORMATS[ending]
    path, ours, theirs = SCRATCH / f"t.{ending}", SCRATCH / "udfc.csv", SCRATCH / "duckdb.csv"
    repeats = 1 if size == "500 MB" else 5
    duckdb_source = measuring.Table(source, SALES.columns).for_duckdb()
    duckdb_write = measuring.time_duckdb(
        COPY.replace("FROM t", f"FROM {duckdb_source}"),
        path,
        f"FORMAT csv, {options}" if options else "FORMAT json",
        repeats,
    )
    write = measuring.time_udfc(COPY, "-i", source, output=path, repeats=repeats)

    schema = ["--schema", SCHEMA] if options and "header false" in options else []
    read = measuring.time_udfc(QUERY, "-i", path, *schema, output=ours)
    query = QUERY.replace("FROM t", f"FROM {duckdb_reader(path, options)}")
    duckdb_read = measuring.time_duckdb(query, theirs, repeats=repeats + 1)
    measuring.check_answers(ours, theirs, ordered=False)
    path.unlink()

    cells = []
    for mine, peer in ((read, duckdb_read), (write, duckdb_write)):
        cells += [f"{1000 * mine:.1f}", f"{1000 * peer:.1f}", f"{peer / mine:.1f}x"]
    print_row(f"{ending}, {size}", *cells)


def measure_lines(size, source):
    ours, theirs = SCRATCH / "udfc.csv", SCRATCH / "duckdb.csv"
    query = "SELECT count(*) FROM {} WHERE line LIKE '%urgent|gift%'"
    lines = rf"read_csv('{source}', delim = e'\x01', quote = '', columns = {{'line': 'string'}})"
    read = measuring.time_udfc(query.format("t"), "-i", source, "--from", "lines", output=ours)
    peer = measuring.time_duckdb(query.format(lines), theirs)
    measuring.check_answers(ours, theirs, ordered=True)
    print_row(f"lines, {size}", f"{1000 * read:.1f}", f"{1000 * peer:.1f}", f"{peer / read:.1f}x")


def main():
    measuring.start("Formats: milliseconds, with sizes as csv")
    print_row("", "udfc reads", "DuckDB", "ratio", "writes", "DuckDB", "ratio")
    for size, rows in SIZES.items():
        source = SCRATCH / "source.csv"
        run_udfc(f"SELECT * FROM t LIMIT {rows}", "-i", SALES.path, "-o", source)
        for ending in FORMATS:
            if measuring.wanted(f"{ending}, {size}"):
                measure(ending, size, source)
        if measuring.wanted(f"lines, {size}"):
            measure_lines(size, source)


if __name__ == "__main__":
    main()
