# udfc writes the macros that go with the adapter's open signatures.
SOURCES += runtime/hosts/duckdb/udf_duckdb_open.c
