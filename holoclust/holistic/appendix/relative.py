"""Section 3: hierarchies relative to one or two simplicial complexes."""

from collections.abc import Collection, Iterable
from itertools import product

from ...core.answer import Answer
from ...core.errors import InputError
from ...core.splits import Cluster, braced, by_size
from ...core.systems import ClusterSystem
from ..overlaps import tangles
from ..sets import subsets


def as_complex(faces: Iterable[Iterable[str]]) -> set[Cluster]:
    """A simplicial complex: a family that holds every subset of each of its members."""
    family = set(map(frozenset, faces))
    for face in by_size(family):
        if gaps := by_size(face - {x} for x in face if face - {x} not in family):
            raise InputError(f"This is no simplicial complex: it holds {braced(face)} but not {braced(gaps[0])}.")
    return family


def is_relative_hierarchy(
    system: ClusterSystem, shared: Iterable[Iterable[str]], left_out: Iterable[Iterable[str]] | None = None
) -> Answer:
    """Is a cluster `system` a hierarchy relative to one simplicial complex, or to two?

    With one, clusters that are not nested must meet in a member of `shared`. With two, every tangle must meet
    in a member of `shared`, or each pick of its left-out taxa must be a member of `left_out`. Returns an
    Answer. The witness of a no is a Tangle.

    >>> hc.holistic.is_relative_hierarchy(hc.ClusterSystem("ABC", ["AB", "BC"]), ["", "B"])
    Yes: every tangle is of an allowed kind.
    """
    small, picks = as_complex(shared), as_complex(subsets(system.labels, 1) if left_out is None else left_out)
    for tangle in tangles(system, max(map(len, picks), default=0) + 1):
        if tangle.shared not in small and any(frozenset(pick) not in picks for pick in product(*tangle.left_out)):
            return Answer.no(f"{tangle}, and they share {braced(tangle.shared)}", tangle)
    return Answer.yes("every tangle is of an allowed kind")


def _one_step_out(labels: Collection[str], faces: set[Cluster]) -> set[Cluster]:
    return ({face | {x} for face in faces for x in labels} | {frozenset()}) - faces


def star(labels: Collection[str], faces: Iterable[Iterable[str]]) -> set[Cluster]:
    """The paper's K*, for the complex K with these `faces` on these `labels`.

    Returns the sets whose proper subsets are all in the complex. They can join any K-hierarchy.

    >>> sorted("".join(sorted(face)) for face in hc.holistic.star("ABC", ["", "A", "B"]))
    ['', 'A', 'AB', 'B', 'C']
    """
    family = as_complex(faces)
    return family | {new for new in _one_step_out(labels, family) if all(new - {x} in family for x in new)}


def relative_bound(labels: Collection[str], faces: Iterable[Iterable[str]]) -> int:
    """The size of the paper's set A, for the complex K with these `faces` on these `labels`.

    Returns that number. Unless it is 0, a K-hierarchy has fewer clusters than this outside K*.

    >>> hc.holistic.relative_bound("ABC", [""])
    3
    """
    family = as_complex(faces)
    singles = {frozenset({x}) for x in labels} - family  # One exception is allowed, and they have only one subset.
    return sum(sum(new - {x} not in family for x in new) <= 1 for new in _one_step_out(labels, family) | singles)
