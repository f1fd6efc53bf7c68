"""What the Python tests share: running udfc and other programs as a user would."""

import os
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UDFC = os.environ.get("UDFC", str(ROOT / "build/udfc"))
EXAMPLES = ROOT / "spec/examples"

# A shell's background job ignores Ctrl-C, and so would every program that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def run(*command, status=0, env=None, **options):
    """Runs a program with `env` added to the environment, and checks its exit status."""
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        text=True,
        timeout=900,
        env=os.environ | (env or {}),
        **options,
    )
    assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
    return done


def udfc(*arguments, **options):
    return run(UDFC, *arguments, **options)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path
