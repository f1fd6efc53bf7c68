"""`udfc build` and `udfc test --on`, for any of the engines."""

import re

import pytest
from engines import open_engine
from harness import EXAMPLES, UDFC, run, udfc, write

TOTAL = "udf running(x: int) -> bigint { state sum = 0; sum += x; return sum; }\n"
PLAIN = "udf plus_one(x: int) -> int = x + 1;\n"


def replayed(done, target):
    return set(re.findall(rf"^ok .*: on {target}: (?:ordered )?\w+ (\w+)", done.stdout, re.M))


# The engines promise no order of calls, which is what sessionize.udf and rows.udf need.
# test_any_type.py has what they can do of rows.udf and collections.udf.
@pytest.mark.parametrize(
    "example",
    sorted({p.stem for p in EXAMPLES.glob("*.udf")} - {"sessionize", "collections", "rows"}),
)
def test_example(target, example):
    spec = EXAMPLES / f"{example}.udf"
    prefix = ["--prefix", "my_"] if example == "argmax" else []  # DuckDB has its own.
    done = udfc("test", spec, "--on", target, "-v", *prefix)
    functions = re.findall(r"^(?:ordered )?ud[at]?f (\w+)", spec.read_text(), re.M)
    assert replayed(done, target) == set(functions)


def test_values_of_every_type(target, cases):
    done = udfc("test", cases, "--on", target, "-v")
    assert done.stdout.count(f"on {target}: udf same(") == 15
    assert {"same_keys", "count_given", "row_tally", "joined", "items"} <= replayed(done, target)
    assert re.search("endless.*not replayed: a call takes too many rows", done.stderr)


def test_an_engine_that_disagrees_fails(target, tmp_path):
    source = "#include <errno.h>\nextern char *program_invocation_short_name;\n"
    source += "int in_udfc(int n) { return n + (*program_invocation_short_name == 'u'); }\n"
    spec = "extern udf in_udfc(n: int) -> int = 'in_udfc';\ntest 't' { assert in_udfc(4) = 5; }"
    spec, source = write(tmp_path / "s.udf", spec), write(tmp_path / "s.c", source)
    done = udfc("test", spec, "--link", source, "--on", target, status=1)
    assert "given: (4)\n  expected: (5)\n       got: (4)\n1 passed, 1 failed" in done.stdout


def test_replaying_nothing_is_no_pass(target):
    done = udfc("test", EXAMPLES / "sessionize.udf", "--on", target, status=1)
    assert "not replayed: it keeps state between rows" in done.stderr
    assert "no call of an exported function was replayed" in done.stderr


def test_calls_that_are_left_out_are_named(target, tmp_path):
    spec = """
        udf same<T>(x: T) -> T = x;
        ordered udaf any_of<T>(x: T) -> T? {
            state kept: T? = null;
            iterate { kept = x; }
            merge(other) { iterate(other.kept); }
            terminate { return kept; }
        }
        export same<int>, any_of<int>;
        udf tally(rest: int...) -> bigint = size(rest);
        udf hidden(n: int) -> int = n;
        fn helper() -> int = hidden(1);
        test 't' {
            assert same(1) = 1 and same(array(1)) = array(1) and helper() = 1;
            select any_of(array(n)) from values (1) as t(n) expect (array(1));
            let nothing: int? = null;
            assert tally(1, nothing) is null;
        }"""
    done = udfc("test", write(tmp_path / "s.udf", spec), "--on", target)
    notes = re.findall(
        r"on \w+: (?:ordered )?uda?f (\w+)\((.*?)\).*: not replayed: (.*)", done.stderr
    )
    assert sorted(notes) == [
        ("any_of", "x: array<int>", "these types are not exported"),
        ("hidden", "n: int", "no test calls it directly"),
        ("same", "x: array<int>", "these types are not exported"),
        ("tally", "rest: int...", "a null is among its variadic arguments"),
    ]
    assert done.stdout.endswith(" passed, 0 failed\n")


def test_a_flood_of_calls_is_cut_short(target, tmp_path):
    flood = "test 't' { for i in 0..1000000 { assert plus_one(i) > i; } }"
    folder = tmp_path / 'it\'s a "folder"'
    done = udfc(
        "test",
        write(folder / "s.udf", PLAIN + flood),
        "--on",
        target,
        "-v",
        env={"PGHOST": str(tmp_path), "PGDATABASE": "elsewhere"},
    )
    assert "(1000 calls)" in done.stdout
    assert "partly replayed: the tests make too many calls" in done.stderr


