# A user-agent parser with the device patterns of ua-parser, beside the same loop on Python's `re`.
BENCHMARKS += bench-patterns
PIP_VERSIONS += ua-parser==1.0.2 ua-parser-builtins==202610
bench-patterns: $(UDFC_PROGRAM) $(call pip,ua-parser-builtins ua-parser) ## Time 633 patterns against Python's re
	@PYTHONPATH=tests $(PYTHON) -B tests/bench/patterns/user_agents.py $(BUILD)/bench/patterns
