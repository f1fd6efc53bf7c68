# Emitted C beside hand-written C, and the Arrow target beside Numba.
BENCHMARKS += bench-c bench-numba
KERNELS := $(BUILD)/bench/kernels

$(KERNELS)/kernels.c: tests/bench/c/kernels.udf $(UDFC_PROGRAM)
	@rm -rf $(@D) && $(UDFC) emit --quiet $< -o $(@D)

tidy/tests/bench/c/bench_c.c: $(KERNELS)/kernels.c
tidy/tests/bench/c/bench_c.c: TIDY_INCLUDES += -isystem $(KERNELS)

# The flags are those of `udfc build`. Alignment keeps the code's placement out of the ratios.
bench-c: $(KERNELS)/kernels.c ## Time emitted C beside hand-written C
	@$(CC) -O3 -ffp-contract=off -DUDF_UNFUSED -fno-math-errno -fno-tree-slp-vectorize \
	  -falign-functions=64 -I$(KERNELS) tests/bench/c/*.c $(KERNELS)/*.c -lm -o $(KERNELS)/bench
	@$(KERNELS)/bench

bench-numba: $(UDFC_PROGRAM) $(call pip,numba pyarrow) ## Time the Arrow target beside Numba
	@$(UDFC) build tests/bench/c/kernels.udf --target arrow -o $(KERNELS)-arrow
	@PYTHONPATH=tests $(PYTHON) -B tests/bench/c/bench_numba.py $(KERNELS)-arrow
