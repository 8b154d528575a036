"""Where does the outgroup fit the ingroup's own tree best, and by how much does it miss each taxon there?"""

from dataclasses import dataclass

import numpy as np

from ..core.errors import InputError
from ..core.rooting import collapsed, root_above
from ..core.splits import Split
from ..core.tolerance import Matrix, zero_if_tiny
from ..core.tree import Tree
from .experiment import Experiment


@dataclass(frozen=True)
class Placement:
    """`tree` is rooted on the edge of `split`. The edges of `ties` fit the outgroup just as well."""

    tree: Tree
    split: Split
    ties: tuple[Split, ...]
    #: For each edge, the root of the mean squared error when the outgroup is attached to it.
    errors: dict[Split, float]
    #: For each taxon, the outgroup's distance less what its best place predicts. Negative means too near.
    tilt: dict[str, float]


def place_outgroup(experiment: Experiment) -> Placement:
    """Attach the outgroup to each edge in turn, at the best point and by the best branch. Time n^2."""
    size, tree = len(experiment.ingroup), experiment.measured
    if size < 2:
        raise InputError("A single ingroup taxon has no edge to put a root on.")
    # Several outgroup taxa that attach at one point fit best where their mean does.
    observed = experiment.together.values[size:, :size].mean(axis=0)
    unit = experiment.alone.diameter or 1.0

    below, paths = _tips_and_paths(tree)
    errors: dict[Split, float] = {}
    places: dict[Split, tuple[int, float]] = {}
    for child, _, length, _ in reversed(tree.edges):
        away = np.where(below[child], 1.0, -1.0)  # Moving up the edge takes us away from the tips below it.
        along, misses = _best_fit((observed - paths[child]) / unit, away, length / unit)
        error, split = unit * float(np.sqrt((misses**2).mean())), tree.split_at(child)
        if error < errors.get(split, np.inf):
            errors[split] = error
            places[split] = child, along * unit / length if length else 0.5

    real = collapsed(tree).splits()
    tolerance = experiment.tolerance_with_rounding + experiment.together.float_error
    limit = min(errors.values()) + tolerance
    tied = sorted(split for split, error in errors.items() if error <= limit)
    best, *ties = [split for split in tied if split in real] or tied

    node, share = places[best]
    away = np.where(below[node], 1.0, -1.0)
    _, misses = _best_fit((observed - paths[node]) / unit, away, tree.edges[node].length / unit)
    tilt = {label: zero_if_tiny(miss * unit, tolerance) for label, miss in zip(tree.labels, misses)}
    return Placement(root_above(tree, node, share), best, tuple(ties), errors, tilt)


def _tips_and_paths(tree: Tree) -> tuple[np.ndarray, Matrix]:
    """For each node and each tip, whether the tip is below the node, and the length of the path between them."""
    size = len(tree.labels)
    below = np.zeros((tree.top + 1, size), bool)
    below[:size] = np.eye(size, dtype=bool)
    for edge in tree.edges:
        below[edge.parent] |= below[edge.child]
    paths = np.zeros((tree.top + 1, size))
    paths[tree.top] = sum(edge.length * below[edge.child] for edge in tree.edges)
    for child, parent, length, _ in reversed(tree.edges):
        paths[child] = paths[parent] + np.where(below[child], -length, length)
    return below, paths


def _best_fit(excess: Matrix, away: Matrix, length: float) -> tuple[float, Matrix]:
    """The point along an edge that best explains `excess` as branch + along * away, and what it leaves over."""
    low, high = sorted([0.0, length])
    along = float(np.clip((excess[away > 0].mean() - excess[away < 0].mean()) / 2, low, high))
    branch = float((excess - along * away).mean())
    if branch < 0:
        along, branch = float(np.clip((excess * away).mean(), low, high)), 0.0
    return along, excess - along * away - branch
