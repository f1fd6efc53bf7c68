"""What registering has in common on every engine."""

import os
import shutil
import warnings
from collections.abc import Iterator

from udfc.function import Function
from udfc.module import Module


def leave_out(function: Function, engine: str, why: str) -> None:
    warnings.warn(f"`{function.__name__}` is not offered to {engine}: {why}", stacklevel=4)


def stateless_functions(module: Module, engine: str) -> Iterator[Function]:
    for function in module:
        if any(each.keeps_state for each in function.overloads):
            leave_out(function, engine, "it keeps state, and the engine promises no order of calls")
        else:
            yield function


def has_c_compiler() -> bool:
    return shutil.which((os.environ.get("CC", "").split() or ["cc"])[0]) is not None
