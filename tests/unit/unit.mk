# Each NAME_test.c is a cmocka program. The other .c files here are helpers that any of them may use.
UNIT_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_test.c,$(wildcard tests/unit/*.c)))

$(BUILD)/tests/unit/helpers.a: $(UNIT_HELPERS)
	@mkdir -p $(@D) && rm -f $@
	@$(AR) rcsT $@ $^

$(UNIT_PROGRAMS): %: %.o $(BUILD)/tests/unit/helpers.a $(LIBRARY)
	@$(LINK) -lcmocka

# `make unit-NAME` runs one program.
unit-%: $(BUILD)/tests/unit/%_test FORCE
	@$<

TESTS += test-unit
test-unit: $(patsubst $(BUILD)/tests/unit/%_test,unit-%,$(UNIT_PROGRAMS))

-include $(UNIT_PROGRAMS:=.d) $(UNIT_HELPERS:.o=.d)
