"""--watch runs again after each way that a spec can change."""

import subprocess
from contextlib import contextmanager

from harness import UDFC, udfc, write


@contextmanager
def watching(*arguments, cwd):
    """Gives a function that waits for the next run to end, and returns what it printed."""
    with subprocess.Popen(
        ["timeout", "60", UDFC, *arguments, "--watch"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=cwd,
    ) as process:

        def next_run():
            printed = ""
            while "waiting for a change" not in (line := process.stdout.readline()):
                assert line, printed
                printed += line
            return printed

        try:
            yield next_run
        finally:
            process.terminate()


def save(path, text):
    """By renaming, as most editors do."""
    write(path.with_suffix(".draft"), text).replace(path)


def test_run_outlives_a_mistake_and_a_missing_spec(tmp_path):
    spec = write(tmp_path / "t.udf", "udf f(n: int) -> int = n + 1;")
    write(tmp_path / "t.csv", "n\n10\n")
    with watching("run", "t.udf", "SELECT f(n) AS m FROM 't.csv'", cwd=tmp_path) as next_run:
        assert next_run() == "m\n11\n"
        save(spec, "udf f(n: int) -> int = n +;")
        assert "t.udf:1:27: error" in next_run()
        spec.unlink()
        assert "cannot read t.udf" in next_run()
        save(spec, "udf f(n: int) -> int = n * 3;")
        assert next_run() == "m\n30\n"


def test_test_follows_an_embedded_file(tmp_path):
    write(tmp_path / "t.udf", "const word = embed('word.txt');\ntest 'w' { assert word = 'b'; }")
    word = write(tmp_path / "word.txt", "a")
    with watching("test", ".", cwd=tmp_path) as next_run:
        assert "0 passed, 1 failed" in next_run()
        save(word, "b")
        assert "1 passed, 0 failed" in next_run()


def test_an_import_that_is_written_later_is_noticed(tmp_path):
    write(tmp_path / "t.udf", "import 'later.udf';\ntest 'n' { assert n = 1; }")
    with watching("test", "t.udf", cwd=tmp_path) as next_run:
        assert "cannot read later.udf" in next_run()
        save(tmp_path / "later.udf", "const n = 1;")
        assert "1 passed, 0 failed" in next_run()


def test_there_must_be_a_spec():
    assert "--watch needs a spec" in udfc("run", "SELECT 1", "--watch", status=2).stderr
