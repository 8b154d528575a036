import re
from itertools import combinations

import numpy as np
import pytest
from oracles import random_matrix, random_points, same_weights, shuffled
from scipy.optimize import nnls

import holoclust as hc
from holoclust.outgroups import random_tree


def arcs_of(circle):
    return [tuple(circle[start:stop]) for start, stop in combinations(range(1, len(circle) + 1), 2)]


def design(arcs, labels):
    return np.array([[(a in arc) != (b in arc) for arc in arcs] for a, b in combinations(labels, 2)], float)


def test_circular_distances_come_back_exactly(rng):
    for _ in range(60):
        labels = list("ABCDEFGHIJK"[: rng.integers(4, 12)])
        circle = [str(label) for label in rng.permutation(labels)]
        weights = {arc: rng.uniform(0.1, 1) for arc in arcs_of(circle) if len(arc) == 1 or rng.random() < 0.4}
        network = hc.neighbor_net(hc.Distances(design(weights, labels) @ list(weights.values()), labels))
        assert same_weights(network, hc.SplitSystem(labels, weights), 1e-7) and network.fit == pytest.approx(1)


def test_a_tree_comes_back_as_a_tree():
    tree = random_tree(40, seed=5)
    assert same_weights(hc.neighbor_net(tree.distances()), tree.splits(), 1e-7)


def test_the_weights_are_scipys_non_negative_least_squares(rng):
    for d in [random_matrix(rng, 9, top) for top in (None, 3) * 8] + [random_points(rng, 16, 4)]:
        network = hc.neighbor_net(d)
        arcs, pairs = arcs_of(network.order), d.values[np.triu_indices(len(d), 1)]
        weights, miss = nnls(design(arcs, d.labels), pairs)
        expected = hc.SplitSystem(d.labels, {arc: weight for arc, weight in zip(arcs, weights) if weight > 1e-7})
        assert same_weights(network, expected, 1e-6)
        assert network.fit == pytest.approx(1 - miss**2 / (pairs**2).sum())


def test_neither_row_order_nor_units_matter(rng):
    for d in (random_matrix(rng, 8, top=3) for _ in range(20)):
        small = hc.neighbor_net(shuffled(rng, hc.Distances(d.values * 2.0**-30)))
        assert same_weights({split: weight * 2**30 for split, weight in small.items()}, hc.neighbor_net(d), 1e-6)


def test_the_mammals_show_conflict_and_fit_as_well_as_in_phangorn():
    network = hc.neighbor_net(hc.datasets.load_alignment("mammals"))
    assert network.fit >= 0.99921  # phangorn 2.11's.
    assert not all(a.fits(b) for a, b in combinations(network.inner(), 2))


def test_splitstree_gets_the_circle(tmp_path):
    from commonnexus import Nexus

    network = hc.neighbor_net(hc.datasets.load("yeasts"))
    hc.write(network, tmp_path / "net.nex")
    nexus = Nexus.from_file(tmp_path / "net.nex")
    cycle = re.search(r"CYCLE([\d\s]+);", str(nexus.blocks["SPLITS"][0]))[1]
    assert tuple(nexus.taxa[int(number) - 1] for number in cycle.split()) == network.order


def test_few_taxa_and_too_many():
    for n in (1, 2, 3):
        for d in (hc.Distances(1 - np.eye(n)), hc.Distances(np.zeros((n, n)))):
            assert hc.neighbor_net(d).fit == pytest.approx(1) and hc.neighbor_net(d).scene().svg()
    with pytest.raises(hc.InputError, match="500"):
        hc.neighbor_net(hc.Distances(1 - np.eye(501)))
