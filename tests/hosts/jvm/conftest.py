from pathlib import Path

import pytest
from harness import run, write
from jvm_engine import build_jar, class_path

pytest.register_assert_rewrite("file_cases", "limit_cases", "sql_cases")

HERE = Path(__file__).parent


def pytest_configure(config):
    config.addinivalue_line("markers", "older: runs on a release before the engine's newest")
    config.addinivalue_line("markers", "between: nor is that release the oldest")
    config.addinivalue_line("markers", "quick: runs on the oldest release for every change")


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    return build_jar(HERE / "cases.udf", tmp_path_factory.mktemp("jar"))


@pytest.fixture(scope="session")
def second(tmp_path_factory):
    """Another jar, with its own copy of the adapters."""
    folder = tmp_path_factory.mktemp("second")
    spec = write(folder / "second.udf", "udf add_one(n: int) -> int = n + 1;")
    return build_jar(spec, folder, "--package", "com.example", "--prefix", "second_")


@pytest.fixture(scope="session")
def peers(tmp_path_factory):
    """A jar of functions written in Java."""
    folder = tmp_path_factory.mktemp("peers")
    jars = f"{class_path('spark3')}:{class_path('pig')}"
    options = ["--release", "8", "-proc:none", "-cp", jars, "-d", "classes"]
    run("javac", *options, *HERE.glob("peers/*.java"), cwd=folder)
    run("jar", "--create", "--file", "peers.jar", "-C", "classes", ".", cwd=folder)
    return folder / "peers.jar"
