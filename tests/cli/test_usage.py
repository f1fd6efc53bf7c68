"""Help, options, exit statuses and colour."""

import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from harness import UDFC, udfc, write

COMMANDS = re.findall(r"^  (\w+) ", udfc("--help").stdout, re.MULTILINE)


def test_the_overview_lists_the_commands():
    assert {"run", "test", "check", "emit", "build"} <= set(COMMANDS)
    assert udfc(status=2).stderr == udfc("help").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_examples(command):
    text = udfc(command, "--help").stdout
    options, examples = text.split("\nExamples:\n")
    assert options.startswith(f"usage: udfc {command}")
    assert f"udfc {command}" in examples
    assert max(map(len, options.splitlines())) <= 80
    assert udfc("help", command).stdout == text


def test_version():
    assert re.fullmatch(r"udfc \d+\.\d+\.\d+\n", udfc("--version").stdout)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compile", "there is no command `compile`"),
        ("help compile", "there is no command `compile`"),
        ("text.udf", "a command comes first"),
        ("check", "name a spec"),
        ("check --fast a.udf", "`check` has no option --fast"),
        ("check -x a.udf", "`check` has no option -x"),
        ("test a.udf --jit", "--jit needs a value"),
        ("test a.udf --jit llvm", "--jit takes auto|tcc|cc, not `llvm`"),
        ("test a.udf --verbose=2", "--verbose takes no value"),
        ("emit a.udf", "name a folder with -o"),
        ("build a.udf -o out", "choose a --target"),
        ("build a.udf --target arrow", "name a folder with -o"),
        ("build a.udf b.udf --target arrow -o out", "name one spec"),
    ],
)
def test_wrong_usage(line, message):
    refused = udfc(*line.split(), status=2)
    assert message in refused.stderr
    assert refused.stdout == ""


def test_a_name_reaches_the_terminal_as_text():
    refused = udfc("check", "\x1b[2J%n.udf", status=1)
    assert r"cannot read \x1b[2J%n.udf: No such file" in refused.stderr


def test_output_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([UDFC, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "No space left" in done.stderr


def test_check_reports_every_spec_under_a_folder(tmp_path):
    write(tmp_path / "good.udf", "udf one() -> int = 1;")
    assert udfc("check", tmp_path).stderr == ""
    for name in ["b.udf", "a/deep.udf", ".hidden/skipped.udf", "skipped.txt"]:
        write(tmp_path / name, "udf one() -> int = won;")
    said = udfc("check", ".", status=1, cwd=tmp_path).stderr
    assert re.findall(r"(\w+\.\w+):1:", said) == ["deep.udf", "b.udf"]


def test_a_folder_with_no_spec_is_an_error(tmp_path):
    assert "there is no .udf file" in udfc("test", tmp_path, status=1).stderr


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_is_for_terminals(tmp_path, env, coloured):
    spec = write(tmp_path / "bad.udf", "udf one() -> int = won;")
    screen, terminal = pty.openpty()
    plain = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    subprocess.run([UDFC, "check", spec], stderr=terminal, env=plain | env)
    assert (b"\x1b[" in os.read(screen, 4096)) == coloured
    os.close(screen)
    os.close(terminal)
    assert "\x1b" not in udfc("check", spec, status=1, env=env).stderr
