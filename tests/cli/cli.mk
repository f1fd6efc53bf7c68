# The commands, as a user meets them.
TESTS += test-cli
test-cli: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/cli
