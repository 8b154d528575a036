"""Neighbour joining, or NJ (Saitou and Nei 1987).

The two closest taxa need not be neighbours in the tree, because a taxon on a long branch is far
from everyone, its own neighbour included. So NJ gives each pair a discount for how far its two
members are from all the others, joins the pair that is closest after the discount, and repeats.

Below, d is the matrix of distances among the n clusters that are left, and r(i) is the sum of row i.
"""

from collections.abc import Iterator

from ..core.distances import Distances
from ..core.tolerance import Matrix, zero_if_tiny
from .joining import Join, Pair, Referee, first_wins, lowest_pairs, one_cluster_each, pick, replace_pair, unite


def neighbour_joining(distances: Distances, tolerance: float = 0.0, referee: Referee = first_wins) -> Iterator[Join]:
    """Join two clusters at a time until one is left, and report each join.

    Scores within `tolerance` of each other are tied. The `referee` settles a tie: by default, the first
    pair wins. In the example, the distances are AB, AC, AD, BC, BD and CD, and each join shows its Q.

    >>> list(neighbour_joining(Distances([11, 3, 12, 12, 21, 11])))
    [<Join A + B at -48>, <Join A B + C at -24>, <Join A B C + D at -20>]
    """
    clusters = one_cluster_each(distances.labels)
    d = distances.values
    tolerance += distances.float_error  # Allow for the computer's error in adding up a row.

    while len(clusters) > 1:
        q = q_scores(d)
        best = best_pairs(q, tolerance)
        i, j = pick(best, clusters, referee)
        lengths = edge_lengths(d, i, j, tolerance)
        yield Join(clusters, distances=d, criterion=q, best=best, rows=(i, j), lengths=lengths)

        # The new node takes the place of i, and j goes.
        d = replace_pair(d, i, j, distances_to_new_node(d, i, j))
        clusters = unite(clusters, i, j)


def q_scores(d: Matrix) -> Matrix:
    """Q(i, j) = (n - 2) d(i, j) - r(i) - r(j), for every pair at once."""
    n = len(d)
    r = d.sum(axis=1)
    discount = r[:, None] + r[None, :]  # A table whose cell (i, j) holds r(i) + r(j).
    return (n - 2) * d - discount


def edge_lengths(d: Matrix, i: int, j: int, tolerance: float) -> tuple[float, float]:
    """The edges from i and from j to their new node u. The one farther from the rest gets the longer edge.

    d(i, u) = d(i, j) / 2 + (r(i) - r(j)) / (2 (n - 2)), and d(j, u) is what remains of d(i, j).
    """
    n = len(d)
    r_i, r_j = d[i].sum(), d[j].sum()
    difference = (r_i - r_j) / (n - 2) if n > 2 else 0.0  # The last two clusters share one edge equally.
    from_i = (d[i, j] + difference) / 2
    from_j = (d[i, j] - difference) / 2
    return zero_if_tiny(from_i, tolerance), zero_if_tiny(from_j, tolerance)


def distances_to_new_node(d: Matrix, i: int, j: int) -> Matrix:
    """d(u, k) = (d(i, k) + d(j, k) - d(i, j)) / 2, for every k at once.

    The paths from i and from j to k both pass through u. Together they cover the way from u to k
    twice, and the way from i to j once.
    """
    return (d[i] + d[j] - d[i, j]) / 2


def best_pairs(q: Matrix, tolerance: float) -> list[Pair]:
    """The pairs with the lowest Q, leaving out the ties that cannot change the tree."""
    n = len(q)
    if n <= 3:
        return [(0, 1)]  # Every pair ties, and three clusters make only one unrooted tree.
    best = lowest_pairs(q, (n - 2) * tolerance)  # Q holds n - 2 times each distance.
    if n == 4:
        # A pair always ties with the other two clusters, and joining either makes the same split.
        twins = [((0, 1), (2, 3)), ((0, 2), (1, 3)), ((0, 3), (1, 2))]
        return [pair for pair, other_two in twins if pair in best or other_two in best]
    return best
