"""The %%udf cell of IPython."""

import sys
from typing import Any

from udfc.module import compile


def load_ipython_extension(shell: Any) -> None:
    def udf(line: str, cell: str) -> None:
        """%%udf [NAME [CONNECTION...]]

        Compiles the cell as the module NAME, and registers it on each of those variables. With no
        name, its functions become variables themselves.
        """
        name, *connections = line.split() or [""]
        if name and not name.isidentifier():
            raise ValueError(f"{name!r} cannot name a variable")
        module = compile(cell, name or "cell")
        for connection in connections:
            module.register(shell.ev(connection))
        shell.push({name: module} if name else {each.__name__: each for each in module})

    shell.register_magic_function(udf, "cell")


def join_running_shell() -> None:
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        load_ipython_extension(shell)
