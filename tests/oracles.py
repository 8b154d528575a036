"""Slow, literal, exact versions of the algorithms, which share no code with the package."""

from fractions import Fraction
from itertools import combinations

import numpy as np

import holoclust as hc


def exact(d):
    return {(a, b): Fraction(d[a, b]) for a in d.labels for b in d.labels}


def tie_order(pair):
    return sorted(min(cluster) for cluster in pair)


def nj_q(nodes, dist):
    sums = {a: sum(dist[a, k] for k in nodes) for a in nodes}
    return {(a, b): (len(nodes) - 2) * dist[a, b] - sums[a] - sums[b] for a, b in combinations(nodes, 2)}


def nj_runs(table, every_tie=False):
    """Neighbour joining on a dict of Fractions: the list of joined pairs, for the tie rule or for every choice."""
    start = {(frozenset([a]), frozenset([b])): value for (a, b), value in table.items()}

    def go(nodes, dist):
        if len(nodes) == 1:
            yield []
            return
        q = nj_q(nodes, dist)
        least = min(q.values())
        best = sorted((pair for pair in q if q[pair] == least), key=tie_order)
        for a, b in best if every_tie and len(nodes) > 3 else best[:1]:
            rest, new = [k for k in nodes if k not in (a, b)], dict(dist)
            new[a | b, a | b] = 0
            for k in rest:
                new[a | b, k] = new[k, a | b] = (dist[a, k] + dist[b, k] - dist[a, b]) / 2
            for later in go([*rest, a | b], new):
                yield [(a, b), *later]

    return go(sorted({a for a, _ in start}, key=min), start)


def nj_joins(d):
    return next(nj_runs(exact(d)))


def linkage_joins(d, combine):
    """Definition 12, with `combine` applied to all the distances between two clusters."""
    table, clusters, joins = exact(d), [frozenset([label]) for label in d.labels], []
    while len(clusters) > 1:
        pairs = combinations(clusters, 2)
        a, b = min(pairs, key=lambda p: (combine([table[x, y] for x in p[0] for y in p[1]]), tie_order(p)))
        clusters = [c for c in clusters if c not in (a, b)] + [a | b]
        joins.append((a, b))
    return joins


def mean(values):
    return sum(values) / len(values)


def k_means_cost(table, clusters):
    return sum(Fraction(sum(table[x, y] ** 2 for x, y in combinations(c, 2))) / len(c) for c in clusters)


def subsets(items):
    return [frozenset(c) for size in range(len(items) + 1) for c in combinations(sorted(items), size)]


def shape(joins, ingroup):
    """The inner splits that a run of joins makes of the ingroup."""
    sides = {(a | b) & set(ingroup) for a, b in joins}
    return {hc.Split(side, set(ingroup) - side) for side in sides if 1 < len(side) < len(ingroup) - 1}


def words(joins):
    """Joins as text such as 'AO', the union of each pair."""
    return ["".join(sorted(a | b)) for a, b in joins]


def joined(d, method="nj"):
    return words(step.pair for step in hc.steps(d, method))


def splits(*texts):
    """splits('AB|CD') for one-letter taxa."""
    return {hc.Split(*map(list, text.split("|"))) for text in texts}


def cherries(tree):
    return {"".join(sorted(side)) for split in hc.topology(tree) for side in split.sides if len(side) == 2}


def random_matrix(rng, n, top=None):
    """Real numbers, or whole numbers from 1 to `top`, which tie often."""
    count = n * (n - 1) // 2
    return hc.Distances(rng.uniform(1, 10, count) if top is None else rng.integers(1, top + 1, count))


def random_points(rng, n, dimensions=2):
    points = rng.random((n, dimensions))
    return hc.Distances(np.linalg.norm(points[:, None] - points, axis=2))


def shuffled(rng, d):
    return d.restrict([d.labels[k] for k in rng.permutation(len(d))])


def same_weights(one, other, tolerance=1e-9):
    return set(one) == set(other) and all(abs(one[key] - other[key]) <= tolerance for key in one)
