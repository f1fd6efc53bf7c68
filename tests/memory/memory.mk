# Memory stays flat where it should, and a warm call allocates nothing.
TESTS += $(if $(filter 0,$(WITH_TCC)),,test-memory)
test-memory: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/memory
