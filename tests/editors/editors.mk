# The files under docs/editors, in Neovim and in a TextMate engine.
HOST_PACKAGES += neovim
PIP_VERSIONS += pynvim==0.5.2 babi==1.7.0
HOST_TESTS += test-editors
test-editors: $(UDFC_PROGRAM) $(call pip,pytest pynvim babi)
	@$(PYTEST) tests/editors
