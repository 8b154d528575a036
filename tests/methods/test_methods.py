from itertools import permutations

import numpy as np
import oracles
import pytest
import skbio
from oracles import random_matrix, random_points, same_weights, shuffled, splits
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import holoclust as hc
from holoclust.build import LINKAGES, METHODS
from holoclust.fast.ties import ScriptedReferee
from holoclust.methods.bme import with_balanced_lengths
from holoclust.outgroups import all_trees, noisy, random_tree

SCIPY = {"upgma": "average", "wpgma": "weighted"}


@pytest.mark.parametrize("n", [4, 5, 9, 30, 90])
def test_nj_agrees_with_scikit_bio(rng, n):
    for d in (random_matrix(rng, n), random_points(rng, n)):
        theirs = skbio.tree.nj(skbio.DistanceMatrix(d.values, d.labels), neg_as_zero=False)
        assert same_weights(hc.build_tree(d).splits(), hc.Tree.from_newick(str(theirs)).splits())


@pytest.mark.parametrize("n", [3, 12, 90])
@pytest.mark.parametrize("method", LINKAGES)
def test_linkages_agree_with_scipy(rng, method, n):
    d = random_points(rng, n, 3)
    theirs = hierarchy.cophenet(hierarchy.linkage(squareform(d.values), SCIPY.get(method, method)))
    assert np.allclose(hc.build_tree(d, method).path_lengths(), squareform(theirs))


def test_ties_follow_the_rule_in_exact_arithmetic(rng):
    for _ in range(150):
        d = shuffled(rng, random_matrix(rng, rng.integers(2, 9), top=3))
        tenths = hc.Distances(d.values * 0.1, d.labels)  # The same ties, now blurred by rounding.
        assert oracles.joined(tenths) == oracles.words(oracles.nj_joins(d))
        for method, combine in (("single", min), ("complete", max), ("upgma", oracles.mean)):
            assert oracles.joined(tenths, method) == oracles.words(oracles.linkage_joins(d, combine))


@pytest.mark.parametrize("method", ["nj", *LINKAGES])
def test_fast_twins_make_the_joins_of_the_plain_loop(rng, method):
    copies = np.repeat(np.arange(9), 5)
    inputs = [random_matrix(rng, 45, top) for top in (None, None, 1, 2, 3, 30)] + [random_points(rng, 130)]
    inputs += [hc.Distances(random_points(rng, 9).values[np.ix_(copies, copies)]), hc.Distances(np.zeros((45, 45)))]
    inputs += [random_tree(60).distances(), inputs[0].with_taxon("ZZ", 1e9 + rng.random(45))]
    for d in inputs:
        chosen, referee = METHODS[method], ScriptedReferee(())
        quick, plain = chosen.quick(d, d.tolerance), chosen.plain(d, d.tolerance, referee)
        # Nodes are numbered as they are made, so equal edges mean the same joins in the same order.
        assert [edge[:2] for edge in quick.tree.edges] == [edge[:2] for edge in plain.edges]
        assert np.allclose(*([edge.length for edge in t.edges] for t in (quick.tree, plain)), atol=1e-9 + d.float_error)
        assert quick.met_a_tie == bool(referee.forks)


@pytest.mark.parametrize("method", METHODS)
def test_row_order_and_scale_never_matter(rng, method):
    for top in [None, 3, 4, 6] * 8:
        d = random_matrix(rng, 7, top)
        tree = hc.build_tree(d, method)
        mixed = shuffled(rng, d)
        assert hc.build_tree(mixed, method).newick() == tree.newick()
        assert hc.build_tree(mixed, method).labels == mixed.labels
        for scale in (1e-200, 0.1, 1e200):
            assert hc.topology(hc.build_tree(hc.Distances(d.values * scale), method)) == hc.topology(tree)


@pytest.mark.parametrize("method", METHODS)
def test_tiny_and_empty_input(method):
    for n in (1, 2, 3, 5):
        assert len(hc.build_tree(hc.Distances(np.zeros((n, n))), method).labels) == n


def test_negative_branches_are_kept():
    found = hc.build_tree(hc.Distances([2, 2, 2, 6, 8, 4], "PQRS")).splits()
    expected = {"P | Q R S": -1.5, "Q | P R S": 3.5, "R | P Q S": 1.5, "S | P Q R": 2.5, "P Q | R S": 1.5}
    assert {str(split): length for split, length in found.items()} == expected


def test_row_order_does_not_decide_a_tie_and_the_tie_shows():
    square = hc.Distances([3, 4, 3, 3, 4, 3], "PQRS")
    assert {hc.topology(hc.build_tree(square.restrict(order))) for order in permutations("PQRS")} == {
        frozenset(splits("PQ|RS"))
    }
    assert [len(step.ties) for step in hc.steps(square)] == [1, 0, 0]


