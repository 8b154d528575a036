"""Section 2.2: tree structures, in which taxa may sit on any vertex."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

from ...core.errors import InputError
from ...core.splits import Split
from ...core.systems import SplitSystem


def splits_of_structure(edges: Iterable[tuple[Hashable, Hashable]], places: Mapping[str, Hashable]) -> SplitSystem:
    """Find the splits of a tree whose taxa may sit on any vertex.

    `edges` are pairs of vertices, and `places` gives each taxon's vertex. Returns a SplitSystem in which a
    split's weight is its number of edges. Two structures are equivalent when they have the same splits, and
    buneman_graph of these is the induced X-tree.

    >>> hc.holistic.splits_of_structure([(1, 2), (2, 3)], {"A": 1, "B": 2, "C": 3})
    {A | B C: 1; C | A B: 1}
    """
    remaining, sides = [set(edge) for edge in edges], Counter[frozenset[str]]()
    held = {vertex: frozenset(x for x in places if places[x] == vertex) for vertex in set().union(*remaining)}
    if len(held) != len(remaining) + 1 or not set(places.values()) <= set(held):
        raise InputError("The edges must form one tree, and every taxon must sit on one of its vertices.")
    while remaining:
        degrees = Counter(vertex for edge in remaining for vertex in edge)
        leaves = [(edge, vertex) for edge in remaining for vertex in edge if degrees[vertex] == 1 and len(edge) == 2]
        if not leaves:
            raise InputError("The edges hold a cycle. They must form a tree.")
        edge, leaf = leaves[0]
        remaining.remove(edge)
        (stem,) = edge - {leaf}
        held[stem] |= held[leaf]
        sides[held[leaf]] += 1
    weights = Counter[Split]()
    for side, count in sides.items():
        weights[Split(side, set(places) - side)] += count
    return SplitSystem(places, {split: count for split, count in weights.items() if split.size})
