"""When do two numbers count as equal? The whole package uses three words for this.

Float error
    A computer keeps about 16 digits, so 0.1 + 0.2 is not quite 0.3. The error grows with the
    largest number in a sum, which matters when an outgroup is very far away.

Rounding
    A file that says 0.1234 may mean anything from 0.12335 to 0.12345. Its rounding is its last
    decimal place, 0.0001. Distances that were never saved have none.

Tolerance
    The largest difference that we treat as no difference. Scores within it are tied, and an edge
    within it is no edge. It is set well above the float error, so that arithmetic can never
    imitate a theorem. Rounding never decides which pair is joined, but it is added to the
    tolerance when we ask whether an edge is real, or whether a join was a near thing.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .errors import InputError

Matrix = NDArray[np.float64]
Size = TypeVar("Size", float, Matrix)

#: The tolerance, as a share of the largest distance, for ordinary numbers and for float32.
DOUBLE_PRECISION = 1e-12
SINGLE_PRECISION = 4 * 2.0**-23


def float_error(size: Size) -> Size:
    """What a handful of operations can get wrong, if their largest number has this size."""
    return 8 * 2.0**-52 * abs(size)


def tolerance_of(values: Matrix, precision: float = DOUBLE_PRECISION) -> Matrix:
    """`precision` times the scale of a matrix, or of each matrix in a stack.

    The scale is the largest distance, but at most 1,000 times the smallest positive one,
    so that a very distant taxon cannot hide the differences among the others.
    """
    largest = values.max(axis=(-2, -1))
    smallest = values.min(axis=(-2, -1), where=values > 0, initial=np.inf)
    return np.minimum(precision * largest, 1000 * precision * smallest)


def checked_tolerance(value: float, name: str = "tolerance") -> float:
    if not 0 <= value < np.inf:
        raise InputError(f"The {name} must be a finite number, zero or more, not {value}.")
    return value


def zero_if_tiny(length: float, tolerance: float) -> float:
    return float(length) if abs(length) > tolerance else 0.0
