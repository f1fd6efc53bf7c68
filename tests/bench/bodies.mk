# Functions as people write them, beside plain C and plain Java. See bodies/README.md for OPTIONS.
BENCHMARKS += bench-bodies
BENCH_PACKAGES += default-jdk-headless

# The plain C is compiled with prototypes that the benchmark generates.
tidy/tests/bench/bodies/%: TIDY_INCLUDES += -Itests/bench/bodies -Wno-missing-prototypes

bench-bodies: $(UDFC_PROGRAM) | $(PYTHON) ## Time naturally written functions beside plain C and Java
	@$(PYTHON) -B tests/bench/bodies/race.py --udfc $(UDFC) --work $(BUILD)/bench/bodies $(OPTIONS)
