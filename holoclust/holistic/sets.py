"""The few set operations that all of Dress's paper rests on."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from math import comb

from ..core.errors import refuse_above
from ..core.labels import as_set
from ..core.splits import Cluster

MOST_SETS = 300_000


def count_subsets(n: int, most: int) -> int:
    """Count the subsets of `n` things that have at `most` so many members.

    Returns the number, with the empty set included.

    >>> hc.holistic.count_subsets(4, 2)
    11
    """
    return sum(comb(n, size) for size in range(most + 1))


def subsets(items: Collection[str], most: int | None = None) -> Iterator[Cluster]:
    """Go through the subsets of some `items`, or only those with at `most` so many members.

    Returns an iterator of frozensets, small ones first.

    >>> ["".join(sorted(subset)) for subset in hc.holistic.subsets("ABC", 2)]
    ['', 'A', 'B', 'C', 'AB', 'AC', 'BC']
    """
    most = len(items) if most is None else min(most, len(items))
    refuse_above(MOST_SETS, count_subsets(len(items), min(most, 30)), "subsets")
    return (frozenset(subset) for size in range(most + 1) for subset in combinations(sorted(items), size))


def traces(clusters: Iterable[Cluster], window: str | Iterable[str]) -> set[Cluster]:
    """Look at some `clusters` through a `window`, a set of taxa outside which nothing can be seen.

    Returns the set of what is seen of each.

    >>> hc.holistic.traces(hc.ClusterSystem("ABC", ["AB", "ABC"]), "A")
    {frozenset({'A'})}
    """
    clusters = list(clusters)
    visible = as_set(window, set().union(*clusters)) if isinstance(window, str) else frozenset(window)
    return {cluster & visible for cluster in clusters}
