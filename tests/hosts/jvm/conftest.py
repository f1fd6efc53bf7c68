from pathlib import Path

import pytest
from harness import write
from jvm_engine import build_jar

pytest.register_assert_rewrite("file_cases", "sql_cases")


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    return build_jar(Path(__file__).parent / "cases.udf", tmp_path_factory.mktemp("jar"))


@pytest.fixture(scope="session")
def second(tmp_path_factory):
    """Another jar, with its own copy of the adapters."""
    folder = tmp_path_factory.mktemp("second")
    spec = write(folder / "second.udf", "udf add_one(n: int) -> int = n + 1;")
    return build_jar(spec, folder, "--package", "com.example", "--prefix", "second_")
