"""The forms in which a reader may reasonably type an answer."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..core import ClusterSystem, Distances, Split, Tree, is_metric
from ..core.errors import listed
from ..core.labels import Labels
from .exercise import Wrong, of_kind, require


def as_numbers(answer: Any, count: int) -> list[float]:
    """Numbers in quotes are numbers too."""
    items = list(answer) if isinstance(answer, list | tuple | np.ndarray) else [answer]
    wanted = "The answer should be one number, typed without commas."
    wanted = wanted if count == 1 else f"The answer should be a list of {count} numbers, in square brackets."
    try:
        numbers = [float(str(item).replace("−", "-").removesuffix("%")) for item in items]
    except ValueError:
        raise Wrong(wanted) from None
    require(len(numbers) == count, wanted)
    return numbers


def as_number(answer: Any) -> float:
    return as_numbers(answer, 1)[0]


def as_tree(answer: Any) -> Tree:
    return Tree.from_newick(answer) if isinstance(answer, str) else of_kind(answer, Tree, "a Tree")


def as_matrix(answer: Any) -> Distances:
    return (
        Distances(answer)
        if isinstance(answer, list | tuple | np.ndarray)
        else of_kind(answer, Distances, "a Distances")
    )


def as_clusters(answer: Any) -> ClusterSystem:
    if isinstance(answer, list | set):
        return ClusterSystem(sorted(set().union(*answer)), answer)
    return of_kind(answer, ClusterSystem, "a ClusterSystem")


def with_outlier(d: Distances, answer: Any) -> Distances:
    """`d` plus O, from O's distances, or from a whole matrix whose last taxon is the outlier."""
    row = answer.values[-1] if isinstance(answer, Distances) else answer
    row = [row[label] for label in d.labels] if isinstance(row, dict) and set(row) == set(d.labels) else row
    row = row[:-1] if np.shape(row) == (len(d) + 1,) and row[-1] == 0 else row
    require(np.shape(row) == (len(d),), f"Give a list of {len(d)} distances, one to each of {', '.join(d.labels)}.")
    return d.with_taxon("O", row)


def require_metric(d: Distances) -> None:
    require(metric := is_metric(d), f"That breaks the triangle inequality: {metric.reason}.")


def nearest(d: Distances) -> float:
    """How near the last taxon comes to the others."""
    return float(d.values[-1, :-1].min())


def as_taxa(answer: Any, labels: Labels) -> frozenset[str]:
    """From a collection, or from text such as "AB", "a, b" or "Cow Sheep"."""
    pattern = r"\w" if all(len(label) == 1 for label in labels) else r"\w+"
    require(isinstance(answer, Iterable), f"Answer with names. The taxa are {listed(labels)}.")
    spelling = {label.lower(): label for label in labels}
    names = re.findall(pattern, answer) if isinstance(answer, str) else answer
    taxa = frozenset(spelling.get(str(name).lower(), name) for name in names)
    require(taxa <= set(labels), f"Leave {listed(sorted(taxa - set(labels)))} out. The taxa here are {listed(labels)}.")
    return taxa


def as_list(answer: Any, wanted: str) -> list[Any]:
    items = [answer] if isinstance(answer, str | Split) else answer
    require(isinstance(items, Iterable), f"Answer with a list of {wanted}.")
    require(items := list(items), f"Your list is empty. It should hold {wanted}.")
    return items


def as_splits(answer: Any, labels: Labels) -> set[Split]:
    """Each split as itself, as it prints, or by one side."""
    return {_as_split(item, labels) for item in as_list(answer, 'splits, each written like "A C | B D E"')}


def _as_split(item: Any, labels: Labels) -> Split:
    parts = item.sides if isinstance(item, Split) else item.split("|") if isinstance(item, str) else [item]
    require(len(parts) <= 2, f"A split has one bar, but {item} has more. Give each split its own quotes.")
    side, *other = (as_taxa(part, labels) for part in parts)
    rest = set(labels) - side
    if other:
        require(not side & other[0], f"In {item}, {listed(sorted(side & other[0]))} cannot be on both sides.")
        require(
            other[0] == rest, f"A split holds every taxon, but {item} leaves out {listed(sorted(rest - other[0]))}."
        )
    require(min(len(side), len(rest)) >= 2, f"{item} is not an inner split, which has two or more taxa on each side.")
    return Split(side, rest)
