# The extensions, on Debian's SQLite and PostgreSQL and on two releases of DuckDB from PyPI.
HOST_PACKAGES += sqlite3 libsqlite3-dev postgresql postgresql-server-dev-all
HOST_TESTS += test-sqlite test-duckdb test-duckdb-1 test-postgres
PIP_VERSIONS += duckdb==2.0.1
DUCKDB_1 := $(VENV)/duckdb-1.5.6
DOWNLOADS += $(call pip,duckdb) $(DUCKDB_1)

$(DUCKDB_1): | $(PYTHON)
	$(PYTHON) -m pip install -q --disable-pip-version-check --target $@ $(subst -,==,$(@F))

test_engine = PATH=$(abspath $(VENV))/bin:$$PATH ENGINE=$1 $(PYTEST) \
  $(addprefix tests/hosts/databases/test_,queries.py commands.py $1.py)

test-sqlite test-duckdb test-postgres: test-%: $(UDFC_PROGRAM) $(call pip,pytest duckdb)
	@$(call test_engine,$*)

test-duckdb-1: $(UDFC_PROGRAM) $(call pip,pytest) | $(DUCKDB_1)
	@PYTHONPATH=$(abspath $(DUCKDB_1)) $(call test_engine,duckdb)
