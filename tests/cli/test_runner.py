"""`udfc test`: what it reports, and how it links, stops and watches."""

import signal
import subprocess

import pytest
from harness import UDFC, run, udfc, write


def failure_of(tmp_path, body):
    write(tmp_path / "t.udf", f"test 'one' {{\n{body}\n}}\n")
    lines = udfc("test", "t.udf", status=1, cwd=tmp_path).stdout.splitlines()
    assert lines[0] == "FAILED t.udf:1: one"
    assert lines[1].startswith("  t.udf:2: ")
    assert lines[-1] == "0 passed, 1 failed"
    return "\n".join(lines[1:-1])


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (r"assert 'it\'s\n' = 'b';", r" left: 'it\'s\n'" + "\n  right: 'b'"),
        ("assert array(1, null) = array(2);", "left: array(1, null)"),
        ("assert x'00ff' = x'';", "left: x'00ff'"),
        ("assert date '2024-01-31' = date '2024-02-01';", "left: date '2024-01-31'"),
        ("assert repeat('é', 5000) = '';", "éé...'"),
        ("assert_fails(1 + 1, 'overflow');", "expected an error with 'overflow', but none came"),
        ("assert_fails(1 div 0, 'overflow');", "but got: division by zero"),
        ("select 1, 'a' expect (1, 'b');", "expected: (1, 'b')\n       got: (1, 'a')"),
        ("select 1 expect none;", "expected: none"),
        ("select 1 div 0 expect (1);", "division by zero"),
        ("select map('a', struct(1, 2)) expect (map());", "got: (map('a', struct(1, 2)))"),
        ("select 1 / 3 expect (0.33333334);", "got: (0.3333333333333333)"),
        ("select 0.0D expect (1e-12);", "got: (0.0)"),
        (
            "select explode(sequence(1, 30)) expect "
            + ", ".join(f"({0 if n == 20 else n})" for n in range(1, 31))
            + ";",
            "the first difference is in row 20\n  expected: ..., (19), (0), (21)",
        ),
    ],
)
def test_a_failure_shows_the_values(tmp_path, body, shown):
    assert shown in failure_of(tmp_path, body)


def test_expect_compares_doubles_to_nine_digits_at_any_depth(tmp_path):
    spec = """test 'close' {
        select 1 / 3, sqrt(2), 1e20 / 3 expect (0.333333333, 1.41421356, 3.33333333e19);
        select 0.1D + 0.2D - 0.3D expect (0);
        select map('a', array(2 / 3), 'b', array(1.0D))
            expect (map('b', array(1.0), 'a', array(0.666666667)));
    }"""
    udfc("test", write(tmp_path / "t.udf", spec))


def test_counts_filters_and_specs_that_do_not_compile(tmp_path):
    write(tmp_path / "a.udf", "test 'First' { assert false; }\ntest 'second' { assert true; }")
    write(tmp_path / "b.udf", "test 'third' { assert nothing; }")
    done = udfc("test", ".", status=1, cwd=tmp_path)
    assert done.stdout.endswith("\n1 passed, 2 failed\n")
    assert "nothing" in done.stderr
    done = udfc("test", "a.udf", "-v", "-k", "SEC", cwd=tmp_path)
    assert done.stdout == "ok a.udf:2: second\n1 passed, 0 failed\n"
    assert "no test has `x`" in udfc("test", "a.udf", "-kx", status=1, cwd=tmp_path).stderr


def test_the_tests_of_imports_run_once_each(tmp_path):
    write(tmp_path / "a.udf", "import 'lib/z.udf'; import 'b.udf'; test 'a' { assert true; }")
    write(tmp_path / "b.udf", "import 'lib/../lib/z.udf';")
    write(tmp_path / "lib/z.udf", "test 'z' { assert false; } test 'z' { assert true; }")
    for specs in ["a.udf"], ["."], ["lib", "b.udf", "a.udf", "a.udf"]:
        done = udfc("test", *specs, status=1, cwd=tmp_path)
        assert done.stdout.endswith("\n2 passed, 1 failed\n")


