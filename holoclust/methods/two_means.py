"""2-means from distances alone.

A cluster's cost W is the sum of its squared pairwise distances, divided by its size. For points in
space that is the sum of squared distances to their centre. The best cut has the least W(A) + W(B).
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..core.distances import Distances
from ..core.errors import InputError
from ..core.inputs import Data, as_distances
from ..core.labels import Labels
from ..core.splits import members
from ..core.tolerance import Matrix, float_error

MOST_TAXA = 22
MOST_TIES_LISTED = 1000


def _squares(d: Distances) -> tuple[Matrix, float]:
    """Squared distances, in a unit that keeps them from overflowing, and that unit."""
    unit = math.ldexp(1, math.frexp(d.diameter)[1])
    return (d.values / unit) ** 2, unit


def spread(d: Distances) -> float:
    """The square root of W for all the taxa of `d`."""
    squares, unit = _squares(d)
    return unit * math.sqrt(squares.sum() / 2 / len(d))


def _subset_costs(squares: Matrix) -> Matrix:
    """W for every subset, indexed by bitmask. Each new taxon doubles the table."""
    totals, sizes = np.zeros(1), np.zeros(1, np.int8)
    for new, row in enumerate(squares):
        to_new = np.zeros(1)
        for square in row[:new]:
            to_new = np.concatenate([to_new, to_new + square])
        totals = np.concatenate([totals, totals + to_new])
        sizes = np.concatenate([sizes, sizes + 1])
    totals[1:] /= sizes[1:]
    return totals


def best_halves(d: Distances, tolerance: float) -> list[Labels]:
    """Every cut is tried, in time 2^n. Tied halves come in dictionary order of their rows."""
    if len(d) > MOST_TAXA:
        raise InputError(
            f"Exact bisecting k-means tries every cut, so its limit is {MOST_TAXA} taxa, not {len(d)}. "
            "The method 'bisecting_heuristic' has no such limit, but no guarantee about outgroups either."
        )
    squares, unit = _squares(d)
    costs = _subset_costs(squares)
    # The odd masks are the halves that hold the first row. Read backwards, the table gives their complements.
    scores = np.sqrt(costs[1:-1:2] + costs[::-1][1:-1:2])
    lowest = scores.min()
    tied = 2 * np.flatnonzero(scores <= lowest + float_error(lowest) + tolerance / unit) + 1
    in_order = tied[_dictionary_rank(tied, len(d)).argsort()]
    return [members(int(mask), d.labels) for mask in in_order[:MOST_TIES_LISTED]]


def _dictionary_rank(masks: NDArray[np.intp], rows: int) -> NDArray[np.intp]:
    """Where each subset stands when all are spelled out and sorted: A, AB, ABC, AC..."""
    rank = np.zeros_like(masks)
    for row in range(1, rows):
        takes_it = (masks >> row) & 1 == 1
        skips_it = ~takes_it & (masks >> row > 0)
        subsets_with_it = 2 ** (rows - 1 - row)
        rank[takes_it] += 1
        rank[skips_it] += subsets_with_it  # All of those come first.
    return rank


def good_halves(d: Distances, tolerance: float) -> list[Labels]:
    """Start from the two farthest taxa, then move one taxon at a time while that lowers the cost."""
    squares, _ = _squares(d)
    a, b = 0, 1
    if d.diameter > tolerance:
        a, b = np.argwhere(d.values >= d.diameter - tolerance)[0]
    inside = d.values[a] <= d.values[b] + tolerance
    inside[b] = False
    while True:
        cost, costs_after_move = _costs(squares, inside)
        lowest = costs_after_move.min()
        # Near-ties go to the first row, so that the scale of the data cannot matter.
        if lowest >= cost * (1 - 1e-9):
            return [tuple(label for label, side in zip(d.labels, inside) if side == inside[0])]
        mover = np.flatnonzero(costs_after_move <= lowest + 1e-10 * abs(lowest))[0]
        inside[mover] = not inside[mover]


def _costs(squares: Matrix, inside: NDArray[np.bool_]) -> tuple[float, Matrix]:
    """The cost of a cut, and what it would be if each taxon in turn changed sides."""
    cost, after_move = 0.0, np.zeros(len(squares))
    for half in (inside, ~inside):
        to_half = squares @ half
        total, size = to_half[half].sum() / 2, half.sum()
        cost += total / size
        step = np.where(half, -1, 1)  # A member would leave, and an outsider would come in.
        after_move += (total + step * to_half) / np.maximum(size + step, 1)
        after_move[size + step == 0] = np.inf  # No half may become empty.
    return cost, after_move


def two_means(d: Data) -> tuple[Labels, Labels]:
    """Cut the taxa of `d` into the two tightest groups, by trying every cut.

    Returns two tuples of labels. This is the cut that the method "bisecting" makes again and again.

    >>> hc.two_means(hc.Distances.from_points({"A": 0, "B": 1, "C": 7, "D": 9}))
    (('A', 'B'), ('C', 'D'))
    """
    d = as_distances(d)
    if len(d) < 2:
        raise InputError("It takes at least two taxa to make two clusters.")
    half = best_halves(d.restrict(sorted(d.labels)), d.tolerance)[0]
    return half, tuple(sorted(set(d.labels) - set(half)))
