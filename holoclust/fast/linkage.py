"""Linkages for many taxa: the same joins as the plain loop, without reading every pair in every round.

Each row remembers the distance to its nearest later row. A join can make that memory stale, but never
too high, so a row is read again only when it seems to be the winner.
"""

import numpy as np

from ..core.distances import Distances
from ..core.tolerance import Matrix, float_error
from ..core.tree import Edge, Tree
from ..methods.linkage import Sizes, Update, edge_lengths
from ..methods.method import Run


def quick_linkage(update: Update, distances: Distances, tolerance: float) -> Run:
    n = len(distances)
    rows = _Rows(distances.values)
    d, sizes, heights = rows.d, np.ones(n), [0.0] * n
    node_in_row = list(range(n))
    edges = []
    for new_node in range(n, 2 * n - 1):
        i, j = rows.closest_pair(tolerance)
        between = d.item(i, j)
        from_i, from_j = edge_lengths(between / 2, heights[i], heights[j], tolerance)
        edges += [Edge(node_in_row[i], new_node, from_i), Edge(node_in_row[j], new_node, from_j)]

        rows.replace_pair(i, j, update(d[i], d[j], between, Sizes(sizes.item(i), sizes.item(j), sizes)))
        node_in_row[i], heights[i] = new_node, between / 2
        sizes[i] += sizes[j]
    return Run(Tree.from_edges(distances.labels, edges, rooted=True), rows.met_a_tie)


class _Rows:
    """A matrix that never shrinks. A row that was joined into another stays, but is marked as gone."""

    def __init__(self, values: Matrix) -> None:
        n = len(values)
        self.d = values.copy()
        self.nearest = np.array([*(values[i, i + 1 :].min() for i in range(n - 1)), np.inf])
        self.live = np.ones(n, bool)
        self.gone = np.zeros(n)  # Infinite for a row that is gone, so that adding it hides that row.
        self.met_a_tie = False

    def read(self, i: int) -> Matrix:
        """The distances from row i to the later rows. Renews its memory."""
        later = self.d[i, i + 1 :] + self.gone[i + 1 :]
        self.nearest[i] = later.item(later.argmin())
        return later

    def closest_pair(self, tolerance: float) -> tuple[int, int]:
        nearest = self.nearest
        while True:
            i = int(nearest.argmin())
            lowest = nearest.item(i)
            later = self.read(i)
            if nearest.item(i) <= lowest:  # The memory was not stale.
                break
        limit = lowest + tolerance + float_error(lowest)
        close = nearest <= limit
        if np.count_nonzero(close) > 1:
            winners = (k for k in close.nonzero()[0].tolist() if self.read(k).min() <= limit)
            i = next(winners)
            later = self.read(i)
            self.met_a_tie = self.met_a_tie or next(winners, None) is not None
        (partners,) = (later <= limit).nonzero()
        self.met_a_tie |= len(partners) > 1
        return i, i + 1 + partners.item(0)

    def replace_pair(self, i: int, j: int, new_row: Matrix) -> None:
        self.live[j] = False
        self.gone[j] = self.nearest[j] = np.inf
        (live,) = self.live.nonzero()
        self.d[i] = new_row
        self.d[:, i][live] = new_row[live]  # A column is scattered in memory, so spare its dead cells.
        np.minimum(self.nearest[:i], new_row[:i] + self.gone[:i], out=self.nearest[:i])
        self.read(i)
