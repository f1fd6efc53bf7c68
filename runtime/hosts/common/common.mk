# udfc reasons about signatures, and works out expected answers, with the adapters' own code.
SOURCES += runtime/hosts/common/udf_call.c
INCLUDES += -Iruntime/hosts/common