def test_a_missing_engine_is_named(target, tmp_path):
    spec = write(tmp_path / "s.udf", PLAIN + "test 't' { assert plus_one(1) = 2; }")
    for program in ("cc", "as", "ld"):
        (tmp_path / program).symlink_to(f"/usr/bin/{program}")
    done = run(
        UDFC, "test", spec, "--on", target, status=1, env={"PATH": str(tmp_path), "CC": "cc"}
    )
    advice = {
        "sqlite": "package sqlite3",
        "duckdb": "pip install duckdb",
        "postgres": "--pg-config",
    }
    assert advice[target] in done.stderr


@pytest.mark.parametrize(
    ("declarations", "name", "reason"),
    [
        (TOTAL, "running", "it keeps state between rows"),
        ("udf abs(x: int) -> int = 0;", "abs", "a built-in has that name"),
        (
            "udf f(x: decimal(6, 2)) -> int = 0; udf f(x: decimal(9, 4)) -> int = 1;",
            "f",
            "it cannot tell these apart",
        ),
    ],
)
def test_a_refusal_comes_at_build_time(target, tmp_path, declarations, name, reason):
    spec = write(tmp_path / "s.udf", PLAIN + declarations)
    build = ["build", spec, "--target", target, "-o", tmp_path / "out"]
    message = udfc(*build, status=1).stderr
    assert re.search(f"cannot offer `{name}` to \\w+: {reason}", message)
    assert not (tmp_path / "out").exists()
    udfc(*build, *re.search(r"--omit \w+", message)[0].split())


AWKWARD = r"""
type odd = struct<`Se"l`: int, `from`: array<struct<day: date?>>>;
udf `we"ird; na'me é`(`a"b`: odd) -> odd = `a"b`;
udtf Echo(x: int, Name: string = 'a') -> (x: int, Name: string) { yield x, name; }
udf pick(a: int) -> string = 'int';
udf pick(a: string, b: int = 2) -> string = 'string ' || b;
udf pick(a: double, rest: string?...) -> string = 'double ' || size(rest);
udf refuse(s: string) -> int { fail s; }

test 'all of them' {
    assert `we"ird; na'me é`(struct(1, array(struct(date '2020-01-01')))) is not null;
    select echo(1) expect (1, 'a');
    assert pick(1) = 'int' and pick('a') = 'string 2' and pick(1.5, 'a', null) = 'double 2';
    assert_fails(refuse('%s 明\nand a second line'), 'second');
}
"""


def test_awkward_names_and_overloads(target, tmp_path):
    done = udfc("test", write(tmp_path / "2 My-Spec.udf", AWKWARD), "--on", target)
    assert (done.stdout, done.stderr) == ("7 passed, 0 failed\n", "")


# SQLite's percentiles are an option of its build, and a spec's own take their place. No query can
# call a function of PostgreSQL's that takes `internal`.
BUILT_INS = {
    "sqlite": """SELECT name FROM pragma_function_list WHERE builtin
        AND name <> 'median' AND name NOT LIKE 'percentile%'
        UNION SELECT name FROM pragma_module_list WHERE name LIKE 'json%'""",
    "duckdb": "SELECT lower(function_name) FROM duckdb_functions() WHERE function_type <> 'pragma'",
    "postgres": """SELECT proname FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace
        AND 'internal'::regtype <> ALL (proargtypes)""",
}


def test_the_list_of_built_ins_is_complete(target, tmp_path):
    with open_engine(target, write(tmp_path / "plain.udf", PLAIN)) as engine:
        listed = engine.query(BUILT_INS[target]).splitlines()
    names = {name for name in listed if re.fullmatch("[a-z][a-z0-9_]*", name)} - {"plus_one"}
    spec = write(tmp_path / "s.udf", "".join(f"udf `{name}`() -> int = 0;\n" for name in names))
    message = udfc("build", spec, "--target", target, "-o", tmp_path, status=1).stderr
    assert " ".join(sorted(names - set(re.findall("cannot offer `(.*?)`", message)))) == ""
