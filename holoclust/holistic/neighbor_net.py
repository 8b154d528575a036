"""NeighborNet (Bryant and Moulton 2004): seat the taxa round a circle, then weigh every way to cut it in two.

Split decomposition keeps a split only if no quartet objects, so with many taxa it keeps almost none.
NeighborNet is bolder. Like NJ it is greedy, and like NJ it makes no promise about outgroups.
"""

import numpy as np
from numpy.typing import NDArray

from ..core.errors import refuse_above
from ..core.inputs import Data, as_distances
from ..core.systems import SplitSystem
from ..core.tolerance import Matrix
from ..methods.joining import lowest_pairs
from ..methods.neighbour_joining import q_scores

MOST_TAXA = 500

#: Rows of (start, stop). An arc holds the seats from start up to, but not including, stop. None holds seat 0.
Arcs = NDArray[np.intp]


def neighbor_net(d: Data, *, tolerance: float | None = None) -> SplitSystem:
    """Find a network for `d`, which is Distances or an Alignment, that shows where the data conflict.

    Returns a SplitSystem, with the splits of single taxa included, that knows its circular order and its fit.
    A weight no larger than `tolerance` counts as zero.

    >>> network = hc.neighbor_net(hc.Distances([4, 7, 5, 5, 7, 4]))
    >>> network.inner(), network.fit
    ({A B | C D: 3; A D | B C: 2}, 1.0)
    """
    given = as_distances(d)
    refuse_above(MOST_TAXA, len(given), "taxa for NeighborNet")
    d = given.restrict(sorted(given.labels))  # So that the order of the rows cannot decide a tie.
    unit = d.diameter or 1.0

    seats = circle(d.values / unit)
    order = tuple(d.labels[row] for row in seats)
    seated = d.restrict(order).values / unit
    arcs, weights = arc_weights(seated)

    least = max(d.tolerance_with_rounding(tolerance), 1e-9 * unit)  # Solving for the weights adds float error.
    splits = {order[start:stop]: w * unit for (start, stop), w in zip(arcs.tolist(), weights) if w * unit > least}
    misses = seated - distances_from(arcs, weights, len(d))
    fit = float(1 - (misses**2).sum() / ((seated**2).sum() or 1))
    return SplitSystem(given.labels, splits, order=order, fit=fit)


# The circle


def circle(d: Matrix) -> list[int]:
    """Link the taxa into ever longer chains, end to end, until one chain is left."""
    chains = [[taxon] for taxon in range(len(d))]
    while len(chains) > 1:
        # Which two chains? NJ's choice.
        i, j = lowest_pairs(q_scores(between(d, chains)), 1e-12)[0]
        others = [chain for k, chain in enumerate(chains) if k not in (i, j)]

        # Which two of their ends? NJ's choice again, with those ends standing alone among the other chains.
        ends_i, ends_j = ends(chains[i]), ends(chains[j])
        q = q_scores(between(d, [[end] for end in ends_i + ends_j] + others))
        links = q[: len(ends_i), len(ends_i) : len(ends_i) + len(ends_j)]
        a, b = np.argwhere(links <= links.min() + 1e-12)[0]

        left = chains[i] if chains[i][-1] == ends_i[a] else chains[i][::-1]
        right = chains[j] if chains[j][0] == ends_j[b] else chains[j][::-1]
        chains[i] = left + right
        del chains[j]
    start = chains[0].index(0)
    return chains[0][start:] + chains[0][:start]


def ends(chain: list[int]) -> list[int]:
    return [chain[0], chain[-1]] if len(chain) > 1 else chain


def between(d: Matrix, chains: list[list[int]]) -> Matrix:
    """The distance of each two chains: the mean distance between their ends."""
    firsts, lasts = [chain[0] for chain in chains], [chain[-1] for chain in chains]
    from_chains = (d[firsts] + d[lasts]) / 2
    means = (from_chains[:, firsts] + from_chains[:, lasts]) / 2
    means = (means + means.T) / 2  # The two halves differ by float error.
    np.fill_diagonal(means, 0)
    return means


# The weights


