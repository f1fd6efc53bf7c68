# What goes wrong around sound code: memory, stack, hostile text, the C compiler, other threads.
FAULTS := $(BUILD)/tests/faults
TESTS += test-allocation test-stack test-edges test-faults

$(FAULTS)/unpooled.o: private CPPFLAGS += -DUDF_POOL_LIMIT=0
$(FAULTS)/unpooled.o: runtime/core/udf_memory.c $(BUILD)/flags.list
	@mkdir -p $(@D)
	@$(COMPILE)

$(FAULTS)/allocation_test: $(FAULTS)/allocation_test.o $(FAULTS)/unpooled.o $(LIBRARY)
$(FAULTS)/stack_test: $(FAULTS)/stack_test.o $(LIBRARY)
$(FAULTS)/edges_test: $(FAULTS)/edges_test.o $(BUILD)/tests/fuzz/fuzz.o $(LIBRARY)
$(addprefix $(FAULTS)/,allocation_test stack_test edges_test):
	@$(LINK) -Wl,--undefined=runtime_symbols -lcmocka

test-allocation: $(FAULTS)/allocation_test
	@python3 tests/random/programs.py 1 100 > $(FAULTS)/random.udf
	@$< $(FAULTS)/random.udf $(wildcard $(TESTED_SPECS:=/*.udf))

test-stack: $(FAULTS)/stack_test
	@$<

test-edges: $(FAULTS)/edges_test
	@python3 tests/faults/library_edges.py > $(FAULTS)/edges.udf
	@$< $(FAULTS)/edges.udf

test-faults: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/faults tests/limits

THREAD_SANITIZER := -O1 -g -fsanitize=thread
sanitize-threads: ## Run the tests of `udfc run` under ThreadSanitizer
	@TSAN_OPTIONS=exitcode=99:halt_on_error=1 UDFC_CFLAGS='$(THREAD_SANITIZER) -g0' \
	  $(MAKE) BUILD=$(BUILD)/threads CFLAGS='$(THREAD_SANITIZER)' unit-table test-threads

test-threads: $(UDFC_PROGRAM) $(call pip,pytest)
	@$(PYTEST) tests/faults/test_threads.py

.PHONY: sanitize-threads test-threads
-include $(wildcard $(FAULTS)/*.d)
