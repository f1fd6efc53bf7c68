# The Python package, beside the libraries and the engines that it serves.
PIP_VERSIONS += ipykernel==7.4.0 pyspark==4.3.0
PYTHON_PEERS := pyarrow polars pandas duckdb ipykernel
DOWNLOADS += $(call pip,ipykernel mypy)
HOST_TESTS += test-python test-wheel
BENCHMARKS += bench-python

test-python: $(PYTHON_PACKAGE) $(call pip,pytest $(PYTHON_PEERS))
	@$(WITH_PACKAGE) $(PYTEST) tests/python -k 'not spark and not wheel'

test-wheel: wheel-alone $(call pip,pytest)
	@UDFC_DIST=$(BUILD)/dist $(PYTEST) tests/python/test_wheel.py -k 'not clone'

test-python-long: $(PYTHON_PACKAGE) $(call pip,pytest pyspark $(PYTHON_PEERS)) ## Test the Python package on Spark, and pip from a git URL
	@$(MAKE) jvm $(PYTHON_PACKAGE)
	@$(WITH_PACKAGE) $(PYTEST) tests/python -k 'spark or clone'

bench-python: $(PYTHON_PACKAGE) $(call pip,numba pyarrow polars pandas) ## Time the Python package beside Numba, pandas and Polars
	@$(WITH_PACKAGE):tests $(PYTHON) -B tests/bench/python/bench_python.py

.PHONY: test-python-long
