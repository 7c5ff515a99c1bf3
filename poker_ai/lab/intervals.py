"""Rates with 95% intervals, from independent batches of any sizes, in constant memory."""

import math
from collections.abc import Sequence
from fractions import Fraction

_Z = 1.959964
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764)


def student_t(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t for these degrees of freedom.

    Beyond the table it uses Abramowitz and Stegun 26.7.5, which is within 0.01.
    """
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


class Batches:
    """Running sums over batches. Each has a size, and a whole-number total in every column.

    The sums are exact, so the order of the batches changes nothing, and a rate with no luck in it has an
    interval of exactly 0.
    """

    def __init__(self, columns: int) -> None:
        self.count = 0
        self.size = 0
        self.totals = [0] * columns
        self._products = [[0] * (columns + 1) for _ in range(columns + 1)]  # the size is the last column

    def add(self, size: int, totals: Sequence[int]) -> None:
        self.count += 1
        self.size += size
        self.totals = [before + more for before, more in zip(self.totals, totals, strict=True)]
        row = [*totals, size]
        self._products = [
            [before + a * b for before, b in zip(products, row, strict=True)]
            for products, a in zip(self._products, row, strict=True)
        ]

    def rate(self, column: int, less: int | None = None) -> Fraction:
        """Return a column's total per unit of size, after subtracting the column `less` if that is given."""
        return Fraction(self.totals[column] - (0 if less is None else self.totals[less]), self.size or 1)

    def half_width(self, column: int, less: int | None = None) -> float | None:
        """Return half the width of the 95% interval around `rate`, or None with fewer than two batches."""
        if self.count < 2:
            return None
        weights = [(column, Fraction(1)), (-1, -self.rate(column, less))]
        if less is not None:
            weights.append((less, Fraction(-1)))
        residual = sum(a * b * self._products[i][j] for i, a in weights for j, b in weights)
        return student_t(self.count - 1) * math.sqrt(residual * self.count / (self.count - 1)) / self.size
