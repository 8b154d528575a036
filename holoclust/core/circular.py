"""Circular splits: those that cut some circle of the taxa into two arcs. They can be drawn without crossings."""

from collections.abc import Iterable
from itertools import accumulate

from .answer import Answer
from .graphs import SplitGraph
from .labels import Labels
from .splits import Split, members, overlap
from .systems import SplitSystem


def _fitted(blocks: list[int], mask: int) -> list[int] | None:
    """Refine a row of blocks so that `mask`, which overlaps them, is a run of blocks. None if it cannot be."""
    newcomers = mask & ~sum(blocks)  # They can only go at one end of the row.
    for row in ([*blocks, newcomers], [newcomers, *blocks]) if newcomers else (blocks,):
        first, *_, last = (k for k, block in enumerate(row) if block & mask)
        between = row[first + 1 : last]
        if all(block & mask == block for block in between):
            start = [row[first] & ~mask, row[first] & mask]
            end = [row[last] & mask, row[last] & ~mask]
            return [block for block in [*row[:first], *start, *between, *end, *row[last + 1 :]] if block]
    return None


def _order(taxa: Labels, splits: Iterable[Split]) -> Labels | None:
    """With the circle cut at the first taxon, each split's far side must be a run."""
    todo, chains = sorted({split.mask for split in splits if split.is_inner}), []
    while todo:
        # Sides that are linked by overlaps fix their own order, up to reflection.
        linked = [todo.pop()]
        blocks = linked.copy()
        for known in linked:
            for mask in [mask for mask in todo if overlap(known, mask)]:
                todo.remove(mask)
                linked.append(mask)
                if not (blocks := _fitted(blocks, mask) or []):
                    return None
        chains.append(blocks)
    # Each chain lies inside one block of a larger chain, or outside it altogether.
    chains.sort(key=lambda blocks: (-sum(blocks).bit_count(), len(blocks)))
    ranks = [{x: k for k, block in enumerate(blocks, start=1) for x in members(block, taxa)} for blocks in chains]
    return tuple(sorted(taxa, key=lambda taxon: [rank.get(taxon, 0) for rank in ranks]))


def circular_order(system: SplitSystem) -> Labels:
    """Seat the taxa of a split `system` round a table, so that each split parts them into two arcs.

    Returns the labels in order. If no seating suits every split, it suits the heaviest ones.

    >>> hc.holistic.circular_order(hc.SplitSystem("ABCD", ["AC", "CB"]))
    ('A', 'D', 'B', 'C')
    """
    if order := _order(system.taxa, system):
        return order
    kept: list[Split] = []
    for split in sorted(system.inner(), key=lambda split: (-system[split], split)):
        if _order(system.taxa, [*kept, split]):
            kept.append(split)
    return _order(system.taxa, kept) or system.taxa


def arc(split: Split, order: Labels) -> range | None:
    """The places on the circle of the side without the first taxon, if they are a run."""
    places = sorted(map(order.index, members(split.mask, split.taxa)))
    return range(places[0], places[-1] + 1) if places[-1] - places[0] == len(places) - 1 else None


def is_circular(system: SplitSystem) -> Answer:
    """Is there a circle of the taxa on which each split of the `system` is two arcs?

    Returns an Answer. The witness of a no is a split that does not fit the circle of the heavier ones.

    >>> hc.holistic.is_circular(hc.SplitSystem("ABCD", ["AB", "AC", "AD"]))
    No: no circle suits A D | B C and the heavier splits too.
    """
    order = circular_order(system)
    for split in sorted(system.inner()):
        if arc(split, order) is None:
            return Answer.no(f"no circle suits {split} and the heavier splits too", split)
    return Answer.yes(f"every split is an arc of the circle {', '.join(order)}")


def planar_graph(system: SplitSystem, order: Labels) -> SplitGraph | None:
    """The flat part of the Buneman graph, with one box for each two splits that cross. None if not circular.

    Walk round the circle, keeping the path from the first taxon: the splits whose arcs are open.
    To close, a split must move to the end of the path, and each split that it passes makes a box.
    """
    splits = tuple(sorted(split for split in system if split.size))
    arcs = [found for split in splits if (found := arc(split, order))]
    if len(arcs) < len(splits):
        return None
    vertices, path = {0}, list[int]()
    for place in range(len(order) + 1):
        for closing in [k for k in reversed(path) if arcs[k].stop == place]:
            path.remove(closing)
            vertices |= _prefixes(path)
        path += sorted((k for k, run in enumerate(arcs) if run.start == place), key=lambda k: -len(arcs[k]))
        vertices |= _prefixes(path)
    return SplitGraph(system, splits, tuple(sorted(vertices)))


def _prefixes(path: list[int]) -> set[int]:
    """The vertices along a path that crosses these splits in turn."""
    return set(accumulate(1 << k for k in path))
