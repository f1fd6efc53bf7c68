# Random specs, checked against a model of the language.
TESTS += $(if $(filter 0,$(WITH_TCC)),,test-random)
test-random: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/random

FUNCTIONS ?= 20000
random: $(UDFC_PROGRAM) clang-udfc ## Run FUNCTIONS random functions on every tier
	@python3 tests/random/campaign.py --functions $(FUNCTIONS) --rewrites tcc unoptimised emitted gcc clang

.PHONY: random
