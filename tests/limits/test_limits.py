"""A spec within the compiler's limits compiles, and one past them is refused by name, quickly."""

import resource
import subprocess
from pathlib import Path

import pytest
from harness import UDFC, udfc, write
from shapes import DEEP, LONG, function, lines, listing, nested

# A sanitizer reserves far more addresses than any useful cap.
IS_SANITIZED = b"__asan_init" in Path(UDFC).read_bytes()


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60) if IS_SANITIZED else (20, 20))
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


@pytest.fixture
def emit(tmp_path):
    def errors_of(text):
        spec = write(tmp_path / "spec.udf", text)
        command = [UDFC, "emit", "-q", spec, "-o", tmp_path / "out"]
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
        assert done.returncode == bool(done.stderr), done.stderr
        return done.stderr

    return errors_of


def wide_locals(count):
    return f"type wide = struct<{listing(100, 'a#: string')}>;" + (
        f"udf f(w: wide) -> wide {{ {lines(count, 'var v# = w; v#.a0 ||= v#.a1;')} return w; }}"
    )


# A spec as a function of its size, a size that is allowed, one that is not, and the limit's name.
LIMITS = [
    (lambda n: " " * n + function(""), 15 << 20, 16 << 20, "limit of 16 MB"),
    (lambda n: function(nested(n, "if x > # {", "", "}")), 99, 100, "100 levels of nesting"),
    (lambda n: function(f"let v = {listing(n, 'x', ' + ')};"), 999, 1002, "1000 levels in an"),
    (lambda n: function(f"let v = {'not ' * n} true;"), 900, 100_000, "1000 levels in an"),
    (
        lambda n: function(f"let v = {nested(n, 'array(', 'x', ')')};"),
        31,
        33,
        "32 levels in a type",
    ),
    (DEEP["aliases"], 8, 40, "65536 bytes for a type"),
    (DEEP["constants"], 90, 110, "100 definitions"),
    (DEEP["packs"], 10, 40, "10000 arguments"),
    (DEEP["table functions"], 8, 40, "64 KB of stack"),
    (wide_locals, 25, 30, "64 KB of stack"),
    (LONG["narrowings"], 4900, 5100, "5000 values known not to be null"),
    (LONG["functions"], 5000, 20_001, "20000 functions"),
    (
        lambda n: (
            f"fn g<T>(x: T) -> int = {'g(array(x))' if n else 0};" + function("let v = g(x);")
        ),
        *(0, 1, "32 levels in a type"),
    ),
    *[
        (DEEP[shape], 8, 40, "1000000 expressions")
        for shape in ["loops that forget", "folds", "defaults", "unrolled loops"]
    ],
]


@pytest.mark.parametrize(("spec", "allowed", "refused", "limit"), LIMITS)
def test_both_sides_of_a_limit(emit, spec, allowed, refused, limit):
    assert emit(spec(allowed)) == ""
    assert limit in emit(spec(refused))


@pytest.mark.parametrize("shape", sorted(LONG.keys() - {"mistakes"}))
def test_a_long_spec_compiles(emit, shape):
    assert emit(LONG[shape](2000)) == ""


@pytest.mark.parametrize("shape", ["lambdas", "betweens", "nullifs", "calls", "choices", "indexes"])
def test_nesting_does_not_double_the_work(emit, shape):
    assert emit(DEEP[shape](45)) == ""


def test_a_spec_that_is_all_mistakes(emit):
    assert "only the first 20 errors are shown" in emit(LONG["mistakes"](100_000))


@pytest.mark.parametrize(
    ("subquery", "allowed", "refused", "limit"),
    [
        ("(select distinct x from {} where x > 0 limit 9) t", 30, 99, "200 clauses"),
        ("{} lateral view outer explode(array(1)) v as y", 4, 9, "8 OUTER views"),
    ],
)
def test_the_limits_of_a_query(subquery, allowed, refused, limit):
    def query(count):
        source = "values (1) as t(x)"
        for _ in range(count):
            source = subquery.format(source)
        return f"select x from {source}"

    assert udfc("run", query(allowed)).stdout == "x\n1\n"
    assert limit in udfc("run", query(refused), status=1).stderr


def test_a_call_with_more_arguments_than_libtcc_can_pass():
    query = f"select length(concat_ws('', {listing(300, 's')})) as n from values ('a') as t(s)"
    assert udfc("run", query).stdout == "n\n300\n"


@pytest.mark.parametrize(
    ("expression", "limit"),
    [
        ("repeat('a', 40) || '!' rlike '^(a+)+\\\\1$'", "backtracks too much"),
        ("repeat(repeat('x', 100000), 100000)", "the limit for one value is 4 GB"),
        ("'a' rlike repeat('(', 65) || repeat(')', 65)", "more than 64 deep"),
        ("get_json_object('[]', '$' || repeat('[0]', 65))", "more than 64 steps"),
    ],
)
def test_the_limits_of_a_call(expression, limit):
    assert limit in udfc("run", f"select {expression}", status=1).stderr


def test_a_long_chain_of_imports(tmp_path):
    for i in range(3000):
        write(tmp_path / f"s{i}.udf", f"import 's{i + 1}.udf';")
    write(tmp_path / "s3000.udf", function(""))
    assert udfc("run", tmp_path / "s0.udf", "select f(1, 'a', 2) as y").stdout == "y\na\n"


def test_a_query_has_more_stack_than_a_host_gives(tmp_path):
    query = f"select f(struct({listing(100, repr('x'))})).a0 as y"
    assert udfc("run", write(tmp_path / "f.udf", wide_locals(400)), query).stdout == "y\nx\n"
    refused = udfc("run", write(tmp_path / "f.udf", wide_locals(500)), query, status=1)
    assert "1024 KB of stack" in refused.stderr
