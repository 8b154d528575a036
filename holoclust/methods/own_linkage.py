"""A linkage method from any linkage function, as in Definition 12 of Ackerman, Brown and Loker."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from ..core.distances import Distances
from ..core.errors import InputError
from ..core.labels import Labels
from ..core.splits import Cluster
from ..core.tolerance import DOUBLE_PRECISION
from .joining import Join, Referee, lowest_pairs, one_cluster_each, pick, replace_pair, unite
from .linkage import edge_lengths
from .method import Method, joining_method, name_of

LinkageFunction = Callable[[Labels, Labels, Distances], float]


def linkage_method(function: LinkageFunction) -> Method:
    """Make a linkage method of your own.

    Your `function(one, other, d)` gets two clusters, as tuples of labels, and the distances among just those
    taxa. It gives a number. Returns the method that always joins the two clusters for which `function` is
    lowest, to pass wherever a method's name would go.

    >>> def farthest(one, other, d):
    ...     return max(d[a, b] for a in one for b in other)
    >>> print(hc.build_tree(hc.Distances([2, 6, 8]), hc.linkage_method(farthest)))
    ((A:1,B:1):3,C:4);
    """
    return joining_method(name_of(function), partial(own_linkage, function), rooted=True, measures=False)


def own_linkage(function: LinkageFunction, d: Distances, tolerance: float, referee: Referee) -> Iterator[Join]:
    """There is no formula for a new cluster's row here, so the function is asked again after each join."""

    def between(one: Cluster, other: Cluster) -> float:
        first, second = sorted([tuple(sorted(one)), tuple(sorted(other))])
        return link(function, first, second, d)

    clusters = one_cluster_each(d.labels)
    heights = [0.0] * len(d)
    scores = np.zeros((len(d), len(d)))
    for i, j in combinations(range(len(d)), 2):
        scores[i, j] = scores[j, i] = between(clusters[i], clusters[j])

    while len(clusters) > 1:
        # The function's units are unknown, so its values are compared by their own size.
        best = lowest_pairs(scores, 0.0, precision=DOUBLE_PRECISION)
        i, j = pick(best, clusters, referee)
        height = scores[i, j] / 2
        lengths = edge_lengths(height, heights[i], heights[j], DOUBLE_PRECISION * abs(scores[i, j]))
        yield Join(clusters, distances=scores, criterion=scores, best=best, rows=(i, j), lengths=lengths)

        union = clusters[i] | clusters[j]
        new_row = [0.0 if other <= union else between(union, other) for other in clusters]
        scores = replace_pair(scores, i, j, np.array(new_row))
        clusters = unite(clusters, i, j)
        heights[i] = height
        del heights[j]


def link(function: LinkageFunction, one: Labels, other: Labels, d: Distances) -> float:
    """Ask the function, showing it nothing but the two clusters."""
    value = function(one, other, d.restrict(one + other))
    if not isinstance(value, int | float | np.number) or not math.isfinite(value):
        raise InputError(f"{name_of(function)} returned {value!r} for {one} and {other}. Return a finite number.")
    return float(value)
