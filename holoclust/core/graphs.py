"""The graph of a set of splits: a tree if they are compatible, and with boxes where they conflict."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .errors import refuse_above
from .splits import Split
from .systems import SplitSystem, require

if TYPE_CHECKING:
    from ..draw.scene import Scene

MOST_VERTICES = 2000


@dataclass(frozen=True, repr=False)
class SplitGraph:
    """A graph in which the edges of each split, cut together, separate its two sides.

    A vertex is a choice of one side of every split: bit k is set for the side of `splits[k]` that lacks
    the first taxon. `places` gives each taxon's vertex, which may be an inner or a shared one.
    """

    system: SplitSystem
    splits: tuple[Split, ...]
    vertices: tuple[int, ...]

    @property
    def edges(self) -> list[tuple[int, int, Split]]:
        """The pairs of vertices that differ on just one split, with that split."""
        present = set(self.vertices)
        edges = []
        for vertex in dict.fromkeys(self.vertices):  # An outline may pass a vertex twice.
            for k, split in enumerate(self.splits):
                neighbour = vertex & ~(1 << k)
                if neighbour != vertex and neighbour in present:
                    edges.append((neighbour, vertex, split))
        return edges

    @property
    def places(self) -> dict[str, int]:
        return {
            label: sum((split.mask >> bit & 1) << k for k, split in enumerate(self.splits))
            for bit, label in enumerate(self.system.taxa)
        }

    @property
    def is_tree(self) -> bool:
        return len(self.edges) == len(self.vertices) - 1

    def scene(self) -> Scene:
        from ..draw.networks import network_scene

        return network_scene(self.system, graph=self)

    def __repr__(self) -> str:
        return f"<Graph of {len(self.vertices)} vertices and {len(self.edges)} edges>"

    def _repr_html_(self) -> str:
        return self.scene()._repr_html_()


def buneman_graph(system: SplitSystem) -> SplitGraph:
    """Build the graph of a split `system`. Its vertices are the choices of sides in which each two chosen sides
    meet.

    Returns a SplitGraph. For compatible splits it is their X-tree; otherwise it is a median graph, with boxes.

    >>> hc.holistic.buneman_graph(hc.SplitSystem("ABCD", ["A B | C D", "A C | B D"]))
    <Graph of 4 vertices and 4 edges>
    """
    require(system, SplitSystem)
    splits = tuple(sorted(split for split in system if split.size))  # An empty side would add a bare leaf.
    everyone = (1 << len(system.labels)) - 1
    vertices = [0]
    for k, split in enumerate(splits):
        grown = []
        for bit, side in ((0, everyone ^ split.mask), (1 << k, split.mask)):
            # Where this side misses one side of an earlier split, the other side of that split is forced.
            off = sum(1 << j for j in range(k) if not side & splits[j].mask)
            on = sum(1 << j for j in range(k) if not side & ~splits[j].mask)
            grown += [vertex | bit for vertex in vertices if not vertex & off and vertex & on == on]
        vertices = grown
        refuse_above(MOST_VERTICES, len(vertices), "vertices in a Buneman graph", "Use fewer conflicting splits.")
    return SplitGraph(system, splits, tuple(vertices))
