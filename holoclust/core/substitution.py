"""From the differences that we can see to an estimate of the changes per site, seen or not.

Each formula uses one pair's own counts and nothing else, so an outgroup never alters an ingroup distance.
It gives NaN or infinity where two sequences are saturated: as different as unrelated ones.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .errors import InputError
from .labels import unknown
from .pair_counts import PairCounts
from .tolerance import Matrix

A, G, C, T = range(4)


def elapsed(memory: Matrix, gamma: float | None) -> Matrix:
    """How much change it takes for a sequence's memory of its ancestor to fade from 1 to `memory`.

    If all sites change at one rate, that is -ln(memory). If their rates follow a gamma distribution,
    the slow sites keep the memory alive, so it takes more.
    """
    memory = np.where(memory > 0, memory, np.nan)
    return np.log(1 / memory) if gamma is None else gamma * (memory ** (-1 / gamma) - 1)


def raw(counts: PairCounts, gamma: float | None) -> Matrix:
    """The share p of sites that differ, with no correction."""
    return counts.differ / counts.compared


def jukes_cantor(counts: PairCounts, gamma: float | None) -> Matrix:
    """-3/4 ln(1 - 4p/3). Unrelated sequences differ at 3/4 of their sites."""
    p = counts.differ / counts.compared
    return 0.75 * elapsed(1 - p / 0.75, gamma)


def poisson(counts: PairCounts, gamma: float | None) -> Matrix:
    """-ln(1 - p). With twenty amino acids, a site hardly ever changes back."""
    p = counts.differ / counts.compared
    return elapsed(1 - p, gamma)


def kimura(counts: PairCounts, gamma: float | None) -> Matrix:
    """-1/2 ln(1 - 2P - Q) - 1/4 ln(1 - 2Q), for shares P of transitions and Q of transversions."""
    table, sites = counts.table, counts.compared
    transitions = table[A, G] + table[G, A] + table[C, T] + table[T, C]
    transversions = table.sum(axis=(0, 1)) - table.trace() - transitions
    first = (sites - 2 * transitions - transversions) / sites
    second = (sites - 2 * transversions) / sites
    return elapsed(first, gamma) / 2 + elapsed(second, gamma) / 4


def tamura_nei(counts: PairCounts, gamma: float | None) -> Matrix:
    """Like Kimura's, but bases may be unequally common, and A-G changes need not be as quick as C-T ones."""
    shares = counts.table / counts.compared
    common = (shares.sum(axis=0) + shares.sum(axis=1)) / 2  # How common each base is in this pair.
    purines, pyrimidines = common[A] + common[G], common[C] + common[T]
    transversions = shares[:2, 2:].sum(axis=(0, 1)) + shares[2:, :2].sum(axis=(0, 1))

    def term(weight: Matrix, forgotten: Matrix) -> Matrix:
        return np.where(weight == 0, 0, weight * elapsed(1 - forgotten, gamma))  # A base may be absent.

    distance = np.zeros_like(purines)
    weight_left = 2 * purines * pyrimidines
    for x, y, own, other in ((A, G, purines, pyrimidines), (C, T, pyrimidines, purines)):
        weight = 2 * common[x] * common[y] / np.where(own == 0, 1, own)
        distance += term(weight, (shares[x, y] + shares[y, x]) / weight + transversions / (2 * own))
        weight_left -= weight * other
    return distance + term(weight_left, transversions / (2 * purines * pyrimidines))


def paralinear(counts: PairCounts, gamma: float | None) -> Matrix:
    """-1/4 ln det of the table, scaled by its margins (Lake 1994). It allows each lineage its own mix of bases."""
    table = np.moveaxis(counts.table, (0, 1), (-2, -1))
    absent = table.sum(axis=-1) + table.sum(axis=-2) == 0
    table = table + absent[..., None] * np.eye(4)  # A base that neither sequence has then counts for nothing.
    margins = np.sqrt(table.sum(axis=-1) * table.sum(axis=-2)).prod(axis=-1)
    memory = np.linalg.det(table) / margins
    distance = elapsed(np.where(memory > 1e-12, np.minimum(memory, 1), 0), None) / 4
    return np.where(counts.differ == 0, 0 / counts.compared, distance)


class Model(NamedTuple):
    name: str
    formula: Callable[[PairCounts, float | None], Matrix]
    nucleotides_only: bool = True
    takes_gamma: bool = True
    #: The shape of the distribution of rates among sites, if they vary. The smaller, the more they do.
    gamma: float | None = None

    def estimate(self, counts: PairCounts) -> Matrix:
        return self.formula(counts, self.gamma)

    def __str__(self) -> str:
        return self.name if self.gamma is None else f"{self.name} with gamma rates (shape {self.gamma:g})"


MODELS = {
    "raw": Model("raw", raw, nucleotides_only=False, takes_gamma=False),
    "JC69": Model("JC69", jukes_cantor),
    "K80": Model("K80", kimura),
    "TN93": Model("TN93", tamura_nei),
    "paralinear": Model("paralinear", paralinear, takes_gamma=False),
    "poisson": Model("poisson", poisson, nucleotides_only=False),
}
ALIASES = {"p": "raw", "pdistance": "raw", "jc": "JC69", "k2p": "K80", "tn": "TN93", "logdet": "paralinear"}


def model_named(name: str, gamma: float | None = None) -> Model:
    typed = str(name).lower().replace("-", "")
    key = ({key.lower(): key for key in MODELS} | ALIASES).get(typed)
    if key is None:
        raise unknown("model", name, MODELS)
    if gamma is not None:
        if isinstance(gamma, bool) or not isinstance(gamma, int | float | np.number) or not 0.01 <= gamma < math.inf:
            raise InputError(f"gamma is the shape of the rates' distribution: a number from 0.01 up, not {gamma!r}.")
        if not MODELS[key].takes_gamma:
            raise InputError(f"The {key} model has no gamma rates. Leave gamma out, or choose another model.")
    return MODELS[key]._replace(gamma=gamma)
