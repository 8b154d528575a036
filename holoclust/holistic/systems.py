"""Section 1: cluster systems (affine), split systems (projective), and the ways between them.

The results have weight 1 throughout, except where a docstring says otherwise.
"""

from collections.abc import Iterable
from typing import TypeVar

from ..core.errors import InputError
from ..core.labels import Labels, as_labels, positions
from ..core.systems import ClusterSystem, SplitSystem

System = TypeVar("System", ClusterSystem, SplitSystem)


def kept_taxa(system: ClusterSystem | SplitSystem, keep: Iterable[str]) -> Labels:
    kept = as_labels(sorted(keep) if isinstance(keep, set | frozenset) else keep, system.labels)
    positions(kept, system.labels)
    return kept


def deletion(system: System, keep: Iterable[str]) -> System:
    """Cut a `system` of clusters or splits down to the taxa in `keep`, by forgetting the others.

    Returns a system of the same kind. Members that become equal add up their weights.

    >>> hc.holistic.deletion(hc.ClusterSystem("ABC", ["AB", "ABC", "C"]), ["A", "B"])
    {∅: 1; A B: 2}
    """
    kept = kept_taxa(system, keep)
    weights: dict[object, float] = {}
    for member, weight in system.items():
        left = member.intersection(kept) if isinstance(member, frozenset) else member.restrict(kept)
        weights[left] = weights.get(left, 0) + weight
    return type(system)(kept, weights)


def to_splits(clusters: ClusterSystem, *, infinity: str | None = None) -> SplitSystem:
    """Turn `clusters` into splits, each against the rest.

    Returns a SplitSystem with the same weights. If a new taxon named `infinity` joins the rest, nothing is
    lost.

    >>> hc.holistic.to_splits(hc.ClusterSystem("ABC", ["AB"]), infinity="O")
    {A B | C O: 1}
    """
    if infinity in clusters.labels:
        raise InputError(f"{infinity} is already a taxon. The point at infinity needs a new name.")
    return SplitSystem(clusters.labels if infinity is None else [*clusters.labels, infinity], clusters)


def to_clusters(splits: SplitSystem, *, infinity: str | None = None) -> ClusterSystem:
    """Turn `splits` into clusters.

    Returns a ClusterSystem with both sides of each split, or, seen from the taxon at `infinity`, the far side
    only. The weights stay.

    >>> hc.holistic.to_clusters(hc.SplitSystem("ABCO", ["A B | C O"]), infinity="O")
    {A B: 1}
    """
    if infinity is not None:
        positions([infinity], splits.labels)
    sides = {side: weight for split, weight in splits.items() for side in split.sides if infinity not in side}
    return ClusterSystem([label for label in splits.labels if label != infinity], sides)


def as_clusters(system: ClusterSystem | SplitSystem) -> ClusterSystem:
    """Clusters as they are, and splits as both of their sides."""
    return to_clusters(system) if isinstance(system, SplitSystem) else system


def with_ends(clusters: ClusterSystem) -> ClusterSystem:
    """Add the empty set and the set of all taxa to some `clusters`, as the paper does in every hierarchy.

    Returns a new ClusterSystem.

    >>> hc.holistic.with_ends(hc.ClusterSystem("ABC", ["AB"]))
    {∅: 1; A B: 1; A B C: 1}
    """
    return ClusterSystem(clusters.labels, {frozenset(): 1.0, frozenset(clusters.labels): 1.0, **clusters})
