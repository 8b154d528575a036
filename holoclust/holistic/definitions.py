"""The indices, exactly as defined; Buneman's is in `buneman.py`.

They are slow, and the fast algorithms are tested against them. Each says by how much a cluster
or split wins its worst comparison; it counts if that is positive.
"""

import math
from collections.abc import Collection, Iterable
from itertools import product

from ..core.distances import Distances
from ..core.inputs import as_distances
from ..core.labels import as_set
from .buneman import buneman_index
from .gluing import LocalData
from .similarity import Similarity, as_similarity

Taxa = Collection[str]


def _triples(s: Similarity, inside: Taxa, outside: Taxa) -> Iterable[tuple[str, str, str]]:
    members = as_set(inside, s.labels)
    return product(members, members, as_set(outside, s.labels))


def strong_index(s: Similarity | Distances, inside: Taxa, outside: Taxa) -> float:
    """By how much are two taxa `inside` always more alike than either is to a taxon `outside`?

    `s` is a Similarity, or distances. Returns the smallest such lead. The cluster is strong if it is positive.

    >>> hc.holistic.strong_index(hc.datasets.load("box"), "AB", "CD")
    1.0
    """
    s = as_similarity(s)
    index = math.inf
    for a, b, c in _triples(s, inside, outside):  # Two members, and a challenger.
        margin = s[a, b] - max(s[a, c], s[b, c])
        index = min(index, margin)
    return index


def weak_index(s: Similarity | Distances, inside: Taxa, outside: Taxa) -> float:
    """By how much are two taxa `inside` always more alike than at least one of them is to a taxon `outside`?

    `s` is a Similarity, or distances. Returns the smallest such lead. The cluster is weak if it is positive.

    >>> hc.holistic.weak_index(hc.datasets.load("box"), "AD", "BC")
    2.0
    """
    s = as_similarity(s)
    index = math.inf
    for a, b, c in _triples(s, inside, outside):  # Two members, and a challenger.
        margin = s[a, b] - min(s[a, c], s[b, c])
        index = min(index, margin)
    return index


def isolation_index(d: Distances, left: Taxa, right: Taxa) -> float:
    """By how much does the split `left` | `right` always beat the worse of its two rivals, in the quartets of `d`?

    Returns half of the smallest such lead, or 0 if it ever comes last. It is a d-split if that is positive.

    >>> hc.holistic.isolation_index(hc.datasets.load("box"), "AD", "BC")
    2.0
    """
    left, right = as_set(left, d.labels), as_set(right, d.labels)
    leads = []
    for a, b, x, y in product(left, left, right, right):
        worse_rival = max(d[a, x] + d[b, y], d[a, y] + d[b, x])
        leads.append((worse_rival - (d[a, b] + d[x, y])) / 2)
    return max(min(leads, default=math.inf), 0.0)


def triple_votes(data: Similarity | Distances, *, weak: bool = False) -> LocalData:
    """Ask each set of up to three taxa which clusters it allows.

    `data` is distances or a Similarity. Returns LocalData whose solution is the strong clusters, or the weak
    ones if `weak`.

    >>> hc.holistic.triple_votes(hc.datasets.load("box")).allows("AD")
    No: {A, B, D} does not allow {A, D}.
    """
    s, index = as_similarity(data), weak_index if weak else strong_index
    return LocalData.from_rule(s.labels, lambda inside, outside: index(s, inside, outside) > s.tolerance, size=3)


def quartet_votes(d: Distances, *, weak: bool = False) -> LocalData:
    """Ask each set of up to four taxa of `d` which splits it allows.

    Returns LocalData whose solution is the Buneman splits, or the d-splits if `weak`.

    >>> hc.holistic.quartet_votes(hc.datasets.load("box")).allows("AD")
    No: {A, B, C, D} does not allow A D | B C.
    """
    d, index = as_distances(d), isolation_index if weak else buneman_index
    tolerance = d.tolerance_with_rounding()
    return LocalData.from_rule(d.labels, lambda left, right: index(d, left, right) > tolerance, size=4, projective=True)
