"""Unrooted trees, spread out so that they suggest no root.

The taxa stand round a circle, and each edge points towards the middle of the taxa beyond it. Two trees on the
same circle therefore differ only in the edges that differ.
"""

import cmath
import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ..core.labels import Labels
from ..core.rooting import collapsed
from ..core.splits import Split
from ..core.tree import Tree
from .figures import Figure, Geometry, Link, Look, figure_of
from .scene import Box, Mark
from .styles import Styles
from .trees import tip_order
from .words import FONT, figure


def circle_for(tree: Tree, wish: Sequence[str]) -> Labels:
    """An order of the tips in which no edges cross, as near to `wish` as the tree allows. It may lack some tips."""
    if len(tree.labels) < 3:
        return tuple(sorted(tree.labels, key=lambda label: label not in wish))
    wanted = [label for label in wish if label in tree.labels]
    return tuple(tip_order(tree.root_on(wanted[0]), {label: k for k, label in enumerate(wanted)}))


def angles_of(circle: Labels) -> dict[str, float]:
    """Even angles round the circle."""
    step = 2 * math.pi / len(circle)
    first = math.pi - step * (len(circle) // 2 - 1) / 2  # So that the first half of the taxa face left.
    return {label: first + step * k for k, label in enumerate(circle)}


def angles_between(circle: Labels, fixed: Mapping[str, float]) -> dict[str, float]:
    """Some taxa keep their `fixed` angles, and the others fit in between. The circle starts with a fixed one."""
    seats = [seat for seat, label in enumerate(circle) if label in fixed]
    known = [fixed[circle[seat]] for seat in seats]
    angles = np.interp(range(len(circle)), [*seats, len(circle)], [*known, known[0] + 2 * math.pi])
    return dict(zip(circle, angles.tolist()))


def tree_geometry(
    tree: Tree, angles: Mapping[str, float], lengths: Sequence[float], squeezed: Collection[str] = ()
) -> Geometry:
    """`angles` rise round a circle that suits the tree, and `lengths[k]` is how long to draw the edge above node k."""
    n = len(tree.labels)
    first_tip = next(label for label in angles if label in tree.labels)
    # For each node, the tips below it.
    below = [[label] for label in tree.labels] + [[] for _ in range(n, tree.top + 1)]
    for edge in tree.edges:
        below[edge.parent] += below[edge.child]

    places = {tree.top: 0j}
    for child, parent, _, _ in reversed(tree.edges):
        holds_first = child >= n and first_tip in below[child]
        far_side = set(tree.labels) - set(below[child]) if holds_first else set(below[child])
        step = cmath.rect(lengths[child], _middle(far_side, angles, squeezed))
        places[child] = places[parent] + (-step if holds_first else step)
    links = [Link(edge.parent, edge.child, tree.split_at(edge.child), figure(edge.length)) for edge in tree.edges]
    homes = {label: tree.labels.index(label) for label in angles if label in tree.labels}
    return Geometry(dict(places.items()), links, homes, angles)


def _middle(side: set[str], angles: Mapping[str, float], squeezed: Collection[str]) -> float:
    run = [angles[label] for label in side.difference(squeezed) or side]
    return (min(run) + max(run)) / 2


def true_lengths(tree: Tree) -> list[float]:
    """A negative edge is a short stub forwards, never a line backwards."""
    stub = max((abs(edge.length) for edge in tree.edges), default=0) / 12
    return [stub if edge.length < 0 else edge.length for edge in tree.edges]


def shape_lengths(tree: Tree) -> list[float]:
    return [1.0 if edge.child < len(tree.labels) else 0.9 for edge in tree.edges]


def shape_marks(
    key: str, tree: Tree, box: Box, wish: Sequence[str], styles: Styles | None = None, size: float = FONT
) -> list[Mark]:
    """A tree's shape alone, with its tips as near to the order `wish` as that shape allows."""
    tree = collapsed(tree.unrooted())
    geometry = tree_geometry(tree, angles_of(circle_for(tree, wish)), shape_lengths(tree))
    return figure_of(key, geometry, box, Look(styles or {}, size=size), turn=0).marks


def scaled_figure(key: str, tree: Tree, box: Box, styles: Styles, captions: Mapping[Split, str]) -> Figure:
    geometry = tree_geometry(tree, angles_of(circle_for(tree, tree.taxa)), true_lengths(tree))
    return figure_of(key, geometry, box, Look(styles, captions), turn=0 if len(tree.labels) <= 4 else None)
