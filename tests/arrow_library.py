"""A library from `udfc build --target arrow`, bound with ctypes for the tests and benchmarks."""

import ctypes
from array import array
from ctypes import byref, c_void_p

import pyarrow as pa

capsule_pointer = ctypes.pythonapi.PyCapsule_GetPointer
capsule_pointer.restype = c_void_p
capsule_pointer.argtypes = [ctypes.py_object, ctypes.c_char_p]


class Error(ctypes.Structure):
    _fields_ = [("row", ctypes.c_int64), ("message", ctypes.c_char * 1024)]


class UdfError(Exception):
    def __init__(self, error):
        super().__init__(error.message.decode())
        self.row = error.row


class Exported:
    """Room for any of Arrow's three structures, which pyarrow then takes over."""

    ARRAY_RELEASE = 8

    def __init__(self):
        self._as_parameter_ = (c_void_p * 10)()
        self.address = ctypes.addressof(self._as_parameter_)

    def holds_an_array(self):
        return self._as_parameter_[self.ARRAY_RELEASE] is not None


class Lent:
    """The structure inside a capsule, which lives as long as this does."""

    def __init__(self, capsule, kind):
        self.capsule = capsule
        self._as_parameter_ = c_void_p(capsule_pointer(capsule, kind))


def lend(batch):
    schema, values = batch.__arrow_c_array__()
    return Lent(schema, b"arrow_schema"), Lent(values, b"arrow_array")


def group_numbers(groups):
    return None if groups is None else array("I", groups).tobytes()


class Library:
    def __init__(self, folder, module):
        self.code = ctypes.CDLL(f"{folder}/lib{module}.so")
        self.module = module
        self.entry("open").restype = c_void_p

    def entry(self, name):
        return getattr(self.code, f"{self.module}_arrow_{name}")

    def step(self, name, *arguments):
        error = Error()
        if self.entry(name)(*arguments, byref(error)):
            raise UdfError(error)

    def stream(self, function, table):
        """Applies a function to anything that gives an Arrow stream."""
        given, output = Lent(table.__arrow_c_stream__(), b"arrow_array_stream"), Exported()
        self.step("stream", function.encode(), given, output)
        return pa.RecordBatchReader._import_from_c(output.address)


class Call:
    def __init__(self, library, function, batch):
        self.library = library
        error, schema = Error(), Exported()
        self.handle = c_void_p(
            library.entry("open")(function.encode(), lend(batch)[0], byref(error))
        )
        if not self.handle:
            raise UdfError(error)
        self.step("schema", schema)
        self.schema = pa.Schema._import_from_c(schema.address)

    def __del__(self):
        self.library.entry("close")(self.handle)

    def step(self, name, *arguments):
        self.library.step(name, self.handle, *arguments)

    def result_of(self, name, *arguments):
        output = Exported()
        self.step(name, *arguments, output)
        if not output.holds_an_array():
            return None
        return pa.RecordBatch._import_from_c(output.address, self.schema)

    def apply(self, batch):
        return self.result_of("apply", lend(batch)[1])

    def iterate(self, batch, groups=None):
        self.step("iterate", lend(batch)[1], group_numbers(groups))

    def serialize(self, group_count):
        schema, states = Exported(), Exported()
        self.step("serialize", group_count, schema, states)
        return pa.RecordBatch._import_from_c(states.address, schema.address)

    def merge(self, states, groups=None):
        self.step("merge", *lend(states), group_numbers(groups))

    def terminate(self, group_count):
        return self.result_of("terminate", group_count)

    def rows(self, batch):
        lent = lend(batch)[1]
        self.step("start", lent)
        while (rows := self.result_of("fetch")) is not None:
            yield rows
