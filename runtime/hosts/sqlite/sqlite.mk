# The adapter is compiled by `udfc build`; only the linter needs SQLite's headers here.
LINT_PACKAGES += libsqlite3-dev
# udfc refuses the erased functions that this cannot bind.
SOURCES += runtime/hosts/sqlite/udf_sqlite_bind.c
