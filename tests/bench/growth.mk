# How time grows with the work, and with the spec. OPTIONS=--help lists each one's options.
BENCHMARKS += bench-growth bench-large-specs
GROWTH = PYTHONPATH=tests/bench/bodies $(PYTHON) -B tests/bench/growth/$1.py --udfc $(UDFC) $(OPTIONS)

bench-growth: $(UDFC_PROGRAM) | $(PYTHON) ## Time loops that could be quadratic by accident
	@$(call GROWTH,loops) --work $(BUILD)/bench/growth

bench-large-specs: $(UDFC_PROGRAM) | $(PYTHON) ## Time compiling large tables and long functions
	@$(call GROWTH,large_specs)
