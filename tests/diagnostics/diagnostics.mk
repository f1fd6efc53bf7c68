# The compiler's error messages, against their stored text.
TESTS += test-diagnostics
test-diagnostics refresh-diagnostics: $(UDFC_PROGRAM) $(call pip,pytest)
test-diagnostics:
	@$(PYTEST) tests/diagnostics

refresh-diagnostics: ## Store what udfc now says about each case in tests/diagnostics
	@REFRESH=1 $(PYTEST) tests/diagnostics
.PHONY: refresh-diagnostics
