"""Compiles SQL functions in this process, and calls them on values, columns and engines.

>>> import udfc
>>> shop = udfc.compile("udf mail_domain(s: string) -> string = lower(split_part(s, '@', 2));")
>>> shop.mail_domain("Ada@Example.org")
'example.org'
"""

from udfc import _native, notebook
from udfc.errors import ArgumentError, CompileError, Error, RunError, TestFailure
from udfc.function import Function
from udfc.module import Module, compile, load
from udfc.notebook import load_ipython_extension
from udfc.testing import TestReport

__version__ = _native.version
__all__ = [
    "ArgumentError",
    "CompileError",
    "Error",
    "Function",
    "Module",
    "RunError",
    "TestFailure",
    "TestReport",
    "compile",
    "load",
    "load_ipython_extension",
]

notebook.join_running_shell()