def test_finding_no_test_is_an_error(tmp_path):
    spec = """udaf rows() -> bigint {
        state n = 0; iterate { n += 1; } merge(o) { n += o.n; } terminate { return n; }
    }"""
    assert "there are no tests" in udfc("test", write(tmp_path / "t.udf", spec), status=1).stderr


EXTERN_SPEC = """
extern udf twice(n: bigint) -> bigint = 'user_twice';
test 'twice' { assert twice(21) = 42; }
"""


@pytest.mark.parametrize("tier", ["auto", "cc"])
@pytest.mark.parametrize("link", ["twice.c", "twice.o", "libtwice.a", "libtwice.so"])
def test_link_takes_sources_objects_and_libraries(tmp_path, link, tier):
    write(tmp_path / "t.udf", EXTERN_SPEC)
    write(tmp_path / "twice.c", "long user_twice(long n) { return 2 * n; }")
    run("cc", "-c", "-fPIC", "twice.c", cwd=tmp_path)
    run("ar", "rcs", "libtwice.a", "twice.o", cwd=tmp_path)
    run("cc", "-shared", "-Wl,-soname,libtwice.so", "twice.o", "-o", "libtwice.so", cwd=tmp_path)
    udfc("test", "t.udf", "--link", link, "--jit", tier, cwd=tmp_path)
    assert (
        udfc("run", "t.udf", "SELECT twice(4) n", "--link", link, cwd=tmp_path).stdout == "n\n8\n"
    )


@pytest.mark.parametrize("command", ["test", "build --target arrow -o out"])
def test_a_missing_extern_is_named(tmp_path, command):
    write(tmp_path / "t.udf", EXTERN_SPEC)
    said = udfc(*command.split(), "t.udf", status=1, cwd=tmp_path).stderr
    assert "`user_twice`; name its source or library with --link" in said
    assert not (tmp_path / "out").exists()


def test_a_test_that_leaks_fails(tmp_path):
    spec = "extern fn leak() -> int = 'leak' checked;\ntest 'leaks' { assert leak() = 1; }"
    source = """
        #include "udf_memory.h"
        void *forgotten;
        udf_status leak(udf_context *cx, int32_t *result) {
          forgotten = udf_allocate(cx, 64);
          *result = 1;
          return UDF_OK;
        }"""
    files = write(tmp_path / "t.udf", spec), "--link", write(tmp_path / "leak.c", source)
    done = udfc("test", *files, status=1, env={"LSAN_OPTIONS": "detect_leaks=0"})
    assert "64 bytes were never freed" in done.stdout


def test_recursion_may_use_the_main_threads_stack(tmp_path):
    spec = """fn depth(n: bigint) -> bigint = if(n = 0, 0, 1 + depth(n - 1));
        test 'deep' { assert depth(5000) = 5000; assert_fails(depth(-1), 'too deep'); }"""
    udfc("test", write(tmp_path / "t.udf", spec))


def start(*arguments):
    return subprocess.Popen(
        [UDFC, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def read_until(process, wanted):
    assert any(wanted in line for line in process.stdout)


ENDLESS = "test 'endless' {\n  print('begun');\n  while true {}\n}"


def test_ctrl_c_names_the_test_that_was_running(tmp_path):
    with start("test", write(tmp_path / "t.udf", ENDLESS)) as process:
        read_until(process, "begun")
        process.send_signal(signal.SIGINT)
        assert "t.udf:3: cancelled" in process.stdout.read()
    assert process.returncode == -signal.SIGINT


def test_watch_follows_imports_and_abandons_an_endless_run(tmp_path):
    spec = write(tmp_path / "t.udf", ENDLESS)
    imported = write(tmp_path / "n.udf", "const n = 1;")
    with start("test", "--watch", spec) as process:
        try:
            read_until(process, "begun")
            write(spec, "import 'n.udf';\ntest 'n' { assert n = 22; }")
            read_until(process, "0 passed, 1 failed")
            write(imported, "const n = 22;")
            read_until(process, "1 passed, 0 failed")
        finally:
            process.terminate()
