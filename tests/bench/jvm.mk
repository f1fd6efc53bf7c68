# A jar's functions beside the Java that a user would write instead.
BENCHMARKS += bench-jvm
JVM_BENCH := $(BUILD)/jvm/bench

lint-java: $(JVM_BENCH)/Queries.class
$(JVM_BENCH)/Queries.class: $(wildcard tests/bench/jvm/*.java) $(BUILD)/jvm/spark.classpath
	@$(JDK)/bin/javac -Xlint:all,-path,-classfile -Werror -proc:none -d $(@D) \
	  -cp "$$(cat $(BUILD)/jvm/spark.classpath)" $(filter %.java,$^)

# The engines' own options suit short tests, so the optimising compiler and G1 are put back.
bench-jvm: $(UDFC_PROGRAM) $(JVM_BENCH)/Queries.class ## Time a jar's functions against Java's, by the call and in Spark
	@$(UDFC) build tests/bench/jvm/timed.udf --target jar -o $(JVM_BENCH)
	@cd $(JVM_BENCH) && for program in Calls Queries; do \
	  SPARK_LOCAL_IP=127.0.0.1 $(JDK)/bin/java @$(abspath $(JVM))/engines.options \
	    -XX:TieredStopAtLevel=4 -XX:-UseSerialGC -XX:+UseG1GC -Xms3g -Xmx3g \
	    -cp ".:timed.jar:$$(cat ../spark.classpath)" $$program 2> $$program.log \
	    || { tail -n 30 $$program.log; exit 1; }; \
	done
