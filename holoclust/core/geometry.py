"""Are these distances a metric, those of a tree, or those of a clock? Each "no" names the taxa."""

from collections.abc import Callable

import numpy as np

from .answer import Answer
from .distances import Distances
from .errors import listed
from .inputs import as_distances
from .tolerance import Matrix


def _bad_triple(
    values: Matrix, combine: Callable[[Matrix, Matrix], Matrix], tolerance: float
) -> tuple[int, int, int] | None:
    """Some i, j, k with values[i, j] above combine(values[i, k], values[k, j])."""
    for k, row in enumerate(values):
        excess = values - combine(row[:, None], row)
        if excess.max() > tolerance:
            i, j = divmod(int(excess.argmax()), len(values))
            return i, j, k
    return None


def is_metric(d: Distances, *, tolerance: float | None = None) -> Answer:
    """Is no detour a short cut? That is the triangle inequality, d(a, b) <= d(a, c) + d(c, b).

    Returns an Answer for the distances `d`. The witness of a no is (a, b, c). An excess within `tolerance` is
    forgiven.

    >>> hc.is_metric(hc.Distances([9, 2, 3]))
    No: A to B is 9, but the way through C is only 5.
    """
    d = as_distances(d)
    if triple := _bad_triple(d.values, np.add, d.tolerance_with_rounding(tolerance) + d.rounding):
        a, b, c = (d.labels[k] for k in triple)
        return Answer.no(f"{a} to {b} is {d[a, b]:g}, but the way through {c} is only {d[a, c] + d[c, b]:g}", (a, b, c))
    return Answer.yes("every triangle inequality holds")


def is_ultrametric(d: Distances, *, tolerance: float | None = None) -> Answer:
    """Could the distances `d` come from a clock? Then the two largest in every triple are equal.

    Returns an Answer. The witness of a no is three taxa. A difference within `tolerance` is forgiven.

    >>> hc.is_ultrametric(hc.Distances([2, 6, 8]))
    No: among B, C and A the two largest distances are 8 and 6.
    """
    d = as_distances(d)
    if triple := _bad_triple(d.values, np.maximum, d.tolerance_with_rounding(tolerance)):
        a, b, c = (d.labels[k] for k in triple)
        second = max(d[a, c], d[c, b])
        return Answer.no(f"among {a}, {b} and {c} the two largest distances are {d[a, b]:g} and {second:g}", (a, b, c))
    return Answer.yes("in every triple the two largest distances are equal")


def is_additive(d: Distances, *, tolerance: float | None = None) -> Answer:
    """Are the distances `d` the path lengths of a tree with no negative edge?

    That is so when they are a metric and, in every quartet, the two largest of these three sums are equal: d(a,
    b) + d(c, d), d(a, c) + d(b, d) and d(a, d) + d(b, c). Checking the quartets that hold the first taxon is
    enough.

    Returns an Answer. The witness of a no is the offending taxa. A difference within `tolerance` is forgiven.

    >>> hc.is_additive(hc.datasets.load("box"))
    No: for A, B, C and D the two largest sums are 14 and 10.
    """
    d = as_distances(d)
    if not (metric := is_metric(d, tolerance=tolerance)):
        return metric
    from_first = d.values[0]
    shifted = (d.values - from_first[:, None] - from_first)[1:, 1:]
    np.fill_diagonal(shifted, shifted.min(initial=0))
    if triple := _bad_triple(shifted, np.maximum, d.tolerance_with_rounding(tolerance) + d.rounding):
        a, b, c, e = quartet = (d.labels[0], *(d.labels[k + 1] for k in sorted(triple)))
        _, second, largest = sorted([d[a, b] + d[c, e], d[a, c] + d[b, e], d[a, e] + d[b, c]])
        return Answer.no(f"for {listed(quartet)} the two largest sums are {largest:g} and {second:g}", quartet)
    return Answer.yes("in every quartet the two largest sums are equal, so a tree fits exactly")
