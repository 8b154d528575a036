"""UPGMA and the other linkage methods: join the two closest clusters, and repeat.

They differ in one thing only: how far a newly joined cluster is from each of the others.
That rule is the method's *update*. The loop comes first, and the updates follow it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..core.distances import Distances
from ..core.tolerance import Matrix, float_error, zero_if_tiny
from .joining import (
    Clusters,
    Join,
    Pair,
    Referee,
    first_wins,
    lowest_pairs,
    one_cluster_each,
    pick,
    replace_pair,
    unite,
)


def linkage(
    update: Update, distances: Distances, tolerance: float = 0.0, referee: Referee = first_wins
) -> Iterator[Join]:
    """Join two clusters at a time until one is left, and report each join.

    Distances within `tolerance` of each other are tied. The `referee` settles a tie: by default, the first
    pair wins. In the example, the distances are AB, AC, AD, BC, BD and CD, and each join shows its distance.

    >>> list(linkage(upgma, Distances([2, 5, 7, 6, 6, 4])))
    [<Join A + B at 2>, <Join C + D at 4>, <Join A B + C D at 6>]
    """
    clusters = one_cluster_each(distances.labels)
    d = distances.values
    heights = [0.0] * len(clusters)  # How far above the tips each cluster's node is.

    while len(clusters) > 1:
        best = closest_pairs(d, tolerance)
        i, j = pick(best, clusters, referee)
        height = d[i, j] / 2  # Up to the new node and down again is then d(i, j).
        lengths = edge_lengths(height, heights[i], heights[j], tolerance)
        yield Join(clusters, distances=d, criterion=d, best=best, rows=(i, j), lengths=lengths)

        # The union takes the place of i, and j goes.
        d = replace_pair(d, i, j, distances_to_union(update, d, clusters, i, j))
        clusters = unite(clusters, i, j)
        heights[i] = height
        del heights[j]


def closest_pairs(d: Matrix, tolerance: float) -> list[Pair]:
    """The pairs at the smallest distance, allowing for the computer's error in numbers of that size."""
    return lowest_pairs(d, tolerance, precision=float_error(1.0))


def edge_lengths(height: float, first_height: float, second_height: float, tolerance: float) -> tuple[float, float]:
    """Each new edge climbs from its cluster's own node to the new one."""
    tolerance = tolerance / 2 + float_error(height)  # A height is half a distance.
    return zero_if_tiny(height - first_height, tolerance), zero_if_tiny(height - second_height, tolerance)


class Sizes(NamedTuple):
    """The numbers of taxa in the joined clusters A and B, and in each other cluster C."""

    a: Any
    b: Any
    c: Matrix


#: From d(A, C), d(B, C), d(A, B) and the sizes, the distance from the union of A and B to C.
#: It works on whole rows, and so on every C at once. Only `centre_linkages.py` needs d(A, B) and C's size.
Update = Callable[[Matrix, Matrix, Any, Sizes], Matrix]


def distances_to_union(update: Update, d: Matrix, clusters: Clusters, i: int, j: int) -> Matrix:
    """The row of the cluster that i and j make together."""
    sizes = np.array([len(cluster) for cluster in clusters], float)
    return update(d[i], d[j], d[i, j], Sizes(sizes[i], sizes[j], sizes))


def upgma(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """The average distance over all pairs of taxa, so the larger of A and B counts for more."""
    share_of_a = sizes.a / (sizes.a + sizes.b)
    return share_of_a * ac + (1 - share_of_a) * bc


def wpgma(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """A and B count equally, whatever their sizes."""
    return (ac + bc) / 2


def single(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """Two clusters are as close as their closest members."""
    return np.minimum(ac, bc)


def complete(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """Two clusters are as far apart as their farthest members."""
    return np.maximum(ac, bc)
