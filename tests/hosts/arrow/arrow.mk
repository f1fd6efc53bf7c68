# The Arrow target, called from pyarrow and Polars.
PIP_VERSIONS += pyarrow==27.0.0 polars==2.2.0
DOWNLOADS += $(call pip,pyarrow polars)
HOST_TESTS += test-arrow
test-arrow: $(UDFC_PROGRAM) $(call pip,pytest pyarrow polars)
	@$(PYTEST) tests/hosts/arrow
