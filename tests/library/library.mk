# libudfc, through its installed header and the shared library alone.
TESTS += test-library
LIBRARY_TEST := $(BUILD)/tests/library/library_test
TIDY_INCLUDES += -Icompiler/library

$(LIBRARY_TEST): tests/library/library_test.c $(SHARED_LIBRARY) $(PUBLIC_HEADER)
	@mkdir -p $(@D)
	@$(CC) $(DIALECT) $(WARNINGS) $(CFLAGS) -I$(BUILD)/include $< -o $@ \
	  -L$(BUILD)/lib -Wl,-rpath,$(abspath $(BUILD)/lib) -ludfc -lcmocka -pthread

# COMPILES=10000 is the long run of the test for leaks, to which malloc's own cache would look like one.
test-library: $(LIBRARY_TEST) $(call pip,pytest)
	@GLIBC_TUNABLES=glibc.malloc.tcache_count=0 $(LIBRARY_TEST) $(COMPILES)
	@$(PYTEST) tests/library
