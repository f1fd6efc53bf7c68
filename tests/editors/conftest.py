import os
from pathlib import Path

import pynvim
import pytest
from harness import ROOT, UDFC


@pytest.fixture
def nvim(tmp_path, monkeypatch):
    """Headless Neovim, with nothing set up but docs/editors/vim."""
    monkeypatch.setenv("PATH", str(Path(UDFC).parent), prepend=os.pathsep)
    for folder in ("CACHE", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path / "home"))
    setup = f"set runtimepath+={ROOT}/docs/editors/vim"
    command = ["nvim", "--clean", "--embed", "--headless", "-n", "--cmd", setup]
    editor = pynvim.attach("child", argv=command)
    yield editor
    editor.quit()
    editor.close()
