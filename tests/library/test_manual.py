"""The C example of docs/libudfc.md, built as the page says against what `make install` gives."""

import os
import shlex
from pathlib import Path

from docs.pages import blocks_of
from harness import ROOT, UDFC, run, write


def test_the_example_needs_no_compiler_to_run(tmp_path):
    settings = [f"{name}={os.environ[name]}" for name in ["WITH_TCC"] if name in os.environ]
    build = os.path.relpath(Path(UDFC).parent, ROOT)
    run("make", "install", f"BUILD={build}", f"PREFIX={tmp_path}", *settings, cwd=ROOT)
    blocks = {block.language: block.text for block in blocks_of(ROOT / "docs/libudfc.md")}
    write(tmp_path / "example.c", blocks["c"])
    flags = shlex.join(["-Wall", "-Wextra", "-Werror", *os.environ.get("UDFC_CFLAGS", "").split()])
    places = {"PKG_CONFIG_PATH": str(tmp_path / "lib/pkgconfig")}
    run("sh", "-c", blocks["sh"].replace("cc ", f"cc {flags} "), cwd=tmp_path, env=places)
    without_cc = {"CC": "false"} if os.environ.get("WITH_TCC") != "0" else {}
    assert run("./example", cwd=tmp_path, env=without_cc).stdout == blocks["text"]
