"""The exceptions. Each text shows the spec's line, underlined."""


class Error(Exception):
    """`file` and `line` are the first place in a spec, and `row` counts a column's from 0."""

    file: str | None = None
    line: int | None = None
    row: int | None = None


class CompileError(Error):
    """A mistake in a spec or a query, or a failure to build."""

    def _render_traceback_(self) -> list[str]:
        """For IPython, where the Python frames would only hide the mistake."""
        return str(self).splitlines()


class ArgumentError(Error, TypeError):
    """No overload takes these arguments."""


class RunError(Error, ValueError):
    """A function has failed."""


class TestFailure(Error, AssertionError):
    """A spec's tests have failed, or it has none."""

    __test__ = False  # For pytest.


def from_library(kind: int, text: str, file: str | None, line: int, row: int) -> BaseException:
    classes = (CompileError, ArgumentError, RunError, MemoryError, KeyboardInterrupt)
    error = classes[kind](text)
    if isinstance(error, Error):
        error.file, error.line, error.row = file, line or None, row if row >= 0 else None
    return error
