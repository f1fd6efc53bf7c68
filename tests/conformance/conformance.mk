# Agreement with Spark. `make test` checks answers that it gave; `make fresh-answers` asks it anew.
CHECK_ANSWERS := python3 -B tests/conformance/check_answers.py
TESTS += test-answers-cc test-conformance $(if $(filter 0,$(WITH_TCC)),,test-answers-tcc)

test-answers-cc: $(UDFC_PROGRAM)
	@$(CHECK_ANSWERS) --jit cc tests/conformance/spark_answers.jsonl

# cc would take a minute over the drawn cases.
test-answers-tcc: $(UDFC_PROGRAM)
	@$(CHECK_ANSWERS) --jit tcc tests/conformance/spark_answers.jsonl
	@$(CHECK_ANSWERS) --jit tcc tests/conformance/drawn_answers.jsonl

test-conformance: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/conformance

SEED ?= 1
fresh-answers: $(UDFC_PROGRAM) $(call pip,pyspark) ## Compare with a local Spark on random cases (SEED=n)
	@$(INSTALL_PACKAGES) default-jre-headless
	@$(PYTHON) -B tests/conformance/compare_with_spark.py --seed $(SEED) --save $(BUILD)/answers.jsonl

.PHONY: fresh-answers
