"""Split decomposition (Bandelt and Dress 1992): the splits that are never last in any quartet."""

import math

import numpy as np
from numpy.typing import NDArray

from ..core.distances import Distances
from ..core.errors import refuse_above
from ..core.inputs import as_distances
from ..core.progress import progress
from ..core.systems import SplitSystem
from ..core.tolerance import Matrix
from .trees import is_compatible

MOST_TAXA = 300


def split_decomposition(d: Distances, *, tolerance: float | None = None) -> SplitSystem:
    """Find the splits that come last in no quartet of `d`. They may conflict, but only mildly.

    Such a d-split stays one when a taxon is removed. So taxa are added one at a time, to either side of each
    split so far, and only the quartets with the newcomer need a look. Time n^6 at worst.

    Returns a SplitSystem from each d-split to its isolation index, with the splits of single taxa included. An
    index no larger than `tolerance` counts as zero.

    >>> hc.split_decomposition(hc.datasets.load("box")).inner()
    {A B | C D: 3; A D | B C: 2}
    """
    d = as_distances(d)
    refuse_above(MOST_TAXA, len(d), "taxa for split decomposition")
    tolerance = d.tolerance_with_rounding(tolerance)
    splits: list[tuple[list[int], list[int], float]] = []
    for new in progress(range(1, len(d)), "Split decomposition", len(d) - 1):
        options = [(left, right, index) for a, b, index in splits for left, right in ((a, b), (b, a))]
        options.append(([], list(range(new)), math.inf))  # The newcomer alone against the rest.
        splits = []
        for left, right, so_far in options:
            index = min(so_far, _index_with(d.values, new, np.array([*left, new]), np.array(right), tolerance))
            if index > tolerance:
                splits.append(([*left, new], right, index))
    system = SplitSystem(d.labels, {tuple(d.labels[row] for row in left): index for left, _, index in splits})
    return SplitSystem(d.labels, system, note=_summary(d, system, tolerance))


def _index_with(d: Matrix, new: int, left: NDArray[np.int_], right: NDArray[np.int_], tolerance: float) -> float:
    """The least lead of new, a | x, y over its stronger rival, or the first found at or below `tolerance`."""
    to_right, within = d[new, right], d[right[:, None], right]
    lead = math.inf
    # A split that fails nearly always fails on its first taxon, so that one is tried alone.
    is_large = len(left) > 1 and len(left) * len(right) ** 2 > 2000
    for some in (left[:1], left[1:]) if is_large else (left,):
        crossed = to_right[:, None] + d[some[:, None], right][:, None, :]
        rivals = np.maximum(crossed, crossed.transpose(0, 2, 1))
        rivals -= within
        lead = min(lead, (rivals.min(axis=(1, 2)) - d[new, some]).min() / 2)
        if lead <= tolerance:
            break
    return lead


def split_distances(splits: SplitSystem) -> Matrix:
    """Turn weighted `splits` back into distances.

    Returns a square array with, for each two taxa, the total weight of the splits that separate them.

    >>> hc.holistic.split_distances(hc.SplitSystem("ABC", {"A": 1, "B": 2}))[0]
    array([0., 3., 1.])
    """
    total = np.zeros((len(splits.labels),) * 2)
    for split, weight in splits.items():
        small = split.sides[0]
        side = np.array([label in small for label in splits.labels])
        total += weight * (side[:, None] != side)
    return total


def residue(d: Distances, splits: SplitSystem) -> Matrix:
    """What do the `splits` leave unexplained of the distances `d`?

    Returns a square array of the differences, in the order of the splits' labels.

    >>> box = hc.datasets.load("box")
    >>> hc.holistic.residue(box, hc.buneman_splits(box))[0]
    array([0., 2., 4., 2.])
    """
    return as_distances(d).restrict(splits.labels).values - split_distances(splits)


def fit(d: Distances, splits: SplitSystem) -> float:
    """How much of the distances `d` do the `splits` explain?

    Returns their share of the total distance, from 0 to 1.

    >>> box = hc.datasets.load("box")
    >>> hc.holistic.fit(box, hc.buneman_splits(box)), hc.holistic.fit(box, hc.split_decomposition(box))
    (0.5, 1.0)
    """
    total = as_distances(d).restrict(splits.labels).values.sum()
    return float(split_distances(splits).sum() / total) if total else 1.0


def _summary(d: Distances, splits: SplitSystem, tolerance: float) -> str:
    is_tree = is_compatible(splits)
    if is_tree and np.abs(residue(d, splits)).max() <= len(d) * tolerance:
        return "These distances fit a tree exactly, so there are no boxes."
    boxes = " None of them conflict, so there are no boxes." if is_tree else ""
    return f"The splits explain {fit(d, splits):.0%} of the distances.{boxes}"
