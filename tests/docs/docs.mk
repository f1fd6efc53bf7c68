# The examples in README.md and docs/.
TESTS += test-docs
test-docs: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/docs
