"""Runs the examples on a page of the manual. docs/testing.md says how to write them."""

import os
import pty
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness import EXAMPLES, ROOT, UDFC, udfc, write

FENCE = re.compile(r"^( *)```(\w*) *(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
# A command, the lines that continue it, and its output.
EXCHANGE = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", re.MULTILINE)


class Block(NamedTuple):
    place: str
    language: str
    words: list[str]
    text: str


def blocks_of(page):
    text = page.read_text()
    for fence in FENCE.finditer(text):
        indent, language, words, body = fence.groups()
        line = text.count("\n", 0, fence.start()) + 1
        body = re.sub(f"(?m)^{indent}", "", body)
        yield Block(f"{page.name}:{line}", language, words.split(), body)


def on_a_terminal(command, folder):
    """Gives the exit status, and all that a user would see."""
    screen, terminal = pty.openpty()
    path = f"{Path(UDFC).parent}{os.pathsep}{os.environ['PATH']}"
    with subprocess.Popen(
        ["timeout", "600", "bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path, "TERM": "dumb"},
        stdin=subprocess.DEVNULL,
        stdout=terminal,
        stderr=terminal,
    ) as shell:
        os.close(terminal)
        seen = b""
        with suppress(OSError):  # Linux ends a terminal's output with EIO.
            while more := os.read(screen, 65536):
                seen += more
    os.close(screen)
    return shell.returncode, re.sub(r" *\r\n", "\n", seen.decode())


def fits(shown, seen):
    pattern = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)")
    return re.fullmatch(pattern.replace(re.escape("..."), ".*"), seen)


def run_console(block, folder):
    assert block.text.startswith("$ "), f"{block.place}: a console block starts with `$ `"
    for command, shown in EXCHANGE.findall(block.text):
        status, seen = on_a_terminal(command.replace("\n> ", "\n"), folder)
        assert fits(shown, seen), f"{block.place}: $ {command}{seen}"
        shows_a_fault = re.search("error|FAILED", shown)
        assert status == 0 or shows_a_fault, f"{block.place}: $ {command}ends with {status}"


def run_spec(block, folder):
    text = f"test 'example' {{\n{block.text}}}\n" if "statements" in block.words else block.text
    spec = write(folder / f"{re.sub(r'[^a-z0-9]', '_', block.place.lower())}.udf", text)
    udfc("test" if re.search("(?m)^test ", text) else "check", spec.name, cwd=folder)


def save(block, folder):
    path = folder / block.words[0]
    write(path, f"{path.read_text()}\n{block.text}" if "continued" in block.words else block.text)


def run_page(page, folder, with_jvm=False):
    """Leaves in `folder` what a reader has after following the page."""
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    shutil.copytree(EXAMPLES, folder / "spec/examples", dirs_exist_ok=True)
    for block in blocks_of(page):
        if block.words and "." in block.words[0]:
            save(block, folder)
        elif block.language == "console" and (with_jvm or "jvm" not in block.words):
            run_console(block, folder)
        elif block.language == "udf" and "fragment" not in block.words:
            run_spec(block, folder)


PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
