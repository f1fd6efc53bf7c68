# Each function of spec/std beside DuckDB's. ONLY=REGEX keeps the calls that it matches.
BENCHMARKS += bench-library
bench-library: $(UDFC_PROGRAM) $(call pip,duckdb) ## Time each library function against DuckDB's
	@PYTHONPATH=tests $(PYTHON) -B tests/bench/library/functions.py $(BUILD)/bench '$(ONLY)'
