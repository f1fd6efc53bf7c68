# The extensions beside built-ins, hand-written C, and each engine's own language for functions.
DATABASE_BENCHMARKS := bench-sqlite bench-duckdb bench-postgres
BENCHMARKS += $(DATABASE_BENCHMARKS)
BENCH_PACKAGES += sqlite3 libsqlite3-dev postgresql postgresql-server-dev-all
BENCH_DATA ?= $(BUILD)/bench
tidy/tests/bench/databases/%: TIDY_INCLUDES += -isystem $$(pg_config --includedir-server)

bench-sqlite: ## Time the SQLite extension against hand-written C
bench-duckdb: ## Time the DuckDB extension against built-ins and Python functions
bench-postgres: ## Time the PostgreSQL extension against hand-written C and PL/pgSQL
$(DATABASE_BENCHMARKS): bench-%: $(UDFC_PROGRAM) $(BENCH_DATA)/sales.csv $(call pip,duckdb numpy)
	@BENCH_DATA=$(BENCH_DATA) PYTHONPATH=tests $(PYTHON) -B tests/bench/databases/in_$*.py
