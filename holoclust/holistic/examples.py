"""The examples of Dress's paper, on the taxa "1", "2", "3"..."""

from itertools import combinations

from ..core.errors import InputError, refuse_above
from ..core.splits import Cluster
from ..core.systems import ClusterSystem
from .gluing import LocalData


def five_point_example() -> LocalData:
    """The paper's local weak hierarchies that are realised on every four of five points, but not on all five.

    Returns LocalData on the taxa "1" to "5".

    >>> local = hc.holistic.five_point_example()
    >>> bool(local.is_realised(within=4)), bool(local.is_realised())
    (True, False)
    """

    def allowed(inside: Cluster, outside: Cluster) -> bool:
        window = inside | outside
        if len(inside) != 2 or len(window) != 3:
            return True
        if "5" not in window:
            return inside not in ({"1", "2"}, {"3", "4"})
        return "5" not in inside and window != {"3", "4", "5"}

    return LocalData.from_rule("12345", allowed)


def two_halves_example(n: int, *, as_printed: bool = False) -> LocalData:
    """On twice `n` points, each triple allows at most six of its eight subsets, yet (n + 1)^2 clusters survive.

    They are the sets with at most one point in each half. The paper's version, `as_printed`, allows the pairs
    inside a half instead, and so seven subsets of some triples. Returns LocalData.

    >>> len(hc.holistic.two_halves_example(3).solve())
    16
    """
    refuse_above(20, n, "points in each half")
    points = [str(k) for k in range(1, 2 * n + 1)]

    def allowed(inside: Cluster, outside: Cluster) -> bool:
        if len(inside | outside) < 3 or len(inside) < 2:
            return True
        return len(inside) == 2 and (len(inside.intersection(points[:n])) != 1) == as_printed

    return LocalData.from_rule(points, allowed)


def projective_lines(dimension: int = 2) -> ClusterSystem:
    """The lines of projective space over the field of two elements. With `dimension` 2, that is the Fano plane.

    A point is a non-zero string of bits, named by its number. The line through a and b also holds a XOR b.
    Returns a ClusterSystem.

    >>> len(hc.holistic.projective_lines(2))
    7
    """
    if not 1 <= dimension <= 6:
        raise InputError(f"The dimension must be from 1 to the limit of 6, not {dimension}.")
    points = range(1, 2 ** (dimension + 1))
    lines = [map(str, (a, b, a ^ b)) for a, b in combinations(points, 2) if b < a ^ b]
    return ClusterSystem(map(str, points), lines)
