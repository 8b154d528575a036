"""Weighted collections of splits, or of clusters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .errors import InputError, listed
from .labels import Labels, as_set, checked_labels, positions
from .splits import Cluster, Split, by_size, mask_of, spelled

if TYPE_CHECKING:
    from ..draw.scene import Scene

Key = TypeVar("Key")


class _System(Mapping[Key, float]):
    """A read-only mapping to weights, which remembers its taxa."""

    def __init__(self, labels: Iterable[str], items: Mapping[Any, float] | Iterable[Any] = (), note: str = "") -> None:
        self.note = note  # A sentence to show with the system.
        self._labels = checked_labels(labels)
        self._taxa = tuple(sorted(self._labels))
        weighted = items.items() if isinstance(items, Mapping) else ((item, 1.0) for item in items)
        self._weights = {self._checked(self._key(item)): float(weight) for item, weight in weighted}

    def _key(self, item: Any) -> Key:
        raise NotImplementedError

    def _checked(self, key: Key) -> Key:
        raise NotImplementedError

    def _is_inner(self, key: Key) -> bool:
        raise NotImplementedError

    @property
    def labels(self) -> Labels:
        return self._labels

    @property
    def taxa(self) -> Labels:
        """The labels, sorted. Bit k of a mask stands for taxa[k]."""
        return self._taxa

    def inner(self) -> Self:
        """Without the members that say nothing: those that set apart one taxon, or none."""
        return type(self)(self._labels, {key: weight for key, weight in self.items() if self._is_inner(key)})

    def __getitem__(self, item: Any) -> float:
        return self._weights[self._key(item)]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)


class SplitSystem(_System[Split]):
    """Splits of one set of taxa, each with a weight: the length of its edge, or its index.

    A split can be named by itself, as it prints, or by a collection of the taxa on one side.

    >>> SplitSystem("ABCD", {"A B | C D": 2})[{"C", "D"}]
    2.0
    """

    def __init__(
        self,
        labels: Iterable[str],
        items: Mapping[Any, float] | Iterable[Any] = (),
        note: str = "",
        *,
        order: Labels | None = None,
        fit: float | None = None,
    ) -> None:
        super().__init__(labels, items, note)
        #: A circle of the taxa on which every split is an arc, if one is known.
        self.order = order
        #: For weights found by least squares: 1 less the squared errors' share of the squared distances.
        self.fit = fit

    def inner(self) -> SplitSystem:
        return SplitSystem(self._labels, super().inner(), order=self.order)

    def _key(self, item: Any) -> Split:
        if isinstance(item, Split):
            return item
        if isinstance(item, str) and "|" in item and item not in self._labels:
            letters = all(len(label) == 1 for label in self._taxa) and "," not in item
            return Split.parse(" ".join(item) if letters else item)  # So that AB|CD works too.
        return Split.from_mask(self._taxa, mask_of(as_set(item, self._taxa), self._taxa))

    def _checked(self, key: Split) -> Split:
        if key.taxa is not self._taxa and key.taxa != self._taxa:
            raise InputError(f"The split {key} must divide exactly these taxa: {listed(self._labels)}.")
        self._taxa = key.taxa  # One shared tuple makes the next comparison instant.
        return key

    def _is_inner(self, key: Split) -> bool:
        return key.is_inner

    def __repr__(self) -> str:
        return "{" + "; ".join(f"{split}: {self[split]:.4g}" for split in sorted(self)) + f"}} {self.note}".rstrip()

    def scene(self) -> Scene:
        """The split network, as a picture that can be saved."""
        from ..draw.networks import network_scene

        return network_scene(self)

    def _repr_html_(self) -> str:
        from ..draw.systems import system_html

        return system_html(self)


class ClusterSystem(_System[Cluster]):
    """Subsets of one set of taxa, each with a weight.

    >>> {"A", "B"} in ClusterSystem("ABC", [{"A", "B"}, {"C"}])
    True
    """

    def _key(self, item: Any) -> Cluster:
        return as_set(item, self._labels)

    def _checked(self, key: Cluster) -> Cluster:
        positions(key, self._labels)
        return key

    def _is_inner(self, key: Cluster) -> bool:
        return 1 < len(key) < len(self._labels)

    def __repr__(self) -> str:
        return "{" + "; ".join(f"{spelled(key) or '∅'}: {self[key]:.4g}" for key in by_size(self)) + "}"

    def scene(self) -> Scene:
        """The Hasse diagram, as a picture that can be saved."""
        from ..draw.clusters import hasse_scene

        return hasse_scene(self)

    def _repr_html_(self) -> str:
        from ..draw.systems import system_html

        return system_html(self)


def require(thing: object, kind: type) -> None:
    """Refuse a tree where its splits or clusters are meant, and the like."""
    if not isinstance(thing, kind):
        hint = "A tree has splits() and clusters(); to_splits and to_clusters convert."
        raise InputError(f"This needs a {kind.__name__}, not a {type(thing).__name__}. {hint}")
