# Memory stays flat where it should, and a warm call allocates nothing.
TESTS += test-memory
test-memory: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/memory
