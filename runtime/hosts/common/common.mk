# udfc reasons about signatures, and works out expected answers, with the adapters' own code.
SOURCES += $(filter-out %/udf_rebuilt.c,$(wildcard runtime/hosts/common/*.c))
INCLUDES += -Iruntime/hosts/common
