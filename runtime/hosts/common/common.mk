# udfc reasons about signatures, and works out expected answers, with the adapters' own code.
SOURCES += runtime/hosts/common/udf_call.c runtime/hosts/common/udf_constant.c
INCLUDES += -Iruntime/hosts/common
