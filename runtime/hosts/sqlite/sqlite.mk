# The adapter is compiled by `udfc build`; only the linter needs SQLite's headers here.
LINT_PACKAGES += libsqlite3-dev
