"""Section 1: two more ways to cut a system down to fewer taxa. The usual way is `deletion`."""

from collections.abc import Iterable

from ...core.systems import ClusterSystem
from ..systems import System, as_clusters, kept_taxa


def contraction(system: System, keep: Iterable[str]) -> System:
    """Cut a `system` down to `keep`, using only the clusters (or split sides) that hold all of the other taxa.

    Returns a system of the same kind, with weights of 1. For splits this is no restriction in the paper's
    sense: two steps can give more than one step does.

    >>> hc.holistic.contraction(hc.ClusterSystem("ABC", ["AB", "AC"]), ["A", "B"])
    {A: 1}
    """
    kept = kept_taxa(system, keep)
    rest = set(system.labels) - set(kept)
    return type(system)(kept, [cluster - rest for cluster in as_clusters(system) if rest <= cluster])


def focus(system: ClusterSystem, keep: Iterable[str]) -> ClusterSystem:
    """Cut a cluster `system` down to `keep`, using only the clusters that lie inside it.

    Returns a ClusterSystem with their weights.

    >>> hc.holistic.focus(hc.ClusterSystem("ABC", ["AB", "AC"]), ["A", "B"])
    {A B: 1}
    """
    kept = kept_taxa(system, keep)
    return ClusterSystem(kept, {cluster: weight for cluster, weight in system.items() if cluster <= set(kept)})
