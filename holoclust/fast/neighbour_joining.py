"""Neighbour joining for many taxa: the same joins as the plain loop, without scoring every pair.

With u = row sum / (n - 2), a pair's score is d[i, j] - u[i] - u[j]. Each row keeps a lower bound on
its least d[i, j] - u[j]. A join changes u only a little, so the bounds stay nearly right, and only
the few rows whose bound can still beat the best pair need another look.
"""

import numpy as np

from ..core.distances import Distances
from ..core.tolerance import Matrix, zero_if_tiny
from ..core.tree import Edge, Tree
from ..methods.method import Run

ROWS_AT_ONCE = 32


def quick_nj(distances: Distances, tolerance: float) -> Run:
    n = len(distances)
    tolerance += distances.float_error
    rows = _Rows(distances.values)
    node_of = list(range(n))  # By a cluster's first row in the input.
    edges = []
    for new_node in range(n, 2 * n - 1):
        i, j = rows.best_pair(tolerance)
        between = rows.d[i, j]
        difference = rows.u[i] - rows.u[j] if len(rows.d) > 2 else 0.0
        first, second = rows.first_row[i], rows.first_row[j]
        edges.append(Edge(node_of[first], new_node, zero_if_tiny((between + difference) / 2, tolerance)))
        edges.append(Edge(node_of[second], new_node, zero_if_tiny((between - difference) / 2, tolerance)))
        node_of[first] = new_node
        if len(rows.d) > 2:
            rows.join(i, j)
    return Run(Tree.from_edges(distances.labels, edges, rooted=False), rows.met_a_tie)


class _Rows:
    """The matrix, with an infinite diagonal. It shrinks in place: the last row fills the hole that a join leaves."""

    def __init__(self, values: Matrix) -> None:
        n = len(values)
        self.d = values.copy()
        self.first_row = np.arange(n)  # Rows move, and the tie rule needs their first places.
        self.bounds = np.full(n, -np.inf)
        self.met_a_tie = False
        self._sum_afresh()
        self.u = self.sums / max(n - 2, 1)

    def _sum_afresh(self) -> None:
        """Running sums drift, so this is done again whenever an eighth of the rows have gone."""
        n = len(self.d)
        np.fill_diagonal(self.d, 0)
        self.sums = self.d.sum(axis=1)
        np.fill_diagonal(self.d, np.inf)
        self.next_fresh_sum = n - max(n // 8, 1)

    def best_pair(self, tolerance: float) -> tuple[int, int]:
        """The pair to join, with the row of the earlier cluster first."""
        d, u, first_row = self.d, self.u, self.first_row
        if len(d) <= 3:
            i, j = first_row.argsort().tolist()[:2]
            return i, j
        tied, best = self._best_rows(tolerance)
        i = tied[first_row[tied].argmin()]
        (partners,) = (d[i] - u - u[i] <= best + tolerance).nonzero()
        j = partners[first_row[partners].argmin()]
        self.met_a_tie |= len(partners) > 1 or (len(tied) > 2 and len(d) > 4)
        return (i, j) if first_row[i] < first_row[j] else (j, i)

    def _best_rows(self, tolerance: float) -> tuple[np.ndarray, float]:
        """The rows that hold the lowest score, and that score. Tightens the bounds of the rows that it reads."""
        d, u = self.d, self.u
        hopes = self.bounds - u  # No score in a row is below its hope.
        likely = hopes.argmin()
        best = hopes[likely] = (d[likely] - u).min() - u[likely]
        # Twice the tolerance, because the bounds carry float error of their own.
        (rows,) = (hopes <= best + 2 * tolerance).nonzero()
        if len(rows) > ROWS_AT_ONCE:
            rows = rows[hopes[rows].argsort()]
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[start : start + ROWS_AT_ONCE]
            if hopes[some[0]] > best + 2 * tolerance:
                break
            block = d[some]
            block -= u
            self.bounds[some] = least = block.min(axis=1)
            hopes[some] = scores = least - u[some]
            best = min(best, scores.min())
        return rows[hopes[rows] <= best + tolerance], best

    def join(self, i: int, j: int) -> None:
        d = self.d
        between = d[i, j]
        d[i, i] = d[j, j] = 0
        both = d[i] + d[j]
        new_row = (both - between) / 2
        self.sums += new_row - both
        self.sums[i] = new_row.sum()
        new_row[i] = np.inf
        d[i] = d[:, i] = new_row

        last = len(d) - 1
        self._move_last_row_to(j)
        if last <= self.next_fresh_sum:
            self._sum_afresh()
        self._renew_bounds(new=j if i == last else i)

    def _move_last_row_to(self, j: int) -> None:
        d, last = self.d, len(self.d) - 1
        d[j] = d[:, j] = d[last].copy()
        d[j, j] = np.inf
        for vector in (self.sums, self.u, self.bounds, self.first_row):
            vector[j] = vector[last]
        self.d = d[:last, :last]
        self.sums, self.u = self.sums[:last], self.u[:last]
        self.bounds, self.first_row = self.bounds[:last], self.first_row[:last]

    def _renew_bounds(self, new: int) -> None:
        old_u = self.u
        self.u = u = self.sums / max(len(self.d) - 2, 1)
        old_u[new] = np.inf  # The new node has no past.
        self.bounds -= (u - old_u).max()
        np.minimum(self.bounds, self.d[new] - u[new], out=self.bounds)
        self.bounds[new] = (self.d[new] - u).min()
