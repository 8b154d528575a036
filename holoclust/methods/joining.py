"""The bookkeeping that neighbour joining and the linkages share. The methods have a file each.

A method keeps a list of clusters, at first one for each taxon, and a matrix with a row for each cluster.
When rows i and j are joined, the new cluster takes row i, and row j goes.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.labels import Labels
from ..core.splits import Cluster, spelled
from ..core.tolerance import Matrix
from ..core.tree import Edge, Tree

Pair = tuple[int, int]
Clusters = tuple[Cluster, ...]

#: Given the clusters that could be made next, all equally good, a referee says which one to make.
Referee = Callable[[Sequence[Cluster]], int]


def first_wins(options: Sequence[Cluster]) -> int:
    """The usual referee. Rows are in alphabetical order, so ties go by the alphabet."""
    return 0


@dataclass(frozen=True, eq=False, repr=False)
class Join:
    """One round of a joining method."""

    #: The clusters at the start of the round. They name the rows and columns of the two matrices.
    clusters: Clusters
    distances: Matrix
    #: The score of each pair. The lowest wins.
    criterion: Matrix
    #: All the pairs of rows with the lowest score, and the pair that was joined.
    best: list[Pair]
    rows: Pair
    #: The lengths of the two new edges.
    lengths: tuple[float, float]

    @property
    def pair(self) -> tuple[Cluster, Cluster]:
        """The two clusters that were joined."""
        i, j = self.rows
        return self.clusters[i], self.clusters[j]

    @property
    def score(self) -> float:
        return float(self.criterion[self.rows])

    @property
    def ties(self) -> tuple[tuple[Cluster, Cluster], ...]:
        """The other pairs that had the same score."""
        return tuple((self.clusters[i], self.clusters[j]) for i, j in self.best if (i, j) != self.rows)

    def __repr__(self) -> str:
        tie = f", tied with {len(self.ties)} more" if self.ties else ""
        return f"<Join {spelled(self.pair[0])} + {spelled(self.pair[1])} at {self.score:g}{tie}>"


def one_cluster_each(labels: Labels) -> Clusters:
    return tuple(frozenset([label]) for label in labels)


def lowest_pairs(scores: Matrix, tolerance: float, precision: float = 0.0) -> list[Pair]:
    """The pairs i < j that tie for the lowest score, in reading order.

    A score ties if it exceeds the lowest by no more than `tolerance`, plus `precision` times the lowest.
    """
    n = len(scores)
    cells = scores.flatten()
    cells[:: n + 1] = np.inf  # The diagonal: a cluster cannot be joined to itself.
    lowest = cells[cells.argmin()]
    (tied,) = (cells <= lowest + tolerance + precision * abs(lowest)).nonzero()
    pairs = [divmod(cell, n) for cell in tied.tolist()]
    return [(i, j) for i, j in pairs if i < j]


def pick(best: list[Pair], clusters: Clusters, referee: Referee) -> Pair:
    """The one pair to join, among the best."""
    options = [clusters[i] | clusters[j] for i, j in best]
    return best[referee(options)]


def unite(clusters: Clusters, i: int, j: int) -> Clusters:
    """The clusters after i and j have become one."""
    united = list(clusters)
    united[i] = clusters[i] | clusters[j]
    del united[j]
    return tuple(united)


def replace_pair(matrix: Matrix, i: int, j: int, new_row: Matrix) -> Matrix:
    """A smaller matrix, with `new_row` as row and column i, and without row and column j."""
    kept = np.arange(len(matrix) - 1)
    kept[j:] += 1  # Skip j.
    smaller = matrix.take(kept, axis=0).take(kept, axis=1)
    smaller[i, :] = smaller[:, i] = new_row.take(kept)
    smaller[i, i] = 0
    return smaller


def tree_of(labels: Labels, joins: Iterable[Join], *, rooted: bool) -> Tree:
    """The tree that a run of joins builds. Each join makes one node, with two edges under it."""
    node_in_row = list(range(len(labels)))
    edges = []
    for new_node, join in enumerate(joins, start=len(labels)):
        i, j = join.rows
        edges.append(Edge(node_in_row[i], new_node, join.lengths[0]))
        edges.append(Edge(node_in_row[j], new_node, join.lengths[1]))
        node_in_row[i] = new_node
        del node_in_row[j]
    return Tree.from_edges(labels, edges, rooted=rooted)
