"""What the four notebooks of proofs claim. Their tables of algebra are checked against NJ's own scores."""

from itertools import combinations

import numpy as np

import holoclust as hc
from holoclust import holistic, labs, outgroups

from .helpers import group, load, sides


def three_properties(says, supposes, before, after):
    supposes("2-outer-rich", "Five points on a line")
    halves = np.array([[0, 1], [5, 7]])
    squares = (halves - halves.mean(axis=1, keepdims=True)) ** 2
    says("Bisecting k-means", *halves.ravel(), *halves.mean(axis=1), *squares.ravel(), (1**2 + 2**2) / 2)

    def cuts(shift):
        return [
            tuple(map(len, cut.halves)) for cut in hc.steps(labs.lemma_six().set(shift=shift).distances, "bisecting")
        ]

    says("already moves the first cut", 1, *cuts(1)[0], 4, *cuts(4)[1])
    assert cuts(4)[0] == (12, 4)
    says("In the first tree below", before["A", "B"], after["A", "B"])
    assert [{*"CD"} in hc.build_tree(d, "upgma").clusters() for d in (before, after)] == [True, False]


def _theorem_four(m):
    """With c = 1, and the ingroup's own distances left out. Row 0 is A, 1 is B, and the last is O."""
    first, second, *_ = hc.steps(hc.Distances(np.zeros((m, m))).with_taxon("O", [1, 1, *[10] * (m - 2)]))
    assert list(first.criterion[[0, 2, 2], [m, m, 3]]) == [-(9 * m - 16), -2, -20]
    assert list(second.criterion[[0, 0, 2], [1, 2, 3]] / 4.5) == [-(m - 2), -1, -2]
    return second.distances


def _act_one(p, u):
    """With equal distances between the partners."""
    kinds, n = "O" * p + "X" * p + "U" * u, 2 * p + u
    share = np.array([{"O": 1, "X": 0, "U": 0.5}[kind] for kind in kinds])
    d = np.outer(share, share) * (1 - np.eye(n))
    q = hc.methods.neighbour_joining.q_scores(d)
    wanted = {"OX": -(n - 2) / 2, "UU": -n / 4, "XU": -(n - 1) / 4, "OU": -(n - 1) / 4, "OO": 0, "XX": 0}
    assert all(q[i, j] == wanted[kinds[i] + kinds[j]] for i, j in combinations(range(n), 2))
    falls = [(n - 1) / 20, (3 * n - 5) / 40, (n - 2) / 10]
    assert np.less(falls, [(n - 4) / 4, (n - 3) / 4, (n - 2) / 2]).all()
    return d


def forcing_trees(says, supposes, five, tight, gentle, studies, right):
    supposes("the smallest is 1", "at most 1.1", "every tip's edge is 1", "grows from 0 to 20")
    says("Now U is at", *(_theorem_four(m)[cell] for m, cell in [(5, (0, 1)), (9, (2, 3))]))
    says("having tested it", 5 / 9)
    for d in (five, five.without("E")):
        for pair in combinations(d.labels, 2):
            row = [5.001 / 9 * d.diameter * (1 if taxon in pair else 10) for taxon in d.labels]
            assert group(*pair) in sides(hc.build_tree(d.with_taxon("O", row)).without("O"))

    def reached(d):
        targets = outgroups.all_trees(d.labels)
        rigged = (outgroups.printed_construction(d, target, near=10, scale=1e6) for target in targets)
        hits = sum(hc.robinson_foulds(hc.build_tree(big).restrict(d.labels), t) == 0 for big, t in zip(rigged, targets))
        return hits, len(targets)

    seven = load("rodents").without(["Platypus", "Rabbit"])
    (hits, of_six), (none, of_seven) = reached(seven.without("Pika")), reached(seven)
    says("easy to miss", 1, hits, of_seven)
    assert hits == of_six and none == 0
    says("Both unsound steps", max(_act_one(p, u)[p].max() for p, u in [(4, 0), (3, 1), (2, 2), (1, 3), (2, 6)]))
    star = hc.force_topology(tight, hc.Tree.from_newick("((A,C),B,D);"), distance=10)
    says("There is room", star.values[4, 6] / (4 * 10 * 4 * 10) / 2)
    says("our own construction", len(gentle) - len(tight))

    def status(shape, inner):
        return labs.safety().set(shape=shape, inner=inner).search.status

    limits = {"4 taxa": 2 / 3, "5 taxa": 3 / 4, "6 taxa, three cherries": 3 / 4, "6 taxa in a row": 2}
    for shape, limit in limits.items():
        assert (status(shape, limit - 0.01), status(shape, limit + 0.01)) == ("found", "safe")
    says("A quartet is safe", limits["4 taxa"], limits["5 taxa"], limits["6 taxa in a row"])
    assert {status("8 taxa in a row", inner) for inner in (0.5, 1, 2, 3)} == {"found"}

    raw = outgroups.four_plus_one(0.6, 200, model="raw")
    says("details did not fit", *(study.outcomes["NJ"].spoiled.value for study in (raw, studies[0.6])), 0.6)
    assert right["least squares"] < 30 < 100 < right["midpoint"]


def gluing(says, rodents, similarity, trees, six, five, uneven):
    says("minus its size", similarity["A", "B"], similarity["A", "D"])
    lab = labs.split_graph()
    graph = lab.set(**lab.presets["A ring"]).graph
    says("With conflicts", len(graph.vertices), len(graph.vertices) - len(set(graph.places.values())))
    says("delta score", holistic.delta_score(load("fast")), holistic.delta_score(hc.Distances([1, 2, 1, 1, 2, 1])))
    says("Farris similarity", *(load("fast")[tuple(pair)] for pair in ("AE", "CE", "AC")))
    assert set(holistic.strict_consensus(trees).inner()) == set(hc.buneman_splits(rodents).inner())
    assert hc.is_additive(uneven) and group(*"ABC") in sides(hc.buneman_splits(six)) - sides(hc.build_tree(six))
    assert set(hc.check_outgroup(five, "E").lost) == set(hc.buneman_splits(five.without("E")).inner())


def counting_clusters(says, supposes, tree, runs):
    says("Take the clusters", len(tree))
    assert holistic.shatters(tree, {*"AC"}) and not holistic.shatters(tree, {*"ABC"})
    supposes("hierarchy*, any", "| Name |", "Each rung", "a family of breadth")
    assert holistic.is_kl_hierarchy(tree, 0, 1) and holistic.is_kl_hierarchy(runs, -1, 2)
    fano = holistic.projective_lines(2)
    assert holistic.is_kl_hierarchy(fano, 1, 1) and holistic.is_kl_hierarchy(fano, 0, 2)
    assert not holistic.is_weak_hierarchy(fano)
    says("So its lines are", 1, 1, 1, 1, 0, 2, holistic.breadth(fano))
