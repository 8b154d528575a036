"""Where, along a path of matrices, does the ingroup's tree change?

On a straight line, every comparison that NJ, UPGMA or WPGMA makes is linear in the position. One run
with values and slopes therefore gives the whole stretch on which the joins stay the same. Single and
complete linkage are linear too, once each choice of a minimum or maximum counts as a comparison.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..build import METHODS, MethodLike, as_method
from ..check.experiment import Experiment
from ..core.distances import Distances
from ..core.errors import InputError, listed
from ..core.inputs import Data, as_distances
from ..core.splits import Split
from ..core.tolerance import Matrix
from ..core.tree import Tree
from ..methods.joining import Join, first_wins, replace_pair
from ..methods.linkage import distances_to_union, upgma, wpgma
from ..methods.neighbour_joining import distances_to_new_node, q_scores

LINEAR = ("nj", "upgma", "wpgma", "single", "complete")
SAMPLES = 64
#: Stretches narrower than this share of their position are float error between two crossings that coincide.
RESOLUTION = 1e-10


class Stretch(NamedTuple):
    """A part of the path on which the ingroup, with the outgroup present, has one shape."""

    start: float
    end: float
    tree: Tree
    splits: frozenset[Split]


@dataclass(frozen=True)
class Flip:
    at: float
    before: Tree
    after: Tree
    lost: tuple[Split, ...]
    gained: tuple[Split, ...]
    exact: bool

    def __repr__(self) -> str:
        return f"<Flip {'at' if self.exact else 'near'} {self.at:.6g}: {listed(self.lost)} to {listed(self.gained)}>"


class Flips(list[Flip]):
    """The flips in order. Unless `exact`, a change that is undone between two samples may be missing."""

    def __init__(self, stretches: Sequence[Stretch], *, exact: bool) -> None:
        self.stretches, self.exact = tuple(stretches), exact
        for one, following in pairwise(stretches):
            lost = tuple(sorted(one.splits - following.splits))
            gained = tuple(sorted(following.splits - one.splits))
            self.append(Flip(following.start, one.tree, following.tree, lost, gained, exact))

    def __repr__(self) -> str:
        how = "exact" if self.exact else f"bracketed by {SAMPLES} steps and bisected; short stretches may be missing"
        return "\n".join([f"{len(self)} flips ({how})", *map(repr, self)])


def flips(start: Data, end: Data, outgroup: str | Iterable[str], method: MethodLike = "nj") -> Flips:
    """Slide from one matrix to another, and find each point at which the ingroup's tree changes.

    `start` is at position 0 and `end` at 1, and both hold the `outgroup`. Returns a list of Flip. It is exact
    if the `method` is NJ, UPGMA, WPGMA, single or complete linkage, and otherwise found by sampling.

    >>> ingroup = hc.Distances([4, 5, 5, 5, 5, 4])
    >>> hc.flips(ingroup.with_taxon("O", [9, 9, 9, 9]), ingroup.with_taxon("O", [9, 19, 9, 19]), "O")
    1 flips (exact)
    <Flip at 0.3: A B | C D to A C | B D>
    """
    start, end, chosen = as_distances(start), as_distances(end), as_method(method)
    if odd := sorted(set(start.labels) ^ set(end.labels)):
        raise InputError(f"The two ends of the line must have the same taxa, but only one has {listed(odd)}.")
    first = Experiment(start, outgroup, chosen)
    start, end = first.together, end.restrict(first.together.labels)

    def matrix(t: float) -> Distances:
        return Distances(start.values + t * (end.values - start.values), start.labels, rounding=start.rounding)

    if chosen not in [METHODS[name] for name in LINEAR]:
        return flips_along(matrix, first.outgroup, chosen)
    found = []
    unexplored = [(0.0, 1.0)]
    while unexplored:
        low, high = unexplored.pop()
        if high - low > RESOLUTION * high + 1e-18:
            t = (low + high) / 2
            left, right = _same_joins(start, end, t, Experiment(matrix(t), first.outgroup, chosen))
            left, right = max(left, low), min(right, high)
            unexplored += [(low, left), (right, high)]
            if right - left > RESOLUTION * right:
                # Not the midpoint: round places are where taxa coincide or edges vanish for an instant.
                inside = matrix(left + (right - left) / math.e)
                found.append(_stretch(left, right, Experiment(inside, first.outgroup, chosen)))
    return Flips(_tidied(found), exact=True)


def _same_joins(start: Distances, end: Distances, t: float, here: Experiment) -> tuple[float, float]:
    """The stretch around t on which the method makes the joins that it makes at t.

    Every number in the run is origin + position * slope. So the method's own formulas, applied to the
    matrix of origins and to the matrix of slopes, say where each winner would be overtaken.
    """
    name = next(name for name in LINEAR if METHODS[name] is here.method)
    origin, slope = start.values, end.values - start.values
    span = _Span(tolerance=len(start) * (here.tolerance + start.float_error + end.float_error))
    assert here.method.steps
    for join in here.method.steps(here.together, here.tolerance, first_wins):
        i, j = join.rows
        scores, rates = (q_scores(origin), q_scores(slope)) if name == "nj" else (origin, slope)
        rivals = np.triu_indices(len(origin), 1)
        span.keep_positive(scores[rivals] - scores[i, j], rates[rivals] - rates[i, j])
        if name in ("single", "complete"):  # The new row holds minima or maxima, which must not change hands.
            sign = np.where(join.distances[i] <= join.distances[j], 1, -1)
            sign[[i, j]] = 0
            span.keep_positive(sign * (origin[j] - origin[i]), sign * (slope[j] - slope[i]))
        origin, slope = (replace_pair(part, i, j, _new_row(name, part, join)) for part in (origin, slope))
    return min(span.left, t), max(span.right, t)


def _new_row(name: str, matrix: Matrix, join: Join) -> Matrix:
    """The joined cluster's row, in a matrix of origins or of slopes."""
    i, j = join.rows
    if name == "nj":
        return distances_to_new_node(matrix, i, j)
    if name in ("upgma", "wpgma"):
        return distances_to_union(upgma if name == "upgma" else wpgma, matrix, join.clusters, i, j)
    i_is_nearer = join.distances[i] <= join.distances[j]
    return np.where(i_is_nearer if name == "single" else ~i_is_nearer, matrix[i], matrix[j])


