"""The strong clusters C_s (section 2.1) and the weak clusters H_s (section 2.3), quickly."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.errors import refuse_above
from ..core.progress import progress
from ..core.splits import members
from ..core.systems import ClusterSystem
from ..core.tolerance import Matrix, checked_tolerance
from ..fast.buneman import strong_masks
from .similarity import as_similarity

MOST_TAXA_STRONG, MOST_TAXA_WEAK = 3000, 300


def strong_clusters(d: Any, *, tolerance: float | None = None) -> ClusterSystem:
    """Find the sets whose members are all closer to each other than to any outsider. The paper calls them C_s.

    `d` is distances or a Similarity. Returns a ClusterSystem from each set to its strong index, which must
    exceed `tolerance`. The empty set and the whole set have no test to fail, and weigh infinity.

    >>> hc.strong_clusters(hc.datasets.load("box")).inner()
    {A B: 1; C D: 1}
    """
    s = as_similarity(d)
    refuse_above(MOST_TAXA_STRONG, len(s.labels), "taxa for strong clusters")
    found = strong_masks(s.values, s.tolerance if tolerance is None else checked_tolerance(tolerance))
    proper = {members(mask, s.labels): index for mask, index in found.items()}
    return ClusterSystem(s.labels, {(): math.inf, **proper, s.labels: math.inf})


def weak_clusters(d: Any, *, tolerance: float | None = None) -> ClusterSystem:
    """Find the sets in which no outsider is as close to both of two members as they are. The paper calls them H_s.

    Such a set is all that lies between its two least similar members, so each pair gives one candidate.

    `d` is distances or a Similarity. Returns a ClusterSystem from each set to its weak index, which must exceed
    `tolerance`. The empty set and the whole set weigh infinity.

    >>> hc.weak_clusters(hc.datasets.load("box")).inner()
    {A B: 3; A D: 2; B C: 2; C D: 3}
    """
    s = as_similarity(d)
    refuse_above(MOST_TAXA_WEAK, len(s.labels), "taxa for weak clusters")
    tolerance = s.tolerance if tolerance is None else checked_tolerance(tolerance)
    values, labels = s.values, np.array(s.labels, object)
    found = {(): math.inf, s.labels: math.inf}
    tried = set()
    for a in progress(range(len(labels)), "Weak clusters", len(labels)):
        # For each b from a on, the taxa that are as similar to both a and b as those are to each other.
        candidates = np.minimum(values[a], values[a:]) >= values[a, a:, None]
        for inside in candidates:
            if inside.tobytes() not in tried and inside.any() and not inside.all():
                tried.add(inside.tobytes())
                index = _weak_index(values, inside, tolerance)
                if index > tolerance:
                    found[tuple(labels[inside])] = index
    return ClusterSystem(s.labels, found)


def _weak_index(s: Matrix, inside: NDArray[np.bool_], tolerance: float) -> float:
    """The weak index, or the first value found at or below `tolerance`."""
    rows = s[inside]
    within, across = rows[:, inside], rows[:, ~inside]
    index = math.inf
    for start in range(0, len(rows), 8):
        rivals = np.minimum(across[start : start + 8, None], across[start:]).max(axis=2)
        index = min(index, (within[start : start + 8, start:] - rivals).min())
        if index <= tolerance:
            break
    return index
