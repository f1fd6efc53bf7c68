"""Runs queries on files in the current folder."""

import json
import os
import pty
import subprocess
import termios
from pathlib import Path

from harness import UDFC


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def command(*arguments):
    """Runs stay on libtcc unless they say otherwise, so that none leaves a cc behind."""
    tier = ["--jit", "tcc"] if os.environ.get("WITH_TCC") != "0" else []
    return [UDFC, "run", *tier, *map(str, arguments)]


def run(*arguments, status=0, piped=b"", **options):
    """Gives both outputs as text, with their line endings as they were written."""
    piped = piped.encode() if isinstance(piped, str) else piped
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": piped} | options
    done = subprocess.run(command(*arguments), timeout=120, **options)
    assert done.returncode == status, done.stderr.decode()
    return (done.stdout or b"").decode(), done.stderr.decode()


def answer(*arguments, **options):
    """The lines of a csv result, without its header."""
    output, messages = run(*arguments, "--omit-header", **options)
    assert messages == ""
    return output.split("\n")[:-1]


def objects(*arguments, **options):
    output, _ = run(*arguments, "--to", "jsonl", **options)
    return [json.loads(line) for line in output.split("\n")[:-1]]


def error(*arguments, status=1, **options):
    return run(*arguments, status=status, **options)[1]


def on_terminal(*arguments, columns=80, feed=None):
    """All that a terminal is sent. `feed` is given the pipe to standard input."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, columns))
    streams = {"stdin": subprocess.PIPE, "stdout": device, "stderr": device}
    environment = os.environ | {"NO_COLOR": "1"}
    with subprocess.Popen(command(*arguments), env=environment, **streams) as process:
        os.close(device)
        if feed:
            feed(process.stdin)
        process.stdin.close()
        shown = b""
        try:
            while True:
                shown += os.read(screen, 65536)
        except OSError:  # The other end has closed.
            os.close(screen)
    assert process.returncode == 0, shown
    return shown.decode().replace("\r\n", "\n")
