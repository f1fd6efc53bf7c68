"""The functions of kernels.udf for Numba, with the same checks."""

import numba
import numpy as np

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


def with_columns(random, rows):
    ints = [random.integers(0, 10**6, rows, np.int32) for _ in range(3)]
    doubles = [random.random(rows) for _ in range(2)]
    return [(balance, ints), (distance, doubles), (revenue, [ints[0], doubles[0]])]