@pytest.mark.parametrize("method", ["nj", "bionj", "bme"])
def test_very_few_taxa_and_additive_data(method):
    assert list(hc.build_tree(hc.Distances([3]), method).splits().values()) == [3]
    assert hc.build_tree(hc.Distances([3, 4, 5]), method).newick() == "(A:1,B:2,C:3);"
    for seed in range(5):
        tree = random_tree(11, seed=seed)
        assert same_weights(hc.build_tree(tree.distances(), method).splits(), tree.splits())


def test_bionj_gives_the_tree_of_ape():
    """The expected values come from ape 5.7's bionj. The last lengths depend on row order there."""
    d = hc.Distances([22, 25, 18, 13, 22, 28, 23, 33, 20, 28, 33, 37, 22, 11, 31])
    tree = hc.build_tree(d, "bionj")
    assert hc.topology(tree) == splits("AE|BCDF", "DF|ABCE", "BC|ADEF") != hc.topology(hc.build_tree(d))
    assert [tree.splits()[side] for side in ({"D"}, {"B", "C"})] == pytest.approx([3.673077, 1.701352], abs=1e-5)


def test_bme_ends_at_a_local_minimum_of_pauplins_length(rng):
    trees, improved = all_trees("ABCDEF"), 0
    weights = [2.0 ** (1 - tree.path_lengths()) / 2 for tree in trees]
    for _ in range(200):
        d = random_matrix(rng, 6)
        length = {hc.topology(tree): (w * d.values).sum() for tree, w in zip(trees, weights)}
        found, start = hc.build_tree(d, "bme"), hc.topology(hc.build_tree(d))
        own = hc.topology(found)
        assert sum(found.splits().values()) == pytest.approx(length[own])
        assert all(length[own] <= value for other, value in length.items() if len(other - own) == 1)
        improved += length[own] < length[start]
    assert improved


def test_bme_agrees_with_scikit_bio():
    for seed in range(5):
        d = noisy(random_tree(25, seed=seed).distances(), 0.5, seed=seed)
        matrix = skbio.DistanceMatrix(d.values, d.labels)
        theirs = hc.Tree.from_newick(str(skbio.tree.nni(skbio.tree.nj(matrix), matrix, neg_as_zero=False)))
        assert same_weights(hc.build_tree(d, "bme").splits(), with_balanced_lengths(theirs, d).splits())


def test_two_means_finds_the_first_of_the_cheapest_cuts(rng):
    for _ in range(100):
        d = random_matrix(rng, rng.integers(2, 8), top=rng.choice([2, 3, 50]))
        table, taxa = oracles.exact(d), frozenset(d.labels)
        halves = [half for half in oracles.subsets(taxa) if "A" in half and half != taxa]
        best = min(halves, key=lambda half: (oracles.k_means_cost(table, [half, taxa - half]), sorted(half)))
        assert set(hc.two_means(shuffled(rng, d))[0]) == best


def test_exact_bisecting_has_a_limit_and_the_heuristic_has_none(rng):
    assert len(hc.topology(hc.build_tree(random_points(rng, 20), "bisecting"))) == 17
    blobs = hc.Distances.from_points({f"t{k:02}": rng.random(2) + 9 * (k % 2) for k in range(60)})
    with pytest.raises(hc.InputError, match="22 taxa, not 60.*bisecting_heuristic"):
        hc.build_tree(blobs, "bisecting")
    assert blobs.labels[::2] in hc.build_tree(blobs, "bisecting_heuristic").clusters()


def test_own_functions_reproduce_the_built_in_methods(rng):
    average = hc.linkage_method(lambda one, other, d: np.mean([d[a, b] for a in one for b in other]))
    for top in (None, 3, 3):
        d = random_matrix(rng, 8, top)
        assert same_weights(hc.build_tree(d, average).clusters(), hc.build_tree(d, "upgma").clusters())
        assert hc.bisecting_method(hc.two_means)(d).newick() == hc.build_tree(d, "bisecting").newick()
        assert same_weights(hc.build_tree(d, lambda d: hc.build_tree(d)).splits(), hc.build_tree(d).splits())


@pytest.mark.parametrize(
    ("method", "culprit"),
    [
        ("upmga", "no method 'upmga'. Did you mean 'upgma'"),
        (lambda d: None, "must return a Tree"),
        (hc.linkage_method(lambda one, other, d: None), "finite number"),
        (hc.bisecting_method(lambda d: (d.labels, ())), "two non-empty groups"),
    ],
)
def test_bad_methods(method, culprit):
    with pytest.raises(hc.InputError, match=culprit):
        hc.build_tree(hc.datasets.load("five"), method)


def test_a_caterpillar_of_5000_tips_builds_compares_and_prints():
    rank = np.arange(5000.0)
    d = hc.Distances(np.maximum.outer(rank, rank) * (1 - np.eye(5000)))
    tree = hc.build_tree(d, "upgma")
    assert tree.newick().startswith("(" * 4999)
    assert len(tree.splits()) == 2 * 5000 - 3
    assert hc.robinson_foulds(tree, tree.root_on(tree.labels[0])) == 0
