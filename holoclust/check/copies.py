"""Taxa that the distances cannot tell apart. They are merged before a tree is built, so that they cannot vote."""

from collections.abc import Mapping

import numpy as np

from ..core.distances import Distances
from ..core.labels import Labels
from ..core.tree import Edge, Tree

#: Each group of identical taxa, under the label of its first member.
Copies = Mapping[str, Labels]


def copies_among(d: Distances, rows: range, tolerance: float) -> dict[str, Labels]:
    """Among these rows of `d`, the groups whose whole rows are identical."""
    values, part = d.values, slice(rows.start, rows.stop)
    close = values[part, part] <= tolerance
    if np.count_nonzero(close) == len(rows):  # Only the diagonal.
        return {}
    allowed = np.full(len(d), tolerance + d.float_error)
    allowed[part] = tolerance
    groups: dict[int, list[int]] = {}
    for row in (rows[k] for k in np.flatnonzero(close.sum(axis=1) > 1)):
        nearby = (first for first in groups if values[row, first] <= tolerance)
        twins = (first for first in nearby if (np.abs(values[row] - values[first]) <= allowed).all())
        groups.setdefault(next(twins, row), []).append(row)
    return {d.labels[first]: tuple(d.labels[k] for k in group) for first, group in groups.items() if len(group) > 1}


def without_copies(labels: Labels, copies: Copies) -> Labels:
    spare = {label for group in copies.values() for label in group[1:]}
    return tuple(label for label in labels if label not in spare)


def with_copies(tree: Tree, copies: Copies) -> Tree:
    """The tree with each merged tip opened out again, into its copies on edges of no length."""
    if not copies.keys() & set(tree.labels):
        return tree
    tips: dict[int, str] = {}
    edges = []
    for node, label in enumerate(tree.labels):
        for copy in copies.get(label, [label]):
            new_tip = -1 - len(tips)  # Any number that the tree does not use.
            tips[new_tip] = copy
            edges.append(Edge(new_tip, node, 0.0))
    return Tree.assemble(tips, [*edges, *tree.edges], rooted=tree.rooted)
