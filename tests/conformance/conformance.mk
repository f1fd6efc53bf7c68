# Agreement with Spark. `make test` checks answers that it gave; `make fresh-answers` asks it anew.
CONFORMANCE := python3 -B tests/conformance/check_answers.py

TESTS += test-conformance
test-conformance: $(UDFC_PROGRAM)
	@$(CONFORMANCE) tests/conformance/spark_answers.jsonl --jit tcc
	@$(CONFORMANCE) tests/conformance/spark_answers.jsonl --jit cc

SEED ?= 1
fresh-answers: $(UDFC_PROGRAM) $(call pip,pyspark) ## Compare with a local Spark on random cases (SEED=n)
	@$(INSTALL_PACKAGES) default-jre-headless
	@$(PYTHON) -B tests/conformance/compare_with_spark.py --seed $(SEED) --save $(BUILD)/answers.jsonl

.PHONY: fresh-answers
