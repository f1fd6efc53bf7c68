# The adapter is compiled by `udfc build`; only the linter needs the server's headers here.
LINT_PACKAGES += postgresql-server-dev-all
tidy/runtime/hosts/postgres/%: TIDY_INCLUDES += -isystem $$(pg_config --includedir-server)
