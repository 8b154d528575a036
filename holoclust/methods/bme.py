"""Balanced minimum evolution (Desper and Gascuel 2002): improve NJ's tree by swapping neighbours.

An inner edge has two subtrees at each end, A and B against C and D. The balanced average distance
between two subtrees halves a taxon's weight at every fork. Swapping B with C shortens the tree
by (AB + CD - AC - BD) / 4. The best swap is made until none helps. Time n^3 for each swap.
"""

import numpy as np

from ..core.distances import Distances
from ..core.splits import Cluster, members
from ..core.tolerance import Matrix, zero_if_tiny
from ..core.tree import Edge, Tree
from .joining import Referee, tree_of
from .neighbour_joining import neighbour_joining


def balanced_minimum_evolution(d: Distances, tolerance: float, referee: Referee) -> Tree:
    tree = tree_of(d.labels, neighbour_joining(d, tolerance, referee), rooted=False)
    tolerance += d.float_error
    while swaps := _best_swaps(tree, d, tolerance):
        options = list(swaps)
        chosen = options[referee(options)]
        tree = _swapped(tree, *swaps[chosen])
    return with_balanced_lengths(tree, d, tolerance)


def _best_swaps(tree: Tree, d: Distances, tolerance: float) -> dict[Cluster, tuple[int, int]]:
    """The swaps that shorten the tree most, as two nodes, under one side of the split that each would make."""
    if len(d) < 4:
        return {}
    mean = _Averages(tree, d.values)
    gains = {}
    for node in range(len(d), tree.top):
        c, e = mean.beyond(node)
        left, right = tree.children[node]
        for a, b in ((left, right), (right, left)):
            gains[a, b, c] = (mean(a, b) + mean(c, e) - mean(a, c) - mean(b, e)) / 4

    best = max(gains.values())
    swaps = {}
    for (a, b, c), gain in gains.items():
        if gain > tolerance and gain >= best - tolerance:
            side = frozenset(members(tree.masks[a] | tree.masks[c], tree.taxa))
            if d.labels[-1] in side:
                side = frozenset(d.labels) - side
            swaps[side] = (b, c)

    def last_rows_first(side: Cluster) -> list[bool]:
        return [label in side for label in reversed(d.labels)]

    return {side: swaps[side] for side in sorted(swaps, key=last_rows_first)}


def _swapped(tree: Tree, one: int, other: int) -> Tree:
    """The tree with two subtrees exchanged."""
    parents = {edge.child: edge.parent for edge in tree.edges}
    parents[one], parents[other] = parents[other], parents[one]
    children: dict[int, list[int]] = {}
    for child, parent in parents.items():
        children.setdefault(parent, []).append(child)
    downward = [tree.top]
    for node in downward:
        downward += children.get(node, [])
    edges = [Edge(node, parents[node], 1.0) for node in reversed(downward[1:])]
    return Tree.assemble(dict(enumerate(tree.labels)), edges, rooted=False)


def with_balanced_lengths(tree: Tree, d: Distances, tolerance: float = 0.0) -> Tree:
    """A binary tree, unrooted, with the edge lengths that balanced minimum evolution gives it."""
    tree = tree.restrict(d.labels).unrooted()
    if len(d) < 3:
        return Tree(tree.labels, tuple(edge._replace(length=d.diameter / 2) for edge in tree.edges), rooted=False)
    mean = _Averages(tree, d.values)
    edges = []
    for node, parent, _, _ in tree.edges:
        a, b = tree.children[node] or (node, node)  # A tip stands for both of its subtrees.
        c, e = mean.beyond(node)
        across = (mean(a, c) + mean(a, e) + mean(b, c) + mean(b, e)) / 4
        within = (mean(a, b) + mean(c, e)) / 2
        edges.append(Edge(node, parent, zero_if_tiny(across - within, tolerance)))
    return Tree(tree.labels, tuple(edges), rooted=False)


class _Averages:
    """Balanced average distances between the subtrees of an unrooted binary tree.

    Subtree k is everything below node k, and subtree `top + k` is everything else.
    """

    def __init__(self, tree: Tree, values: Matrix) -> None:
        self.tree, top = tree, tree.top
        weights = np.zeros((2 * top, len(values)))
        weights[: len(values)] = np.eye(len(values))
        for node in range(len(values), top):
            weights[node] = weights[list(tree.children[node])].mean(axis=0)
        for node in reversed(range(top)):
            weights[top + node] = weights[self.beyond(node)].mean(axis=0)
        self._weights, self._spread = weights, weights @ values

    def beyond(self, node: int) -> list[int]:
        """The two subtrees at the upper end of the edge above a node. The first is a sibling."""
        parent = self.tree.edges[node].parent
        siblings = [child for child in self.tree.children[parent] if child != node]
        return siblings if parent == self.tree.top else [*siblings, self.tree.top + parent]

    def __call__(self, one: int, other: int) -> float:
        return float(self._spread[one] @ self._weights[other])
