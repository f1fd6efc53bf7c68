# Agreement with Spark. `make test` checks answers that it gave; `make fresh-answers` asks it anew.
ANSWER_TESTS := test-answers-cc $(if $(filter 0,$(WITH_TCC)),,test-answers-tcc)
TESTS += $(ANSWER_TESTS) test-conformance

$(ANSWER_TESTS): test-answers-%: $(UDFC_PROGRAM)
	@python3 -B tests/conformance/check_answers.py --jit $* tests/conformance/spark_answers.jsonl

test-conformance: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/conformance

SEED ?= 1
fresh-answers: $(UDFC_PROGRAM) $(call pip,pyspark) ## Compare with a local Spark on random cases (SEED=n)
	@$(INSTALL_PACKAGES) default-jre-headless
	@$(PYTHON) -B tests/conformance/compare_with_spark.py --seed $(SEED) --save $(BUILD)/answers.jsonl

.PHONY: fresh-answers
