"""`udfc doc`, and the page that is made with it."""

import re

from harness import ROOT, udfc, write

SPEC = """-- Money, in cents.

import 'more.udf';

-- An amount with its currency.
type money = struct<cents: bigint, currency: string>;

-- The amount with tax, rounded down.
udf gross(
    net: money, -- Before tax.
    percent: int = 20
) -> bigint = taxed(net.cents, percent);
udf gross(cents: bigint) -> bigint = taxed(cents, 20);
synonym brutto = gross;

fn taxed(cents: bigint, percent: int) -> bigint = cents * (100 + percent) div 100;

-- Not the library's.
udf upper(s: string) -> string = s;

test 'tax' {
    assert gross(100) = 120;
    let price = 10;
    assert gross(price) = 12;
}
"""

GROSS = """udf gross(net: money, percent: int = 20) -> bigint
udf gross(cents: bigint) -> bigint
    The amount with tax, rounded down.

    Also called `brutto`.

    assert gross(100) = 120;
"""


def money(folder):
    write(folder / "more.udf", "-- One more.\nudf next(n: int) -> int = n + 1;\n")
    return write(folder / "money.udf", SPEC)


def test_a_function_has_its_signatures_comment_and_examples_that_stand_alone(tmp_path):
    assert udfc("doc", money(tmp_path), "gross").stdout == GROSS
    assert udfc("doc", money(tmp_path), "BRUTTO").stdout == GROSS


def test_a_specs_function_hides_the_librarys(tmp_path):
    assert "Not the library's" in udfc("doc", money(tmp_path), "upper").stdout
    assert "In small letters" in udfc("doc", money(tmp_path), "lower").stdout


def test_a_whole_spec_is_markdown_with_its_imports_but_not_its_helpers(tmp_path):
    page = udfc("doc", money(tmp_path)).stdout
    assert page.startswith("# money\n\nMoney, in cents.\n\n## `money`\n")
    assert re.findall("(?m)^#+ (.*)", page)[2:] == ["`gross`", "`upper`", "more", "`next`"]
    assert page.count("One more.") == 1


def test_near_misses_are_suggested(tmp_path):
    assert "did you mean `levenshtein`?" in udfc("doc", "levenstein", status=1).stderr
    assert "`to_json`" in udfc("doc", "json", status=1).stderr
    assert "`gross`" in udfc("doc", money(tmp_path), "gros", status=1).stderr
    assert "`udfc doc` lists them" in udfc("doc", "zzzzzz", status=1).stderr


def test_faults_in_the_spec_and_the_usage_are_reported(tmp_path):
    assert "cannot read" in udfc("doc", tmp_path / "none.udf", status=1).stderr
    assert "bad.udf:1:" in udfc("doc", write(tmp_path / "bad.udf", "udf ("), status=1).stderr
    udfc("doc", "upper", "lower", status=2)


def test_a_comment_cannot_control_the_terminal(tmp_path):
    spec = write(tmp_path / "t.udf", "-- \033[2J\nudf one() -> int = 1;")
    assert "\033" not in udfc("doc", spec, "one").stdout


def test_each_library_function_has_a_description_and_an_example():
    entries = udfc("doc", "--markdown").stdout.split("\n### ")[1:]
    assert [entry for entry in entries if not entry.split("```")[2].strip()] == []
    without_example = [entry.split("`")[1] for entry in entries if entry.count("```") < 4]
    assert without_example == ["assert_fails", "embed", "pop", "print", "push", "remove"]


def test_the_librarys_page_is_current():
    page = (ROOT / "docs/library.md").read_text()
    assert page == udfc("doc", "--markdown").stdout, "run `make library-page`"
