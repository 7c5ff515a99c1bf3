"""Arithmetic that gives the same bits on every machine, so that a seed gives the same game on each.

The last bit of NumPy's `exp`, `log`, `tanh`, `**` and `@` depends on the processor, and for `@` on the number
of threads. The networks round their inputs, so one bit can grow into a different move. These functions work
in double precision and round to single, which drops the bits that differ. Sums, the four basic operations,
squares and square roots are the same everywhere already.
"""

import numpy as np
from numpy.typing import ArrayLike

from poker_ai.kernel.layout import Singles


def exp(x: ArrayLike) -> Singles:
    return _rounded(np.exp, x)


def log(x: ArrayLike) -> Singles:
    return _rounded(np.log, x)


def tanh(x: ArrayLike) -> Singles:
    return _rounded(np.tanh, x)


def power(base: ArrayLike, exponent: ArrayLike) -> Singles:
    return _rounded(np.power, base, exponent)


def dot(left: ArrayLike, right: ArrayLike) -> Singles:
    return _rounded(np.matmul, left, right)


def _rounded(function: np.ufunc, *operands: ArrayLike) -> Singles:
    result: Singles = function(*[np.asarray(each, np.float64) for each in operands]).astype(np.float32)
    return result
