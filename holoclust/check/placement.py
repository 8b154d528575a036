"""A way forward: keep the ingroup's own tree, and let the outgroup say only where the root goes."""

from dataclasses import dataclass

import numpy as np

from ..core.errors import InputError
from ..core.rooting import collapsed, root_above
from ..core.splits import Split
from ..core.tolerance import Matrix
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


def place_outgroup(experiment: Experiment) -> Placement:
    """Attach the outgroup to each edge in turn, at the best point and by the best branch. Time n^2."""
    size, tree = len(experiment.ingroup), experiment.measured
    if size < 2:
        raise InputError("A single ingroup taxon has no edge to put a root on.")
    # Several outgroup taxa that attach at one point fit best where their mean does.
    observed = experiment.together.values[size:, :size].mean(axis=0)
    unit = experiment.alone.diameter or 1.0

    below = np.zeros((tree.top + 1, size), bool)
    below[:size] = np.eye(size, dtype=bool)
    for edge in tree.edges:
        below[edge.parent] |= below[edge.child]
    paths = np.zeros((tree.top + 1, size))  # From each node to each tip.
    paths[tree.top] = sum(edge.length * below[edge.child] for edge in tree.edges)
    errors: dict[Split, float] = {}
    places = {}
    for child, parent, length, _ in reversed(tree.edges):
        away = np.where(below[child], 1.0, -1.0)  # Moving up the edge takes us away from the tips below it.
        paths[child] = paths[parent] - length * away
        along, error = _best_fit((observed - paths[child]) / unit, away, length / unit)
        split = tree.split_at(child)
        if error * unit < errors.get(split, np.inf):
            errors[split], places[split] = error * unit, (child, along * unit / length if length else 0.5)

    real = collapsed(tree).splits()
    limit = min(errors.values()) + experiment.tolerance_with_rounding + experiment.together.float_error
    tied = sorted(split for split, error in errors.items() if error <= limit)
    best, *ties = [split for split in tied if split in real] or tied
    return Placement(root_above(tree, *places[best]), best, tuple(ties), errors)


def _best_fit(excess: Matrix, away: Matrix, length: float) -> tuple[float, float]:
    """The point along an edge, and the error, that best explain `excess` as branch + along * away."""
    low, high = sorted([0.0, length])
    along = float(np.clip((excess[away > 0].mean() - excess[away < 0].mean()) / 2, low, high))
    branch = float((excess - along * away).mean())
    if branch < 0:
        along, branch = float(np.clip((excess * away).mean(), low, high)), 0.0
    return along, float(np.sqrt(((excess - along * away - branch) ** 2).mean()))
