"""A method, as the rest of the package sees it: a name, and a way from distances to a tree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.distances import Distances
from ..core.errors import InputError
from ..core.inputs import Data, as_distances
from ..core.rooting import collapsed
from ..core.splits import Cluster
from ..core.tolerance import float_error
from ..core.tree import Tree
from .joining import Join, Referee, tree_of

#: Above this many taxa, a method that has a quick twin uses it.
PLAIN_UP_TO = 40


class Run(NamedTuple):
    tree: Tree
    met_a_tie: bool


@dataclass(frozen=True, eq=False, repr=False)
class Method:
    """Call it on distances to get a tree."""

    name: str
    #: From the distances, the tolerance and a referee, the tree.
    plain: Callable[[Distances, float, Referee], Tree]
    #: From the same three, each join or cut.
    steps: Callable[[Distances, float, Referee], Iterator[Any]] | None = None
    rooted: bool = False
    #: Whether its edge lengths are in the units of the distances.
    measures: bool = True
    #: Its twins in `fast/`: for many taxa, and for many matrices.
    quick: Callable[[Distances, float], Run] | None = None
    stacked: Callable[..., Any] | None = None

    def __call__(self, d: Data, *, tolerance: float | None = None) -> Tree:
        d = as_distances(d)
        alphabetical = d.restrict(sorted(d.labels))  # So that the order of the rows cannot decide a tie.
        tree = self.run(alphabetical, d.tolerance_or(tolerance)).tree
        return tree.restrict(d.labels)

    def run(self, d: Distances, tolerance: float) -> Run:
        """The tree, with ties going to the earlier rows of `d`."""
        if self.quick and len(d) > PLAIN_UP_TO:
            return self.quick(d, tolerance)
        ties = []

        def referee(options: Sequence[Cluster]) -> int:
            ties.append(len(options) > 1)
            return 0

        tree = self.plain(d, tolerance, referee)
        return Run(tree, met_a_tie=any(ties))

    def edge_tolerance(self, tolerance: Any, diameter: Any) -> Any:
        """The length up to which an edge of this method's tree counts as no edge."""
        if not self.measures:
            return 0.0
        if self.rooted:
            return tolerance / 2  # A linkage's heights are halves of distances.
        return tolerance + float_error(diameter)

    def __repr__(self) -> str:
        return f"<method {self.name}>"


def joining_method(
    name: str, joins: Callable[[Distances, float, Referee], Iterator[Join]], *, rooted: bool, **more: Any
) -> Method:
    def plain(d: Distances, tolerance: float, referee: Referee) -> Tree:
        return tree_of(d.labels, joins(d, tolerance, referee), rooted=rooted)

    return Method(name, plain, steps=joins, rooted=rooted, **more)


def function_method(function: Callable[[Distances], Tree]) -> Method:
    """A user's own function from Distances to Tree. It gets the taxa sorted, with any outgroup last."""

    def plain(d: Distances, tolerance: float, referee: Referee) -> Tree:
        tree = function(d)
        if not isinstance(tree, Tree) or set(tree.labels) != set(d.labels):
            raise InputError(
                f"{name_of(function)} returned {tree!r}. A method must return a Tree on the taxa it was given."
            )
        longest = max((abs(edge.length) for edge in tree.edges), default=0.0)
        return collapsed(tree, float_error(longest))

    return Method(name_of(function), plain, measures=False)


def name_of(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", "<lambda>")
    return "your method" if name.startswith("<") else name
