"""How wildly may clusters overlap? Hierarchies, weak hierarchies and their generalisations.

All of them limit the *tangles*: families of clusters in which each cluster is needed for the
intersection, because it alone leaves out some taxon that the others share. None of these tests
asks for the empty set or the whole set.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from ..core.answer import Answer
from ..core.errors import InputError, listed, refuse_above
from ..core.splits import Cluster, braced, by_size, overlap
from ..core.systems import ClusterSystem, SplitSystem, require
from .sets import MOST_SETS, traces
from .systems import to_clusters

MOST_TRIES = 3_000_000


class Tangle(NamedTuple):
    """`left_out[i]` holds the taxa that lie in every cluster but the i-th; `shared` those that lie in all."""

    clusters: tuple[Cluster, ...]
    left_out: tuple[Cluster, ...]
    shared: Cluster

    def __str__(self) -> str:
        taxa = listed(min(group) for group in self.left_out)
        return f"{listed(map(braced, self.clusters))} each leave out one of {taxa} and hold the rest"


def tangles(system: ClusterSystem, most: int) -> Iterator[Tangle]:
    """Every tangle of up to `most` clusters. Part of a tangle is a tangle, so they grow one cluster at a time."""
    require(system, ClusterSystem)
    clusters, tries = by_size(system), 0
    todo = [(Tangle((), (), frozenset(system.labels)), 0)]
    while todo:
        tangle, start = todo.pop()
        tries += len(clusters) - start
        refuse_above(MOST_TRIES, tries, "families of clusters to try", "Use fewer clusters.")
        for k, cluster in enumerate(clusters[start:], start=start):
            if not tangle.shared <= cluster and not any(map(cluster.isdisjoint, tangle.left_out)):
                left_out = (*(group & cluster for group in tangle.left_out), tangle.shared - cluster)
                yield (grown := Tangle((*tangle.clusters, cluster), left_out, tangle.shared & cluster))
                if grown.shared and len(left_out) < most:
                    todo.append((grown, k + 1))


def _check_kl(k: int, ell: int) -> None:
    if k < -1 or ell < 0:
        raise InputError(f"A (k, l)-hierarchy needs k >= -1 and l >= 0, not ({k}, {ell}).")


def is_kl_hierarchy(system: ClusterSystem, k: int, ell: int) -> Answer:
    """Does every tangle of `ell` + 1 clusters of a `system` share at most `k` taxa?

    A hierarchy is the case (0, 1), and a weak hierarchy the case (-1, 2). Returns an Answer. The witness of a
    no is a Tangle.

    >>> hc.holistic.is_kl_hierarchy(hc.ClusterSystem("ABC", ["AB", "BC"]), 1, 1)
    Yes: no 2 clusters are tangled around more than 1 taxa.
    """
    _check_kl(k, ell)
    for tangle in tangles(system, ell + 1):
        if len(tangle.clusters) == ell + 1 and len(tangle.shared) > k:
            return Answer.no(f"{tangle}" + (f", and they share {braced(tangle.shared)}" if k >= 0 else ""), tangle)
    return Answer.yes(f"no {ell + 1} clusters are tangled" + (f" around more than {k} taxa" if k >= 0 else ""))


def is_hierarchy(system: ClusterSystem) -> Answer:
    """Are any two clusters of a `system` nested or disjoint, as in a rooted tree?

    Returns an Answer. The witness of a no is two clusters that overlap.

    >>> hc.holistic.is_hierarchy(hc.ClusterSystem("ABC", ["AB", "BC"]))
    No: {A, B} and {B, C} overlap, and neither holds the other.
    """
    require(system, ClusterSystem)
    for one, other in combinations(by_size(system), 2):
        if overlap(one, other):
            return Answer.no(f"{braced(one)} and {braced(other)} overlap, and neither holds the other", (one, other))
    return Answer.yes("any two clusters are nested or disjoint")


def is_weak_hierarchy(system: ClusterSystem) -> Answer:
    """Do no three taxa show all three of their pairs, among the clusters of a `system`?

    Returns an Answer. The witness of a no is a Tangle of three clusters.

    >>> hc.holistic.is_weak_hierarchy(hc.ClusterSystem("ABC", ["AB", "BC", "AC"]))
    No: A, B and C show all three of their pairs, in {A, B}, {A, C} and {B, C}.
    """
    answer = is_kl_hierarchy(system, -1, 2)
    if answer:
        return Answer.yes("no three taxa show all three of their pairs")
    taxa, clusters = listed(sorted(map(min, answer.witness.left_out))), listed(map(braced, answer.witness.clusters))
    return Answer.no(f"{taxa} show all three of their pairs, in {clusters}", answer.witness)


def breadth(system: ClusterSystem) -> int:
    """How wildly do the clusters of a `system` overlap?

    Returns the number of clusters in its largest tangle. A weak hierarchy has breadth 2 at most.

    >>> hc.holistic.breadth(hc.ClusterSystem("ABC", ["AB", "BC", "AC"]))
    3
    """
    return max((len(tangle.clusters) for tangle in tangles(system, len(system))), default=0)


def is_weakly_compatible(splits: SplitSystem) -> Answer:
    """Are no four taxa divided in all three ways by these `splits`?

    Returns an Answer. The witness of a no is those four taxa.

    >>> hc.holistic.is_weakly_compatible(hc.SplitSystem("ABCD", ["AB", "AC", "AD"]))
    No: A, B, C and D are split in all three ways.
    """
    require(splits, SplitSystem)
    for taxon in splits.labels:
        if not (answer := is_weak_hierarchy(to_clusters(splits, infinity=taxon))):
            quartet = tuple(sorted([taxon, *map(min, answer.witness.left_out)]))
            return Answer.no(f"{listed(quartet)} are split in all three ways", quartet)
    return Answer.yes("no four taxa are split in all three ways")


def is_locally_kl(system: ClusterSystem, k: int, ell: int) -> Answer:
    """The same question as is_kl_hierarchy, asked of each window of `k` + `ell` + 2 taxa.

    No window may show more than `ell` traces of the `system` that lack just one of its taxa. Returns an Answer.
    The witness of a no is the window.

    >>> hc.holistic.is_locally_kl(hc.ClusterSystem("ABC", ["AB", "BC"]), 0, 1)
    No: {A, B, C} shows {A, B} and {B, C}.
    """
    _check_kl(k, ell)
    size = k + ell + 2
    refuse_above(MOST_SETS, comb(len(system.labels), size), "subsets")
    for window in map(frozenset, combinations(system.taxa, size)):
        large = by_size(trace for trace in traces(system, window) if len(trace) == size - 1)
        if len(large) > ell:
            return Answer.no(f"{braced(window)} shows {listed(map(braced, large))}", window)
    return Answer.yes(f"no {size} taxa show more than {ell} of their subsets of size {size - 1}")
