"""Sets of taxa, as bitmasks and in words, and splits."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from .errors import InputError, listed
from .labels import Labels, as_labels, checked_labels, positions

Cluster = frozenset[str]
SetOrMask = TypeVar("SetOrMask", Cluster, int)


def members(mask: int, taxa: Labels) -> Labels:
    """The taxa whose bits are set: bit k stands for taxa[k]."""
    return tuple(taxon for taxon, bit in zip(taxa, reversed(f"{mask:b}")) if bit == "1")


def mask_of(subset: Iterable[str], taxa: Labels) -> int:
    """The bitmask of a subset of the taxa."""
    return sum(1 << position for position in set(positions(subset, taxa)))


def overlap(one: SetOrMask, other: SetOrMask) -> bool:
    """Whether two sets are neither disjoint nor nested."""
    shared = one & other
    return bool(shared) and shared not in (one, other)


def spelled(taxa: Iterable[str]) -> str:
    """Sorted names between spaces, or between commas if a name has a space of its own."""
    names = sorted(taxa)
    return (", " if any(" " in name for name in names) else " ").join(names)


def braced(taxa: Iterable[str], most: int = 8) -> str:
    """A set of taxa for a sentence: {A, B}."""
    names = sorted(taxa)
    return "{" + ", ".join(names if len(names) <= most + 1 else [*names[:most], f"and {len(names) - most} more"]) + "}"


class Split:
    """A division of the taxa into two sides. Cutting one edge of a tree gives one.

    >>> Split(["C", "D"], ["A", "B"])
    A B | C D
    >>> Split.parse("D C | B A") == Split(["A", "B"], ["C", "D"])
    True
    """

    __slots__ = ("_mask", "_taxa")

    def __init__(self, side: str | Iterable[str], other_side: str | Iterable[str]) -> None:
        one, other = _named_sides(side, other_side)
        if both := set(one) & set(other):
            raise InputError(f"{listed(sorted(both))} cannot be on both sides of a split.")
        taxa = tuple(sorted(checked_labels(one + other)))
        self._set(taxa, mask_of(map(str, one), taxa))

    @classmethod
    def from_mask(cls, taxa: Labels, mask: int) -> Split:
        """The split with the set bits on one side. `taxa` must be sorted."""
        split = object.__new__(cls)
        split._set(taxa, mask)
        return split

    @classmethod
    def parse(cls, text: str) -> Split:
        """Read a split as it prints."""
        if text.count("|") != 1:
            raise InputError(f"Write a split with one bar, as in 'A B | C D', not {text!r}.")
        sides = (side.split(",") if "," in text else side.split() for side in text.split("|"))
        return cls(*([name.strip() for name in side if name.strip()] for side in sides))

    def _set(self, taxa: Labels, mask: int) -> None:
        # Of the two sides, keep the one without the first taxon, so that equal splits have equal masks.
        everyone = (1 << len(taxa)) - 1
        self._taxa = taxa
        self._mask = mask ^ everyone if mask & 1 else mask

    @property
    def taxa(self) -> Labels:
        """All the taxa, sorted."""
        return self._taxa

    @property
    def mask(self) -> int:
        return self._mask

    @property
    def sides(self) -> tuple[Cluster, Cluster]:
        """The two sides, the smaller first."""
        small = frozenset(members(self._small_mask, self._taxa))
        return small, frozenset(self._taxa) - small

    @property
    def _small_mask(self) -> int:
        return self._mask if 2 * self._mask.bit_count() < len(self._taxa) else self._mask ^ ((1 << len(self._taxa)) - 1)

    @property
    def size(self) -> int:
        """The number of taxa on the smaller side."""
        return self._small_mask.bit_count()

    @property
    def is_inner(self) -> bool:
        """Whether both sides have two taxa or more. Every tree has all the other splits."""
        return self.size > 1

    def restrict(self, labels: Iterable[str]) -> Split:
        """What is left of the split when only these taxa are kept."""
        kept = as_labels(labels, self._taxa)
        positions(kept, self._taxa)
        return Split(*(side.intersection(kept) for side in self.sides))

    def fits(self, other: Split) -> bool:
        """Whether one tree can hold both splits: some side of this one misses some side of the other."""
        if self._taxa is not other._taxa and self._taxa != other._taxa:
            raise InputError(f"{self} and {other} divide different taxa. Restrict them to the same taxa first.")
        # Two of the sides always share the first taxon, which leaves three pairs of sides to look at.
        return (self._mask & other._mask) in (0, self._mask, other._mask)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Split):
            return NotImplemented
        return self._mask == other._mask and (self._taxa is other._taxa or self._taxa == other._taxa)

    def __hash__(self) -> int:
        return hash((self._mask, self._mask.bit_count()))  # Long runs of ones alone would often hash alike.

    def __lt__(self, other: Split) -> bool:
        """By the size of the smaller side, then by who has the first taxon on which those sides differ."""
        if self.size != other.size:
            return self.size < other.size
        differ = self._small_mask ^ other._small_mask
        first_difference = differ & -differ  # The lowest set bit.
        return bool(first_difference & self._small_mask)

    def __repr__(self) -> str:
        gap = ", " if any(" " in name for name in self._taxa) else " "
        return " | ".join(gap.join(sorted(side)) for side in self.sides).strip()


def restricter(taxa: Labels, kept: Labels) -> Callable[[int], Split]:
    """A quick way from many masks over `taxa` to the splits that they make of the `kept` ones. Both are sorted."""
    is_kept = set(kept)
    dropped = [bit for bit in reversed(range(len(taxa))) if taxa[bit] not in is_kept]
    kept_bits = [bit for bit, label in enumerate(taxa) if label in is_kept]

    def restricted(mask: int) -> Split:
        if len(dropped) > len(kept_bits):
            return Split.from_mask(kept, sum((mask >> bit & 1) << k for k, bit in enumerate(kept_bits)))
        for bit in dropped:  # Take each out, and close the gap.
            mask = (mask >> (bit + 1) << bit) | (mask & ((1 << bit) - 1))
        return Split.from_mask(kept, mask)

    return restricted


def _named_sides(*sides: str | Iterable[str]) -> list[Labels]:
    """A string is one taxon. Only where both sides are distinct capital letters is "AB" short for A and B."""
    spelled_out = [tuple(side) for side in sides]
    letters = [str(name) for side in spelled_out for name in side]
    if len(set(letters)) == len(letters) and all(re.fullmatch("[A-Z]", letter) for letter in letters):
        return spelled_out
    return [(side,) if isinstance(side, str) and side else names for side, names in zip(sides, spelled_out)]


def by_size(clusters: Iterable[Cluster]) -> list[Cluster]:
    """Small clusters first, then alphabetically."""
    return sorted(clusters, key=lambda cluster: (len(cluster), sorted(cluster)))
