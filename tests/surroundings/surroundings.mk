# Time zones, side files, and constants that are shared or cached.
TESTS += test-surroundings
test-surroundings: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/surroundings
