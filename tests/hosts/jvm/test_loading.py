"""Loading the native library on awkward nodes. Pig stands for all, since it starts soonest."""

import pytest
from jvm_engine import Engine, java_for
from sql_cases import fails

ADD_ONE = "r = FOREACH t GENERATE add_one(n); DUMP r;"


def start(cases, folder, *options, **settings):
    pig = Engine("pig", folder, *options, **settings)
    pig.source(f"{cases}.pig")
    pig.table("t", "n:int", [[1]])
    return pig


@pytest.fixture
def with_noexec(tmp_path):
    """A command for Java in which the folder `noexec` is mounted so, for that process alone."""
    (tmp_path / "noexec").mkdir()
    script = 'mount -t tmpfs -o noexec tmpfs noexec && exec "$@"'
    return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", *java_for("pig")]


def test_the_working_folder_serves_if_the_temporary_one_is_noexec(cases, tmp_path, with_noexec):
    with start(cases, tmp_path, f"-Djava.io.tmpdir={tmp_path}/noexec", java=with_noexec) as pig:
        assert pig.value(ADD_ONE) == 2
        assert not list(tmp_path.glob("*.so"))


def test_a_folder_that_will_not_do_is_named(cases, tmp_path, with_noexec):
    with start(cases, tmp_path, "-Dudfc.tmpdir=noexec", java=with_noexec) as pig:
        for _ in range(2):
            with fails("-Dudfc.tmpdir=FOLDER.\n  in noexec: java.lang.UnsatisfiedLinkError"):
                pig.run(ADD_ONE)


def test_another_processor_is_named(cases, tmp_path):
    with start(cases, tmp_path, "-Dos.arch=riscv64") as pig, fails("build it with --arch riscv64"):
        pig.run(ADD_ONE)
