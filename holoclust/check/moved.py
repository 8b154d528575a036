"""Who moved? A small set of taxa without which two trees agree.

If a lost split and a gained one differ in just a few taxa, removing those makes the two the same. We remove
whichever such set mends the most splits for its size, and repeat. The result is small, but not always smallest.
"""

import math
from collections import Counter
from collections.abc import Collection
from itertools import combinations

from ..core.labels import Labels
from ..core.splits import Split, members

#: With more differing splits than this, only the smallest are paired up in each round.
MOST_PAIRED = 100
MOST_TRIED = 5000


def moved_taxa(taxa: Labels, before: Collection[Split], after: Collection[Split]) -> Labels:
    trees = [split.mask for split in before], [split.mask for split in after]
    everyone = kept = (1 << len(taxa)) - 1
    while True:
        lost, gained = _differences(*trees, kept)
        if not lost and not gained:
            break
        kept &= ~_best_to_remove(lost, gained, kept)

    if (everyone ^ kept).bit_count() <= MOST_PAIRED:
        for bit in (1 << row for row in range(len(taxa)) if not kept >> row & 1):
            if not any(_differences(*trees, kept | bit)):  # Later removals made this one needless.
                kept |= bit

    # In a small tree, we can afford to try every smaller set.
    bits = [1 << row for row in range(len(taxa))]
    for size in range(1, (everyone ^ kept).bit_count()):
        if math.comb(len(taxa), size) * len(taxa) > MOST_TRIED:
            break
        for removed in map(sum, combinations(bits, size)):
            if not any(_differences(*trees, everyone ^ removed)):
                return members(removed, taxa)
    return members(everyone ^ kept, taxa)


def _smaller_side(mask: int, kept: int) -> int:
    return min(mask & kept, ~mask & kept, key=lambda side: (side.bit_count(), side))


def _differences(before: list[int], after: list[int], kept: int) -> tuple[list[int], list[int]]:
    """The inner splits of the kept taxa that only one of the trees has, small ones first."""
    one, other = ({_smaller_side(mask, kept) for mask in masks} for masks in (before, after))

    def inner(sides: set[int]) -> list[int]:
        return sorted((side for side in sides if side.bit_count() > 1), key=lambda side: (side.bit_count(), side))

    return inner(one - other), inner(other - one)


def _best_to_remove(lost: list[int], gained: list[int], kept: int) -> int:
    mended: Counter[int] = Counter()
    for one in lost[:MOST_PAIRED]:
        for other in gained[:MOST_PAIRED]:
            mended[_smaller_side(one ^ other, kept)] += 2
    for side in lost[:MOST_PAIRED] + gained[:MOST_PAIRED]:  # A split also goes when one taxon is left on a side.
        lowest, highest = side & -side, 1 << (side.bit_length() - 1)
        mended.update({side ^ lowest, side ^ highest})
        if side.bit_count() == 3:
            mended[lowest | highest] += 1

    ranked = sorted(mended, key=lambda taxa: (-mended[taxa] / taxa.bit_count(), taxa.bit_count(), taxa))
    removed = 0
    for taxa in ranked[: 1 + (len(lost) + len(gained)) // (2 * MOST_PAIRED) * 5]:  # Hurry where there are very many.
        removed |= taxa
    return removed
