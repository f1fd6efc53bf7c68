# Each of the optimiser's rules fires where tests/language/rewrites.udf says that it should.
TESTS += test-optimise
test-optimise: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/optimise
