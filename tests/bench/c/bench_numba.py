"""Times the Arrow library of kernels.udf beside Numba, with the same checks, on one thread."""

import sys
import timeit

import numba
import numpy as np
import pyarrow as pa
from arrow_library import Call, Library

INT_MIN, INT_MAX = -(2**31), 2**31 - 1


@numba.njit
def balance(credit, debit, fee):
    results = np.empty(len(credit), np.int32)
    failed = False
    for i in range(len(credit)):
        rest = np.int64(credit[i]) - debit[i]
        result = rest - fee[i]
        failed |= (rest < INT_MIN) | (rest > INT_MAX) | (result < INT_MIN) | (result > INT_MAX)
        results[i] = result
    if failed:
        raise OverflowError
    return results


@numba.njit
def distance(x, y):
    results = np.empty(len(x))
    for i in range(len(x)):
        results[i] = np.sqrt(x[i] * x[i] + y[i] * y[i])
    return results


@numba.njit
def revenue(quantity, price):
    total = 0.0
    for i in range(len(quantity)):
        total += quantity[i] * price[i]
    return total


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
        ints = [random.integers(0, 10**6, rows, np.int32) for _ in range(3)]
        doubles = [random.random(rows) for _ in range(2)]
        compare(library, balance, ints)
        compare(library, distance, doubles)
        compare(library, revenue, [ints[0], doubles[0]])


main(sys.argv[1])