@dataclass
class _Span:
    """A part of the line, which shrinks as conditions are added. A rate within `tolerance` is flat."""

    tolerance: float
    left: float = 0.0
    right: float = 1.0

    def keep_positive(self, leads: Matrix, rates: Matrix) -> None:
        """Keep only the positions at which every lead + position * rate is positive."""
        rising, falling = rates > self.tolerance, rates < -self.tolerance
        self.left = float((-leads[rising] / rates[rising]).max(initial=self.left))
        self.right = float((-leads[falling] / rates[falling]).min(initial=self.right))


def flips_along(path: Callable[[float], Distances], outgroup: str | Iterable[str], method: MethodLike = "nj") -> Flips:
    """The same as flips, along a route that need not be straight.

    `path` is a function from a position between 0 and 1 to Distances that hold the `outgroup`. It is sampled,
    and bisected wherever the `method` gives two samples different trees. Returns a list of Flip.

    >>> def path(t):
    ...     return hc.Distances([4, 5, 5, 5, 5, 4]).with_taxon("O", [9, 9 + 12 * t**2, 9, 9 + 12 * t**2])
    >>> hc.outgroups.flips_along(path, "O")[0]
    <Flip near 0.5: A B | C D to A C | B D>
    """
    chosen = as_method(method)
    outgroup = Experiment(path(0.0), outgroup, chosen).outgroup

    def sample(t: float) -> Stretch:
        return _stretch(t, t, Experiment(path(t), outgroup, chosen))

    # The ends themselves may be ties, which belong to no stretch.
    samples = [sample(t) for t in np.linspace(1e-9, 1 - 1e-9, SAMPLES + 1).tolist()]
    brackets = list(pairwise(samples))
    while brackets:
        low, high = brackets.pop()
        if low.splits != high.splits and high.start - low.start > 1e-9:
            samples.append(middle := sample((low.start + high.start) / 2))
            brackets += [(low, middle), (middle, high)]
    return Flips(_tidied([s for s in _joined(samples) if s.end - s.start > 1e-8]), exact=False)


def _stretch(start: float, end: float, experiment: Experiment) -> Stretch:
    return Stretch(start, end, experiment.after.restrict(experiment.ingroup), experiment.splits_after)


def _joined(pieces: Iterable[Stretch]) -> list[Stretch]:
    """The pieces in order, with neighbours of one shape made one."""
    stretches: list[Stretch] = []
    for piece in sorted(pieces, key=lambda piece: piece.start):
        if stretches and stretches[-1].splits == piece.splits:
            stretches[-1] = stretches[-1]._replace(end=piece.end)
        else:
            stretches.append(piece)
    return stretches


def _tidied(pieces: Iterable[Stretch]) -> list[Stretch]:
    """Joined pieces that cover the path from 0 to 1 without a gap."""
    stretches = _joined(pieces)
    borders = [0.0, *((a.end + b.start) / 2 for a, b in pairwise(stretches)), 1.0]
    return [stretch._replace(start=low, end=high) for stretch, (low, high) in zip(stretches, pairwise(borders))]
