"""From whatever a user hands over to a square, symmetric, finite matrix, or to a clear refusal."""

import math
from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError, listed, listed_pairs
from .labels import Labels, checked_labels
from .tolerance import Matrix, tolerance_of


def unwrapped(data: Any) -> tuple[Any, Iterable[object] | None]:
    """The numbers and labels inside a DataFrame, a scikit-bio matrix or a Distances."""
    if isinstance(data, str | PathLike):
        raise InputError(f"Expected distances, not the name {str(data)!r}. Use read_distances or datasets.load first.")
    if hasattr(data, "columns") and hasattr(data, "index"):
        return _unwrapped_frame(data)
    if hasattr(data, "ids"):
        return data.data, data.ids
    if hasattr(data, "labels") and hasattr(data, "values"):
        return data.values, data.labels
    if hasattr(data, "distances"):
        raise InputError(f"Expected distances, but got {data!r}. Pass its distances instead.")
    if isinstance(data, np.ma.MaskedArray):
        return np.ma.filled(data.astype(float), np.nan), None
    return data, None


def _unwrapped_frame(frame: Any) -> tuple[Any, Labels]:
    rows, columns = checked_labels(frame.index), checked_labels(frame.columns)
    numbered = tuple(map(str, range(len(rows))))
    if len(rows) != len(columns):
        raise InputError(
            f"The table has {len(rows)} rows and {len(columns)} columns, so it is not square. "
            "If one column holds the names, make it the index."
        )
    if set(rows) == set(columns):
        return frame.to_numpy()[:, [columns.index(row) for row in rows]], rows
    if numbered in (rows, columns):
        return frame.to_numpy(), columns if rows == numbered else rows
    odd = sorted(set(rows) ^ set(columns))
    raise InputError(f"Row and column names disagree on {listed(map(repr, odd))}. Use the same names for both.")


def square_array(values: Any) -> Matrix:
    """A new square float64 array from a square or condensed one."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("they are complex")
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"Distances must be numbers in a square table, in rows of one length ({error}).") from None
    if array.ndim == 1 and array.size:
        n = (1 + math.isqrt(1 + 8 * array.size)) // 2
        if n * (n - 1) // 2 != array.size:
            raise InputError(
                f"{array.size} numbers do not fill the upper triangle of a square matrix: "
                f"{n} taxa need {n * (n - 1) // 2}, and {n + 1} need {n * (n + 1) // 2}."
            )
        square = np.zeros((n, n))
        square[np.triu_indices(n, 1)] = array
        return square + square.T
    if array.ndim != 2 or array.shape[0] != array.shape[1] or not array.size:
        raise InputError(f"The matrix has shape {array.shape}. It must be square, with a row and a column per taxon.")
    return array


def checked_matrix(values: Matrix, labels: Labels, rounding: float) -> Matrix:
    """The matrix with rounding errors on and across the diagonal evened out. Anything worse is refused."""

    def pairs(wrong: NDArray[np.bool_]) -> str:
        return listed_pairs(np.triu(wrong | wrong.T), labels, "to")

    remedy = "If the sequences are saturated or do not overlap, use raw distances or a nearer outgroup."
    if not np.isfinite(values).all():
        raise InputError(f"Missing (NaN) or infinite distances: {pairs(~np.isfinite(values))}. {remedy}")
    if values.max() > 1e300:
        raise InputError(f"Distances too large to add up: {pairs(values > 1e300)}. {remedy}")
    if values.min() >= 0 and not values.diagonal().any() and np.array_equal(values, values.T):
        return values

    tolerance = float(tolerance_of(np.abs(values - np.diag(values.diagonal())))) + 1e-15 * np.abs(values).max()
    if values.min() < -tolerance:
        raise InputError(
            f"Negative distances: {pairs(values < -tolerance)}. Some programs write -1 for undefined. {remedy}"
        )
    if values.diagonal().max() > tolerance:
        row = int(values.diagonal().argmax())
        raise InputError(
            f"The distance from {labels[row]} to itself is {values[row, row]:g}, not 0. If these are similarities, "
            "turn them into distances first: 100 minus the percent identity, say."
        )
    allowed = 1e-6 * np.maximum(values, values.T) + tolerance + 1.01 * max(rounding, last_decimal(values))
    lopsided = np.abs(values - values.T) > allowed
    if lopsided.any():
        i, j = np.argwhere(lopsided)[0]
        raise InputError(
            f"The matrix is not symmetric: {labels[i]} to {labels[j]} is {values[i, j]:g}, but {labels[j]} to "
            f"{labels[i]} is {values[j, i]:g}. Correct it. If one triangle holds something else, such as "
            "standard errors, empty that one."
        )
    even = np.maximum((values + values.T) / 2, 0)
    np.fill_diagonal(even, 0)
    return even


def last_decimal(values: Matrix, fewest: int = 3) -> float:
    """The last place of numbers that were rounded to at least `fewest` decimals, otherwise 0."""
    cells, places = values.ravel(), 0
    for start in range(0, len(cells), 20_000):  # In pieces, so that too few places fail quickly.
        piece = cells[start : start + 20_000]
        while not np.array_equal(piece.round(places), piece):
            places += 1
            if places > 12:
                return 0.0
    # Where the numbers have only a digit or two, the last place is signal.
    return 10.0**-places if places >= fewest and values.max() >= 10.0 ** (fewest - 1 - places) else 0.0


def last_digit(values: Matrix) -> float:
    """The last place of the largest number, if all were rounded to between 5 and 12 digits, otherwise 0."""
    largest = values.max()
    if not 1e-100 < largest < 1e100:
        return 0.0
    sample = values.ravel()[:: values.size // 100 + 1]
    mantissas = (f"{value:.15g}".partition("e")[0] for value in sample.tolist())
    digits = max(len(mantissa.replace(".", "").strip("0")) for mantissa in mantissas)
    return 10.0 ** (math.floor(math.log10(largest)) + 1 - digits) if 5 <= digits <= 12 else 0.0
