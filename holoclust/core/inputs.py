"""What a call is handed: data to take distances from, and the names of an outgroup."""

from collections.abc import Iterable
from typing import Any

from .alignment import Alignment
from .distances import Distances
from .errors import InputError
from .labels import Labels, as_labels, positions

Data = Distances | Alignment


def as_distances(data: Any, model: str | None = None) -> Distances:
    """Distances as they are, an alignment's under `model`, or whatever Distances can make of anything else."""
    if isinstance(data, Alignment):
        return data.distances(model)
    if model is not None:
        raise InputError(f"The model {model!r} turns sequences into distances, but these are distances. Leave it out.")
    return data if isinstance(data, Distances) else Distances(data)


def divide(labels: Labels, outgroup: str | Iterable[str]) -> tuple[Labels, Labels]:
    """The ingroup and the outgroup, each sorted."""
    named = () if outgroup is None else as_labels(outgroup, labels)
    if not named:
        raise InputError("The outgroup is empty. Name at least one taxon.")
    positions(named, labels)
    ingroup = sorted(set(labels) - set(named))
    if not ingroup:
        raise InputError("The outgroup holds every taxon, so the ingroup is empty. Name only the distant taxa.")
    return tuple(ingroup), tuple(sorted(named))
