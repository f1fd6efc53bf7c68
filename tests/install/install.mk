# Builds udfc afresh from the last commit, so it is a step of its own in .ci/run.
test-install: $(call pip,pytest) ## Install from a clone and from a package, and try both
	@$(INSTALL_PACKAGES) git groff-base
	@$(PYTEST) tests/install
.PHONY: test-install
