"""A user's keys in Neovim, answered by `udfc lsp`."""

import time
from pathlib import Path

import pytest
from harness import write

SPEC = """import 'other.udf';
udf shout(name: string) -> string = '😀' || upper(name) || mark();
"""


def eventually(look):
    deadline = time.monotonic() + 30
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def errors(nvim):
    return nvim.exec_lua("return vim.diagnostic.get(0)")


@pytest.fixture(autouse=True)
def _open_the_spec(nvim, tmp_path):
    folder = tmp_path / "my spécs"
    write(folder / "other.udf", "\n-- Ends a shout.\nfn mark() -> string = '!';\n")
    nvim.command(f"edit {nvim.funcs.fnameescape(str(write(folder / 't.udf', SPEC)))}")
    eventually(lambda: nvim.exec_lua("return next(vim.lsp.buf_get_clients(0)) ~= nil"))


def test_an_error_comes_and_goes_as_you_type(nvim):
    nvim.input("/name)<CR>x")
    (error,) = eventually(lambda: errors(nvim))
    assert error["message"] == "unknown name `ame`\nhelp: did you mean `name`?"
    assert nvim.current.buffer[error["lnum"]].encode()[error["col"] : error["end_col"]] == b"ame"
    nvim.input("u")
    eventually(lambda: not errors(nvim))


def test_saving_an_import_checks_its_importer(nvim):
    nvim.input(":split %:h/other.udf<CR>:%s/mark/dot/<CR>:write<CR>:quit<CR>")
    assert "unknown function `mark`" in eventually(lambda: errors(nvim))[0]["message"]


def test_hover(nvim):
    nvim.input("/mark<CR>K")
    (popup,) = eventually(lambda: list(nvim.windows)[1:])
    assert {"fn mark() -> string", "Ends a shout."} <= set(popup.buffer[:])


@pytest.mark.parametrize(
    ("word", "file"), [("mark", "other.udf"), ("other", "other.udf"), ("upper", "unicode.udf")]
)
def test_going_to_a_definition_in_another_file(nvim, word, file):
    nvim.input(f"/{word}<CR>gd")
    eventually(lambda: Path(nvim.current.buffer.name).name == file)
    assert word == "other" or nvim.funcs.expand("<cword>") == word


def test_completion(nvim):
    nvim.input("Goudf f(surname: string) -> string = surn<C-X><C-O>")
    eventually(lambda: nvim.current.line.endswith("= surname"))


def test_formatting(nvim):
    nvim.input(":2s/ || /||/g<CR>ggI   <Esc>")
    eventually(lambda: nvim.current.line.startswith(" "))
    nvim.input("gQ")
    eventually(lambda: nvim.current.buffer[:] == SPEC.splitlines())
