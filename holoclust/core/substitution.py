"""From the differences that we can see to an estimate of the changes per site, seen or not.

Each formula gives NaN or infinity where two sequences are saturated: as different as unrelated ones.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .pair_counts import PairCounts
from .tolerance import Matrix

A, G, C, T = range(4)


def raw(counts: PairCounts) -> Matrix:
    """The share p of sites that differ, with no correction."""
    return counts.differ / counts.compared


def jukes_cantor(counts: PairCounts) -> Matrix:
    """-3/4 ln(1 - 4p/3). Unrelated sequences differ at 3/4 of their sites."""
    p = counts.differ / counts.compared
    return 3 / 4 * np.log(1 / (1 - p / 0.75))


def kimura(counts: PairCounts) -> Matrix:
    """-1/2 ln(1 - 2P - Q) - 1/4 ln(1 - 2Q), for shares P of transitions and Q of transversions."""
    table, sites = counts.table, counts.compared
    transitions = table[A, G] + table[G, A] + table[C, T] + table[T, C]
    transversions = counts.differ - transitions
    first = (sites - 2 * transitions - transversions) / sites
    second = (sites - 2 * transversions) / sites
    return np.log(1 / first) / 2 + np.log(1 / second) / 4


def poisson(counts: PairCounts) -> Matrix:
    """-ln(1 - p). With twenty amino acids, a site hardly ever changes back."""
    return np.log(counts.compared / (counts.compared - counts.differ))


class Model(NamedTuple):
    name: str
    formula: Callable[[PairCounts], Matrix]
    nucleotides_only: bool


MODELS = {
    "raw": Model("raw", raw, nucleotides_only=False),
    "JC69": Model("JC69", jukes_cantor, nucleotides_only=True),
    "K80": Model("K80", kimura, nucleotides_only=True),
    "poisson": Model("poisson", poisson, nucleotides_only=False),
}
