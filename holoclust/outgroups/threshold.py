"""How far is far enough? Theorems 1 to 3 say that such a distance exists; this gives one."""

import math
from collections.abc import Iterable

from ..build import METHODS, MethodLike, as_method
from ..core.inputs import Data, as_distances, divide
from ..methods.two_means import spread


def independence_threshold(d: Data, outgroup: str | Iterable[str], method: MethodLike = "upgma") -> float:
    """How far from the ingroup must the `outgroup` be, for the `method` to be sure of keeping its tree and root?

    Returns a distance. The guarantee holds if every distance in `d` from ingroup to outgroup exceeds it. It is
    infinite where none is known: for NJ and its relatives, the heuristic, and your own methods.

    >>> hc.independence_threshold(hc.Distances([2, 6, 9, 5, 9, 9]), "D", "upgma")
    6.0
    """
    d, chosen = as_distances(d), as_method(method)
    inside, outside = (d.restrict(group) for group in divide(d.labels, outgroup))
    diameter = max(inside.diameter, outside.diameter)

    if chosen in (METHODS["single"], METHODS["complete"], METHODS["upgma"], METHODS["wpgma"]):
        return diameter  # Each group is then finished before any join crosses between them.
    if chosen in (METHODS["centroid"], METHODS["median"]):
        return diameter * math.sqrt(2)
    if chosen is METHODS["ward"]:
        return diameter * math.sqrt(max(len(inside), len(outside), 2) / 2)
    if chosen is METHODS["bisecting"]:
        # Any other first cut leaves a mixed half, which costs at least half the square of the distance.
        return math.sqrt(2) * math.hypot(spread(inside), spread(outside))
    return math.inf
