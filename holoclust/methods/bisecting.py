"""Top-down trees: cut the taxa in two, then cut each half, and so on (Definition 13)."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ..core.distances import Distances
from ..core.errors import InputError
from ..core.labels import Labels, as_labels
from ..core.splits import Cluster, spelled
from ..core.tree import Edge, Tree
from .joining import Referee
from .method import Method, name_of

TwoClustering = Callable[[Distances], tuple[Iterable[str], Iterable[str]]]
#: From distances and a tolerance, the equally good cuts, each given by the half that holds the first row.
BestHalves = Callable[[Distances, float], list[Labels]]


@dataclass(frozen=True, repr=False)
class Cut:
    """One step of a bisecting method."""

    halves: tuple[Cluster, Cluster]
    tied: bool

    def __repr__(self) -> str:
        return f"<Cut {spelled(self.halves[0])} | {spelled(self.halves[1])}{', tied' if self.tied else ''}>"


def bisect(best_halves: BestHalves, d: Distances, tolerance: float, referee: Referee) -> Iterator[Cut]:
    """Cut until every taxon is alone, and report each cut."""
    uncut = [d]
    while uncut:
        part = uncut.pop()
        if len(part) == 1:
            continue
        options = [frozenset(half) for half in best_halves(part, tolerance)]
        half = options[referee(options)]
        rest = frozenset(part.labels) - half
        yield Cut((half, rest), tied=len(options) > 1)

        for side in (rest, half):
            uncut.append(part.restrict([label for label in part.labels if label in side]))


def tree_of_cuts(labels: Labels, cuts: Iterable[Cut]) -> Tree:
    """Read backwards, each cut joins two halves. A cut measures nothing, so every edge has length 1."""
    node_of = {frozenset([label]): tip for tip, label in enumerate(labels)}
    edges = []
    for new_node, cut in enumerate(reversed(list(cuts)), start=len(labels)):
        one, other = cut.halves
        edges += [Edge(node_of.pop(one), new_node, 1.0), Edge(node_of.pop(other), new_node, 1.0)]
        node_of[one | other] = new_node
    return Tree.from_edges(labels, edges, rooted=True)


def cutting_method(name: str, best_halves: BestHalves) -> Method:
    def plain(d: Distances, tolerance: float, referee: Referee) -> Tree:
        return tree_of_cuts(d.labels, bisect(best_halves, d, tolerance, referee))

    return Method(name, plain, steps=partial(bisect, best_halves), rooted=True, measures=False)


def bisecting_method(function: TwoClustering) -> Method:
    """Make a top-down method of your own.

    Your `function` gets Distances, and gives two groups of labels. Returns the method that applies it again and
    again, to pass wherever a method's name would go.

    >>> def peel(d):
    ...     return d.labels[:1], d.labels[1:]
    >>> print(hc.build_tree(hc.Distances([2, 6, 8]), hc.bisecting_method(peel)))
    (A:1,(B:1,C:1):1);
    """

    def only_cut(d: Distances, tolerance: float) -> list[Labels]:
        half, _ = two_clusters(function, d)
        return [tuple(half)]

    return cutting_method(name_of(function), only_cut)


def two_clusters(function: TwoClustering, d: Distances) -> tuple[Cluster, Cluster]:
    """Ask a 2-clustering function, and check its answer. The half with the first row comes first."""
    answer = function(d)
    try:
        one, other = (frozenset(as_labels(half, d.labels)) for half in answer)
    except (TypeError, ValueError):
        one = other = frozenset()
    if not one or not other or one & other or one | other != set(d.labels):
        raise InputError(
            f"{name_of(function)} returned {answer!r}. It must return two non-empty groups that "
            f"together hold each of {spelled(d.labels)} once."
        )
    return (one, other) if d.labels[0] in one else (other, one)
