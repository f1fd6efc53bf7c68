# libudfc: the shared library, its header and its pkg-config file.
override CFLAGS += -fPIC -fno-semantic-interposition
SOURCES := $(filter-out compiler/library/shared_only.c,$(SOURCES)) \
  $(filter-out %/udf_arrow_library.c %/udf_arrow_stream.c,$(wildcard runtime/hosts/arrow/*.c))

SONAME := libudfc.so.0
SHARED_LIBRARY := $(BUILD)/lib/$(SONAME)
PUBLIC_HEADER := $(BUILD)/include/udfc.h

all: library
library: $(SHARED_LIBRARY) $(PUBLIC_HEADER) ## Build libudfc and its header, in build/lib and build/include

$(BUILD)/libtcc_shared.o: $(BUILD)/libtcc.o compiler/library/library.mk
	@objcopy $(addprefix --redefine-sym ,malloc=tcc_sure_malloc realloc=tcc_sure_realloc stdout=tcc_no_output stderr=tcc_no_errors \
	  environ=tcc_no_environment exit=tcc_no_exit) $< $@

$(SHARED_LIBRARY): $(BUILD)/compiler/library/shared_only.o $(LIBRARY) compiler/library/exports.map \
  $(if $(filter 0,$(WITH_TCC)),,$(BUILD)/libtcc_shared.o)
	@mkdir -p $(@D)
	@echo "ld $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ $(filter %.o,$^) \
	  $(patsubst %.c,$(BUILD)/%.o,$(filter compiler/library/%,$(SOURCES))) $(LIBRARY) \
	  -Wl,--undefined=runtime_symbols,--wrap=__assert_fail,-Bsymbolic,-z,nodelete,-soname,$(SONAME) \
	  -Wl,--version-script=compiler/library/exports.map,--as-needed $(LIBRARIES) -pthread -ldl -lm
	@ln -sf $(SONAME) $(@D)/libudfc.so

$(PUBLIC_HEADER): compiler/library/udfc.h runtime/hosts/arrow/udf_arrow_abi.h
	@mkdir -p $(@D)
	@sed -e '/^#include "arrow/{r $(word 2,$^)' -e 'd}' $< > $@

-include $(BUILD)/compiler/library/shared_only.d
.PHONY: library
