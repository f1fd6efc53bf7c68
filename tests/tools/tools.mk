# The formatter, the language server's protocol, `udfc new` and --watch.
TESTS += test-tools
test-tools: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/tools
