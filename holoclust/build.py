"""The methods by name, and the two calls that run them. The methods themselves are in `methods/`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from .core.distances import Distances
from .core.errors import InputError
from .core.inputs import Data, as_distances
from .core.labels import unknown
from .core.tree import Tree
from .fast.linkage import quick_linkage
from .fast.neighbour_joining import quick_nj
from .fast.stacks import stacked_linkage, stacked_nj
from .methods.bionj import bionj
from .methods.bisecting import cutting_method
from .methods.bme import balanced_minimum_evolution
from .methods.centre_linkages import centroid, median, ward
from .methods.joining import first_wins
from .methods.linkage import Update, complete, linkage, single, upgma, wpgma
from .methods.method import Method, function_method, joining_method
from .methods.neighbour_joining import neighbour_joining
from .methods.two_means import best_halves, good_halves

MethodLike = str | Method | Callable[[Distances], Tree]


def _linkage(name: str, update: Update) -> Method:
    quick, stacked = partial(quick_linkage, update), partial(stacked_linkage, update)
    return joining_method(name, partial(linkage, update), rooted=True, quick=quick, stacked=stacked)


LINKAGES = {
    "upgma": _linkage("UPGMA", upgma),
    "wpgma": _linkage("WPGMA", wpgma),
    "single": _linkage("single linkage", single),
    "complete": _linkage("complete linkage", complete),
    "ward": _linkage("Ward linkage", ward),
    "centroid": _linkage("centroid linkage", centroid),
    "median": _linkage("median linkage", median),
}

METHODS = {
    "nj": joining_method("NJ", neighbour_joining, rooted=False, quick=quick_nj, stacked=stacked_nj),
    **LINKAGES,
    "bisecting": cutting_method("bisecting k-means", best_halves),
    "bisecting_heuristic": cutting_method("heuristic bisecting k-means", good_halves),
    "bionj": joining_method("BIONJ", bionj, rooted=False),
    "bme": Method("BME", balanced_minimum_evolution),
}


def as_method(method: MethodLike) -> Method:
    if isinstance(method, Method):
        return method
    if callable(method):
        return function_method(method)
    if str(method).lower() not in METHODS:
        raise unknown("method", method, METHODS)
    return METHODS[method.lower()]


def build_tree(d: Data, method: MethodLike = "nj", *, model: str | None = None, tolerance: float | None = None) -> Tree:
    """Build a tree from distances, or from an alignment.

    Parameters
    ----------
    `d`
        Distances or an Alignment.
    `method`
        "nj", "upgma" or another name in METHODS, or your own function from Distances to Tree.
    `model`
        How an alignment becomes distances, such as "JC69".
    `tolerance`
        Scores that differ by no more than this are tied. By default, just enough to hide float error.

    Returns a Tree: unrooted for NJ and its relatives, and rooted for the others. Ties go by the alphabet, so
    the order of the rows never matters.

    >>> print(hc.build_tree(hc.Distances([2, 6, 6, 6, 6, 4]), "upgma"))
    ((A:1,B:1):2,(C:2,D:2):1);
    """
    return as_method(method)(as_distances(d, model), tolerance=tolerance)


def steps(
    d: Data, method: MethodLike = "nj", *, model: str | None = None, tolerance: float | None = None
) -> Iterator[Any]:
    """Watch a method work, one step at a time.

    `d`, `method`, `model` and `tolerance` are as for build_tree. Returns an iterator of Join, each with that
    round's matrices and winning pair, or of Cut for a bisecting method.

    >>> list(hc.steps(hc.Distances([2, 6, 6, 6, 6, 4]), "upgma"))
    [<Join A + B at 2>, <Join C + D at 4>, <Join A B + C D at 6>]
    """
    d, chosen = as_distances(d, model), as_method(method)
    if chosen.steps is None:
        raise InputError(f"{chosen.name} does not work step by step. Choose a joining or bisecting method.")
    alphabetical = d.restrict(sorted(d.labels))
    return chosen.steps(alphabetical, d.tolerance_or(tolerance), first_wins)
