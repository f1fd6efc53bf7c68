# The jar target, on real Hive, Pig and Spark. One engine runs at a time.
HOST_TESTS += test-jvm
class_paths = $(patsubst %,$(BUILD)/jvm/%.classpath,$1)

test-jvm: $(UDFC_PROGRAM) $(call class_paths,hive pig spark) $(call pip,pytest) ## Test jars on Hive 4, Pig and Spark 4
	@$(PYTEST) tests/hosts/jvm -k 'not Spark3' --ignore tests/hosts/jvm/test_long.py

$(BUILD)/jvm/old:
	micromamba create --quiet --yes --prefix $(abspath $@) --channel conda-forge \
	  openjdk=8 sysroot_linux-64=2.17

test-jvm-long: $(UDFC_PROGRAM) $(call class_paths,hive pig spark spark3) $(BUILD)/jvm/old $(call pip,pytest) ## Test them on Spark 3.5, Java 8 and glibc 2.17, and with every example
	@$(PYTEST) tests/hosts/jvm -k 'Spark3 or test_long'

.PHONY: test-jvm-long
