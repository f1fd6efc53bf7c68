"""Names, strings, comments and paths reach C and `cc` as data."""

import pytest
from harness import run, udfc, write

STRICT = ["-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror"]
HOSTILE = ["*/ x /*", "??/", "%n%s", "\"';--", "\\", "$(touch owned) |&>", "\u202e é 日", "#if 0"]
WORDS = (
    "int char void goto static union restrict bool NULL errno linux unix main printf memcpy cx "
    "status result has_result frame resume done state other t1 v_x a_x udf_fail udf_str size_t "
    "INT32_MAX UDF_OK __LINE__ _Bool class new template 1st x_ _x"
).split()


def quoted(text):
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def declarations(word):
    """Puts one word everywhere that a name, a string or a comment can stand."""
    name, text = f"`{word}`", quoted(word)
    return f"""
-- {word}
udf {name}({name}: string = {text}) -> struct<{name}: string?, `has_{word}`: int> {{
    -- {word}
    for {name} in array({name}) {{
        var copy = transform(array(1), x -> {name});
        if {name} != {text} {{ fail {name}; }}
        return struct(copy[0], 1);
    }}
    fail {text};
}}
udtf `{word} rows`({name}: int?) -> ({name}: int?) {{ yield {name}; yield {name}; }}
ordered udaf `{word} last`(x: string) -> string? {{
    state {name}: string? = null;
    iterate {{ {name} = x; }}
    merge(partial) {{ {name} = coalesce(partial.{name}, {name}); }}
    terminate {{ return {name}; }}
}}
test {text} {{
    assert {name}().{name} = {text};
    assert_fails({name}({text} || '!'), {text} || '!');
    select `{word} rows`(1) expect (1), (1);
    select `{word} last`(x) from values ({text}) as t(x) expect ({text});
}}
"""


@pytest.fixture(autouse=True)
def _runs_no_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert not list(tmp_path.rglob("owned"))


@pytest.fixture
def spec(tmp_path):
    return write(tmp_path / "words.udf", "".join(map(declarations, HOSTILE + WORDS)))


@pytest.mark.parametrize("tier", ["auto", "cc"])
def test_any_word_works_in_any_place(spec, tier):
    flags = {"UDFC_CFLAGS": " ".join(["-O0", *STRICT])}
    done = udfc("test", spec, "--jit", tier, env=flags)
    assert done.stdout == f"{len(HOSTILE + WORDS)} passed, 0 failed\n"


@pytest.mark.parametrize("dialect", ["-std=c11", "-std=gnu11"])
def test_any_word_can_be_emitted(spec, dialect):
    udfc("emit", spec, "-o", "out", "--line-directives")
    run("cc", *STRICT, dialect, "-fsyntax-only", "out/words.c")


@pytest.mark.parametrize("stem", [*HOSTILE[2:], "-o", "a\nb", "int", "udf", "string", "stdint"])
def test_any_word_works_as_a_files_name(tmp_path, stem):
    folder = tmp_path / stem
    spec = write(folder / f"{stem}.udf", "udf f(x: int) -> int = x + 1;")
    udfc("emit", spec, "-o", folder / "out", "--line-directives")
    (source,) = (path for path in (folder / "out").glob("*.c") if "#line" in path.read_text())
    run("cc", *STRICT, "-fsyntax-only", source)
    places = {"TMPDIR": str(folder), "UDFC_CACHE": str(folder / "cache")}
    assert udfc("run", "--jit", "cc", spec, "select f(1) as y", env=places).stdout == "y\n2\n"


@pytest.mark.parametrize("word", HOSTILE)
def test_a_columns_name_comes_out_as_it_went_in(word):
    header = '"' + word.replace('"', '""') + '"'
    done = udfc(
        "run", f"select `{word}` + 1 as y from t where `{word}` > 0", input=f"{header}\n1\n"
    )
    assert done.stdout == "y\n2\n"
