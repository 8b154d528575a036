"""Section 2.3: the few taxa that decide how well a weighted system holds a set together."""

from ...core.splits import Cluster
from ...core.systems import ClusterSystem
from ..sets import subsets


def critical_sets(system: ClusterSystem) -> list[Cluster]:
    """Find the sets whose best-weighted cluster in a `system` gets strictly better whichever taxon is dropped.

    Returns a list of sets. If no cluster weighs more than its parts, none has more taxa than the system's
    breadth.

    >>> [sorted(taxa) for taxa in hc.holistic.critical_sets(hc.ClusterSystem("AB", {"A": 2, "B": 2, "AB": 1}))]
    [[], ['A', 'B']]
    """

    def best(taxa: Cluster) -> float:
        return max((weight for cluster, weight in system.items() if taxa <= cluster), default=float("-inf"))

    return [taxa for taxa in subsets(system.labels) if all(best(taxa) < best(taxa - {x}) for x in taxa)]