def arc_weights(d: Matrix) -> tuple[Arcs, Matrix]:
    """The weights, none negative, whose distances come closest to `d` by least squares (Lawson and Hanson 1974).

    Most arcs end up with no weight. So start with the single taxa, and bring in only the arcs that would help.
    """
    n = len(d)
    singles = [(seat, seat + 1) for seat in range(1, n)]
    if n > 2:
        singles.append((1, n))  # Seat 0 alone is the same split as all the others together.
    arcs = np.array(singles, int).reshape(-1, 2)
    weights = np.zeros(len(arcs))
    targets = sums_across(d)
    while True:
        arcs, weights = leap(arcs, weights, targets) or walk(arcs, weights, targets)
        gains = sums_across(d - distances_from(arcs, weights, n))
        newcomers = promising_arcs(gains, arcs)
        if not len(newcomers):
            return arcs, weights
        arcs = np.vstack([arcs, newcomers])
        weights = np.append(weights, np.zeros(len(newcomers)))


def leap(arcs: Arcs, weights: Matrix, targets: Matrix) -> tuple[Arcs, Matrix] | None:
    """Drop all the arcs whose ideal weight is negative at once. That is quick, but None if it lowers no error."""
    shared, wanted = pairs_in_common(arcs, len(targets) - 1), targets[arcs[:, 0], arcs[:, 1]]
    explained = weights @ wanted  # With ideal weights, the larger this is, the smaller the error.
    while (falling := (ideal := np.linalg.solve(shared, wanted)) < 0).any():
        arcs, wanted, shared = arcs[~falling], wanted[~falling], shared[np.ix_(~falling, ~falling)]
    return (arcs, ideal.astype(float)) if ideal @ wanted > explained else None


def walk(arcs: Arcs, weights: Matrix, targets: Matrix) -> tuple[Arcs, Matrix]:
    """Move from the present weights towards the ideal ones. Drop each arc whose weight reaches zero on the way."""
    shared = pairs_in_common(arcs, len(targets) - 1)
    while True:
        ideal = np.linalg.solve(shared, targets[arcs[:, 0], arcs[:, 1]])
        falling = ideal < 0
        if not falling.any():
            return arcs, ideal.astype(float)
        reaches_zero = np.full(len(arcs), np.inf)
        reaches_zero[falling] = weights[falling] / (weights[falling] - ideal[falling])
        step = reaches_zero.min()
        stays = reaches_zero > step
        weights = np.maximum(weights + step * (ideal - weights), 0)[stays]
        arcs, shared = arcs[stays], shared[np.ix_(stays, stays)]


def promising_arcs(gains: Matrix, taken: Arcs) -> Arcs:
    """Up to n new arcs that would lower the error, and by more than the arcs that are one seat different."""
    n = len(gains) - 1
    gains = np.triu(gains, 1)
    gains[0] = 0
    gains[taken[:, 0], taken[:, 1]] = 0
    is_peak = gains > 1e-12 * n**2  # Anything less is float error.
    for shift, axis in ((1, 0), (-1, 0), (1, 1), (-1, 1)):
        is_peak &= gains >= np.roll(gains, shift, axis)
    return np.argwhere(is_peak)[np.argsort(-gains[is_peak], kind="stable")[:n]]


def sums_across(table: Matrix) -> Matrix:
    """For every arc at once, the sum of the table over the pairs that it separates: cell (start, stop)."""
    corners = np.pad(table.cumsum(axis=0).cumsum(axis=1), (1, 0))  # Each cell sums all above and left of it.
    whole_rows = corners[None, :, -1] - corners[:, None, -1]
    within = corners.diagonal()[:, None] + corners.diagonal()[None, :] - 2 * corners
    return whole_rows - within


def pairs_in_common(arcs: Arcs, n: int) -> Matrix:
    """For each two arcs, the number of pairs of taxa that both of them separate."""
    starts, stops = arcs.T
    in_both = np.maximum(np.minimum.outer(stops, stops) - np.maximum.outer(starts, starts), 0)
    only_first = (stops - starts)[:, None] - in_both
    only_second = only_first.T
    in_neither = n - in_both - only_first - only_second
    return (in_both * in_neither + only_first * only_second).astype(float)


def distances_from(arcs: Arcs, weights: Matrix, n: int) -> Matrix:
    """For each two seats, the total weight of the arcs that hold just one of them."""
    seats = np.arange(n)[:, None]
    inside = ((arcs[:, 0] <= seats) & (seats < arcs[:, 1])).astype(float)
    one_way = (inside * weights) @ (1 - inside).T
    return one_way + one_way.T
