"""UPGMA and the other linkage methods: join the two closest clusters, and repeat.

They differ in one thing only: how far a newly joined cluster is from each of the others.
That rule is the method's *update*. The loop comes first, and the updates follow it.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..core.distances import Distances
from ..core.tolerance import Matrix, float_error, zero_if_tiny
from .joining import Clusters, Join, Referee, first_wins, lowest_pairs, one_cluster_each, pick, replace_pair, unite


class Sizes(NamedTuple):
    """The numbers of taxa in the joined clusters A and B, and in each cluster C."""

    a: Any
    b: Any
    c: Matrix


#: From d(A, C), d(B, C), d(A, B) and the sizes, the distance from the union of A and B to C.
#: It works on whole rows, and so on every C at once.
Update = Callable[[Matrix, Matrix, Any, Sizes], Matrix]


def linkage(
    update: Update, distances: Distances, tolerance: float = 0.0, referee: Referee = first_wins
) -> Iterator[Join]:
    """Join two clusters at a time until one is left, and report each join.

    Distances within `tolerance` of each other are tied, and the `referee` settles a tie.

    >>> list(linkage(upgma, Distances([2, 5, 7, 6, 6, 4])))
    [<Join A + B at 2>, <Join C + D at 4>, <Join A B + C D at 6>]
    """
    clusters = one_cluster_each(distances.labels)
    d = distances.values
    heights = [0.0] * len(clusters)  # How far above the tips each cluster's node is.

    while len(clusters) > 1:
        best = lowest_pairs(d, tolerance, precision=float_error(1.0))
        i, j = pick(best, clusters, referee)
        height = d[i, j] / 2  # Up to the new node and down again is then d(i, j).
        yield Join(clusters, d, d, best, (i, j), edge_lengths(height, heights[i], heights[j], tolerance))

        d = replace_pair(d, i, j, distances_to_union(update, d, clusters, i, j))
        clusters = unite(clusters, i, j)
        heights[i] = height
        del heights[j]


def edge_lengths(height: float, first_height: float, second_height: float, tolerance: float) -> tuple[float, float]:
    """Each new edge climbs from its cluster's own node to the new one."""
    tolerance = tolerance / 2 + float_error(height)  # A height is half a distance.
    return zero_if_tiny(height - first_height, tolerance), zero_if_tiny(height - second_height, tolerance)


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
