"""Times the Arrow library of kernels.udf beside Numba, with the same checks, on one thread."""

import sys
import timeit

import numba
import numpy as np
import pyarrow as pa
from arrow_library import Call, Library
from numba_kernels import with_columns


def through_arrow(call, name, batch):
    if name != "revenue":
        return call.apply(batch)[0]
    call.iterate(batch)
    return call.terminate(1)[0]


def compare(library, kernel, columns):
    name, rows = kernel.__name__, len(columns[0])
    batch = pa.record_batch(columns, names=[f"c{i}" for i in range(len(columns))])
    call = Call(library, name, batch)
    sides = [lambda: through_arrow(call, name, batch), lambda: kernel(*columns)]
    assert np.array_equal(sides[0]().to_numpy(), np.atleast_1d(sides[1]()))
    turns = [[timeit.timeit(side, number=1) for side in sides] for _ in range(10**8 // rows + 20)]
    ours, theirs = (min(times) * 1e9 / rows for times in zip(*turns, strict=True))
    print(f"{f'{name}, {rows:,} rows':<28}{ours:11.2f}{theirs:11.2f}{ours / theirs:11.2f}")


def main(folder):
    library = Library(folder, "kernels")
    random = np.random.default_rng(1)
    print(
        f"\n{'ns for each row':<28}{'udfc':>11}{f'Numba {numba.__version__[:4]}':>11}{'ratio':>11}"
    )
    for rows in [10**6, 10**7]:
        for kernel, columns in with_columns(random, rows):
            compare(library, kernel, columns)


main(sys.argv[1])
