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
    if order := system.order or _order(system.taxa, system):
        return order
    kept: list[Split] = []
    for split in sorted(system.inner(), key=lambda split: (-system[split], split)):
        if _order(system.taxa, [*kept, split]):
            kept.append(split)
    return _order(system.taxa, kept) or system.taxa


def arc(split: Split, order: Labels) -> range | None:
    """The places on the circle of the side without the circle's first taxon, if they are a run."""
    side = set(members(split.mask, split.taxa))
    places = [place for place, label in enumerate(order) if (label in side) != (order[0] in side)]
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
    """The flat part of the Buneman graph, with one box for each two splits that cross. None if not circular."""
    splits = tuple(sorted(split for split in system if split.size))
    paths = _walk(splits, order)
    if paths is None:
        return None
    vertices = {0}.union(*(accumulate(1 << k for k in path) for path in paths))
    return SplitGraph(system, splits, tuple(sorted(vertices)))


def outline(system: SplitSystem, order: Labels) -> SplitGraph | None:
    """Only the rim of that graph, with its vertices in order round it (Bagci et al. 2021). None if not circular."""
    splits = tuple(sorted(split for split in system if split.size))
    paths = _walk(splits, order)
    if paths is None:
        return None
    return SplitGraph(system, splits, (0, *(sum(1 << k for k in path) for path in paths)))


def _walk(splits: tuple[Split, ...], order: Labels) -> list[list[int]] | None:
    """Walk round the circle, keeping the path from the first taxon: the splits whose arcs are open, by number.

    The result is that path after each split opens or closes. The circle must begin with the first taxon.
    """
    arcs = [found for split in splits if (found := arc(split, order))]
    if len(arcs) < len(splits):
        return None
    paths: list[list[int]] = [[]]
    for place in range(len(order) + 1):
        for closing in [k for k in reversed(paths[-1]) if arcs[k].stop == place]:
            paths.append([k for k in paths[-1] if k != closing])  # Each split that it passes makes a box.
        for opening in sorted((k for k, run in enumerate(arcs) if run.start == place), key=lambda k: -len(arcs[k])):
            paths.append([*paths[-1], opening])
    return paths[1:]
