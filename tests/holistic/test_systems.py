"""Dress's claims, counts and examples, with their repairs."""

from functools import reduce
from itertools import combinations, permutations, product
from math import comb

import numpy as np
import pytest
from oracles import splits, subsets
from scipy.sparse.csgraph import shortest_path

import holoclust as hc
from holoclust import holistic as h
from holoclust.core.circular import planar_graph
from holoclust.outgroups import all_trees

C, S = hc.ClusterSystem, hc.SplitSystem


def families(labels):
    sets = subsets(labels)
    return (C(labels, family) for size in range(len(sets) + 1) for family in combinations(sets, size))


def grown(candidates, accepts):
    """Every family of candidates that passes a test which parts of a passing family pass too."""
    found = [[]]
    for candidate in candidates:
        found += [[*family, candidate] for family in found if accepts([*family, candidate])]
    return found


def hierarchies(labels):
    found = grown(subsets(labels)[1:-1], lambda family: h.is_hierarchy(C(labels, family)))
    return [h.with_ends(C(labels, family)) for family in found]


def random_family(rng, labels, share=0.3):
    return C(labels, [subset for subset in subsets(labels) if rng.random() < share])


def words(system):
    return {"".join(sorted(cluster)) for cluster in system}


def test_restrictions_compose_and_focus_mirrors_contraction():
    def mirrored(system):
        return C(system.labels, [set(system.labels) - cluster for cluster in system])

    for system in families("ABC"):
        for operator, last in product((h.deletion, h.contraction, h.focus), (["A"], [])):
            assert set(operator(operator(system, ["A", "B"]), last)) == set(operator(system, last))
        assert set(h.focus(system, ["A", "B"])) == set(mirrored(h.contraction(mirrored(system), ["A", "B"])))
        projective = h.to_splits(system, infinity="*")
        assert h.to_clusters(projective, infinity="*") == system
        assert h.deletion(projective, list("AB*")) == h.to_splits(h.deletion(system, list("AB")), infinity="*")
        assert set(h.deletion(projective, list("AB*"))) == set(h.contraction(projective, list("AB*")))
        assert set(h.to_clusters(h.to_splits(system))) == set(system) | set(mirrored(system))
        assert h.to_splits(h.to_clusters(projective)) == projective


def test_projective_contraction_does_not_compose():
    system = S("123", ["1 2 | 3"])
    assert not h.contraction(system, ["1"]) and h.contraction(h.contraction(system, ["1", "2"]), ["1"])


@pytest.mark.parametrize("projective", [False, True])
def test_the_solver_finds_all_that_no_window_vetoes(rng, projective):
    for _ in range(60):
        windows = [window for window in subsets("ABCDE") if len(window) <= 4 and rng.random() < 0.2]
        local = h.LocalData("DBACE", {w: random_family(rng, w, 0.8) for w in windows}, projective=projective)
        solution = local.solve()
        for cluster in subsets("ABCDE"):
            expected = all(cluster & window in local.table[window] for window in windows)
            answer = local.allows(cluster)
            assert (cluster in solution) == bool(answer) == expected
            assert expected or cluster & answer.witness not in local.table[answer.witness]


def test_the_cap_counts_partial_solutions():
    labels = "ABCDEFGHIJKLMN"
    local = h.LocalData.from_rule(
        labels, lambda inside, outside: not (inside and outside), windows=[x + "N" for x in labels]
    )
    assert len(local.solve(cap=8192)) == 2
    with pytest.raises(hc.InputError, match="limit is 8,191"):
        local.solve(cap=8191)


def test_counts_of_hierarchies_and_split_systems():
    for n, (count, full) in enumerate([(1, 1), (4, 1), (32, 3), (416, 15), (7552, 105)], start=1):
        sizes = [len(system) for system in hierarchies("ABCDE"[:n])]
        assert (len(sizes), max(sizes), sizes.count(2 * n)) == (count, 2 * n, full)
    for n, count in enumerate([2, 8, 64, 832, 15104], start=2):
        found = grown(list(S("ABCDEF"[:n], subsets("BCDEF"[: n - 1])[1:])), h.is_compatible)
        assert (len(found), max(map(len, found)) + 1) == (count, 2 * (n - 1))
    for labels, count in (("ABCD", 112), ("ABCDE", 7456)):
        inner = list(S(labels, subsets(labels[1:])[1:]).inner())  # Pendant splits are free.
        found = grown(inner, lambda family, labels=labels: h.is_weakly_compatible(S(labels, family)))
        assert len(found) << len(labels) == count
        assert max(map(len, found)) + len(labels) == comb(len(labels), 2)
    for labels, count, largest in (("AB", 16, 4), ("ABC", 224, 7), ("ABCD", 16704, 11)):
        found = grown(subsets(labels), lambda family, labels=labels: h.is_weak_hierarchy(C(labels, family)))
        assert (len(found), max(map(len, found))) == (count, largest)


def test_a_hierarchy_is_a_similarity_its_triples_and_orthogonal_spaces():
    for system in hierarchies("ABCD"):
        local = h.LocalData.seen_in(system, size=3)
        relation = h.triple_relation(system)
        for again in (
            hc.strong_clusters(h.similarity_for(system)),
            local.solve(),
            h.clusters_of_relation("ABCD", relation),
        ):
            assert set(again) == set(system)
        assert all(h.relation_axioms("ABCD", relation).values()) and local.is_realised()
        assert all(local.generated(a, b) == h.hull(system, {a, b}) for a, b in product("ABCD", repeat=2))
        spaces = {cluster: h.mirkin_space(system, cluster) for cluster in system}
        assert all(bool(len(space)) == (len(cluster) > 1) for cluster, space in spaces.items())
        basis = np.vstack([np.ones(4), *spaces.values()])
        assert np.array_equal(basis @ basis.T != 0, np.eye(4))


def test_h1_to_h4_are_not_enough_and_h5_repairs_them():
    def passing(labels, free, forced):
        printed = repaired = 0
        for chosen in product((False, True), repeat=len(free)):
            relation = {t for (a, b, c), take in zip(free, chosen) if take for t in ((a, b, c), (b, a, c))} | forced
            if any((a, c, b) in relation for a, b, c in relation):
                continue
            axioms = h.relation_axioms(labels, relation)
            printed += all(axioms[name] for name in ("H1", "H2", "H3", "H4"))
            repaired += all(axioms[name] for name in ("H1", "H2", "H5"))
        return printed, repaired

    assert passing("123", [(a, b, c) for a, b, c in product("123", repeat=3) if a <= b and c not in (a, b)], set()) == (
        112,
        32,
    )
    forced = {(a, a, c) for a, c in permutations("1234", 2)}
    assert passing("1234", [t for t in permutations("1234", 3) if t[0] < t[1]], forced) == (62, 26)
    assert [name for name, holds in h.relation_axioms("123", {("1", "1", "2")}).items() if not holds] == ["H5"]


def test_the_shortcut_needs_local_data_that_agree_under_restriction():
    windows, passing = ["12", "13", "23", "123"], []
    for choice in product(*map(hierarchies, windows)):
        local = h.LocalData("123", dict(zip(windows, choice)) | {x: ["", x] for x in "123"})
        if all(
            local.generated(a, b) & {*rest, b} in local.table[frozenset({*rest, b})]
            for a, b, *rest in product("123", repeat=4)
        ):
            passing.append(bool(local.is_realised()))
    assert (len(passing), sum(passing)) == (108, 32)


@pytest.mark.parametrize("n", range(4, 8))
def test_circular_splits_attain_the_bound_for_weak_compatibility(n):
    circle = "ABCDEFG"[:n]
    system = S(circle, [tuple(circle[i:j]) for i in range(n) for j in range(i, n)])
    assert len(system) == comb(n, 2) + 1 and h.is_weakly_compatible(system) and h.is_circular(system)


def test_the_four_and_five_point_criteria(rng):
    outcomes = set()
    for tree in all_trees("ABCDEF")[::2]:
        rooted = h.with_ends(h.to_clusters(tree.splits(), infinity="F"))
        for system, size in ((rooted, 3), (S(tree.labels, [*tree.splits(), ()]), 4)):
            table = dict(h.LocalData.seen_in(system, size=size).table)
            window = sorted(rng.choice(system.labels, size, replace=False).tolist())
            table[frozenset(window)] = [
                (),
                window,
                *((x,) for x in window),
                rng.choice(window, 2, replace=False).tolist(),
            ]
            local = h.LocalData(system.labels, table, projective=size == 4)
            assert local.is_realised(within=size)
            assert bool(local.is_realised(within=size + 1)) == bool(local.is_realised())
            outcomes.add((size, bool(local.is_realised())))
    assert len(outcomes) == 4


@pytest.mark.parametrize("k", [1, 2])
def test_the_2k_plus_1_criterion(rng, k):
    outcomes = set()
    for _ in range(25):
        order = "".join(rng.permutation(list("ABCDEF")))
        runs = [order[i:j] for i in range(1 if k == 1 else 6) for j in range(7) if rng.random() < 0.6]
        table = dict(h.LocalData.seen_in(h.closure(C(order, ["", *runs])), size=k + 1).table)
        window = frozenset(order[i] for i in rng.choice(6, k + 1, replace=False))
        changed = h.closure(h.with_ends(random_family(rng, window, 0.5)))
        if h.breadth(changed) <= k:
            table[window] = changed
        local = h.LocalData(order, table)
        assert bool(local.is_realised(within=2 * k + 1)) == bool(local.is_realised())
        outcomes.add(bool(local.is_realised()))
    assert len(outcomes) == 2


def test_the_five_point_counterexample():
    local = h.five_point_example()
    expected = {"1234": "13 14 23 24", "1235": "13 23 123", "1245": "14 24 124", "1345": "13 14", "2345": "23 24"}
    for points, clusters in (expected | {"12345": "13 14 23 24"}).items():
        assert words(local.restrict(points).solve().inner()) == set(clusters.split())
    assert local.is_realised(within=4) and len(local.solve()) == 11
    assert local.is_realised().witness == (set("125"), set("12"))


def test_gluing_a_weak_hierarchy_stays_inside_its_closure(rng):
    assert {"1"} not in h.LocalData.seen_in(C("123", ["", "12", "13", "123"]), size=3).solve()
    for _ in range(100):
        system = random_family(rng, "ABCDE", 0.2)
        k = max(h.breadth(system), 1)
        closed = h.closure(system)
        assert set(system) <= set(h.LocalData.seen_in(system, size=k + 1).solve()) <= set(closed)
        assert set(h.LocalData.seen_in(closed, size=k + 1).solve()) == set(closed)
        assert len(closed) <= h.count_subsets(5, k)
        weighted = C("ABCDE", {cluster: -len(cluster) for cluster in system})
        assert max(map(len, h.critical_sets(weighted))) <= k
    assert {"1", "2"} in h.critical_sets(C("12", ["1", "2"]))


def test_one_viewpoint_is_not_enough_for_weak_compatibility():
    system = S("12345", ["2 5 | 1 3 4", "2 4 | 1 3 5", "2 3 | 1 4 5"])
    assert h.is_weak_hierarchy(h.to_clusters(system, infinity="1"))
    assert h.is_weakly_compatible(system).witness == ("2", "3", "4", "5")


@pytest.mark.parametrize(
    ("labels", "sides", "size"),
    [
        ("ABCD", "AB AC", (4, 4)),
        ("ABCD", "AB AC AD", (8, 12)),
        ("ABCD", "AB AC AD A B C D", (12, 16)),
        ("ABCDE", "AB BC CD DE AE", (11, 15)),
    ],
)
def test_buneman_graph_sizes(labels, sides, size):
    graph = h.buneman_graph(S(labels, [set(side) for side in sides.split()]))
    assert (len(graph.vertices), len(graph.edges)) == size


def test_graph_distances_count_separating_splits_and_circles_are_found(rng):
    kinds = set()
    for _ in range(150):
        system = h.to_splits(random_family(rng, "ABCDEF", rng.choice([0.05, 0.1, 0.2])))
        circles = ["A" + "".join(rest) for rest in permutations("BCDEF")]
        sides = [split.sides[0] for split in system.inner()]
        circular = any(all(sum((c[k] in s) != (c[k - 1] in s) for k in range(6)) == 2 for s in sides) for c in circles)
        flat, full = planar_graph(system, h.circular_order(system)), h.buneman_graph(system)
        assert bool(h.is_circular(system)) == circular == (flat is not None)
        assert full.is_tree == bool(h.is_compatible(system))
        kinds.add((circular, full.is_tree))
        for graph in filter(None, (flat, full)):
            linked = np.zeros((len(graph.vertices),) * 2)
            for u, v, _ in graph.edges:
                linked[graph.vertices.index(u), graph.vertices.index(v)] = 1
            rows = [graph.vertices.index(graph.places[label]) for label in system.labels]
            assert np.array_equal(shortest_path(linked, directed=False)[np.ix_(rows, rows)], h.split_distances(system))
        if flat:  # Euler's formula, with one box for each two splits that cross.
            boxes = sum(not a.fits(b) for a, b in combinations(system, 2))
            assert len(flat.vertices) - len(flat.edges) + boxes == 1
        if full.is_tree:
            assert np.array_equal(h.tree_from_splits(system).path_lengths(), h.split_distances(system))
    assert len(kinds) == 3


def test_a_tree_structure_induces_an_x_tree_with_labels_inside():
    system = h.splits_of_structure([(0, 1), (1, 2), (2, 3), (3, 4), (2, 5)], {"A": 0, "B": 2, "C": 3, "D": 3})
    assert dict(system) == {hc.Split("A", "BCD"): 2, hc.Split("AB", "CD"): 1}
    graph = h.buneman_graph(system)
    assert graph.is_tree and set(graph.places.values()) == set(graph.vertices) and len(graph.vertices) == 3
    with pytest.raises(hc.InputError, match="one tree"):
        h.splits_of_structure([(0, 1), (1, 2), (2, 0)], {"A": 0})


def test_consensus():
    trees = [hc.Tree.from_newick(t) for t in ("((A,B),C,(D,E));", "((A,B),D,(C,E));", "((A,B),C,(D,E));")]
    assert set(h.strict_consensus(trees).inner()) == splits("AB|CDE")
    assert dict(h.majority_consensus(trees).inner()) == {hc.Split("AB", "CDE"): 1, hc.Split("DE", "ABC"): 2 / 3}
    assert set(h.majority_consensus(trees[:2]).inner()) == splits("AB|CDE")


@pytest.mark.parametrize(
    ("n", "counts"),
    [(0, (2, 1, 1, 1)), (1, (4, 2, 2, 1)), (2, (14, 7, 6, 3)), (3, (128, 61, 35, 22)), (4, (5530, 2480, 596, 485))],
)
def test_the_bound_on_every_family(n, counts):
    extremal = closed = convex = with_empty = 0
    for system in families("ABCD"[:n]):
        bound = h.shattering_bound(system)
        assert len(system) <= bound
        extremal += len(system) == bound
        if h.is_closed(system):
            closed += 1
            assert bool(h.is_convex_geometry(system)) == bool(h.is_extremal(system))
            convex += len(system) == bound
            with_empty += len(system) == bound and () in system
    assert (extremal, closed, convex, with_empty) == counts


def test_shattering_by_the_definition_and_the_projective_bound(rng):
    for _ in range(100):
        system = random_family(rng, "ABCDE", rng.uniform(0.1, 0.7))
        assert set(h.shattered_sets(system)) == {window for window in subsets("ABCDE") if h.shatters(system, window)}
        assert not system or np.linalg.matrix_rank(h.characters(system)) == len(system)
        projective = h.to_splits(system)
        found = h.shattered_sets(projective)
        assert len(projective) <= min(
            h.shattering_bound(projective), sum(len(w) % 2 for w in found), sum("A" in w for w in found)
        )


def test_the_example_on_2n_points():
    for n, printed, bound in zip(range(2, 6), (7, 13, 21, 31), (11, 22, 37, 56)):
        repaired, original = h.two_halves_example(n), h.two_halves_example(n, as_printed=True)
        assert (len(original.solve()), len(repaired.solve()), h.count_subsets(2 * n, 2)) == (
            printed,
            (n + 1) ** 2,
            bound,
        )
        assert max(map(len, repaired.table.values())) == 6
        assert (max(map(len, original.table.values())) == 7) == (n >= 3)


def test_that_example_is_the_largest_on_four_points_and_needs_its_singletons():
    triples = list(map(frozenset, combinations("1234", 3)))
    assert not any(all(len(h.traces(family, t)) <= 6 for t in triples) for family in combinations(subsets("1234"), 10))
    table = h.two_halves_example(3).table
    bare = {window: [t for t in allowed if len(t) != 1 or len(window) < 3] for window, allowed in table.items()}
    assert words(h.LocalData("123456", bare).solve()) == {""}


def test_kl_hierarchies_by_definition_local_test_and_complexes(rng):
    seen = set()
    for _ in range(60):
        system = random_family(rng, "ABCDE", rng.choice([0.1, 0.2, 0.4]))

        def meet(clusters):
            return reduce(frozenset.intersection, clusters, frozenset("ABCDE"))

        for k, ell in product(range(-1, 3), range(4)):
            literal = all(
                len(meet(f)) <= k or any(meet(f) == meet(f[:i] + f[i + 1 :]) for i in range(ell + 1))
                for f in combinations(system, ell + 1)
            )
            relative = h.is_relative_hierarchy(system, h.subsets("ABCDE", k), h.subsets("ABCDE", ell))
            assert (
                bool(h.is_kl_hierarchy(system, k, ell))
                == bool(h.is_locally_kl(system, k, ell))
                == bool(relative)
                == literal
            )
            assert not literal or k < 0 or h.is_kl_hierarchy(system, k - 1, ell + 1)
            assert k >= 0 or literal == (h.breadth(system) <= ell)
            seen.add(literal)
        assert (
            bool(h.is_hierarchy(system))
            == bool(h.is_kl_hierarchy(system, 0, 1))
            == bool(h.is_relative_hierarchy(system, [""]))
        )
    assert len(seen) == 2


def test_relative_hierarchies_and_their_bound(rng):
    for _ in range(40):
        faces = {part for face in [(), *random_family(rng, "ABCDE", 0.08)] for part in subsets(face)}
        kept = []
        for k in rng.permutation(32):
            if h.is_relative_hierarchy(C("ABCDE", [*kept, subsets("ABCDE")[k]]), faces):
                kept.append(subsets("ABCDE")[k])
        star, bound = h.star("ABCDE", faces), h.relative_bound("ABCDE", faces)
        assert star <= set(kept) and h.is_closed(C("ABCDE", kept))
        assert bound == sum(a not in faces and sum(a - {x} not in faces for x in a) <= 1 for a in subsets("ABCDE"))
        assert len(set(kept) - star) < bound or bound == 0
    with pytest.raises(hc.InputError, match="no simplicial complex"):
        h.star("AB", ["", "AB"])


@pytest.mark.parametrize(
    ("k", "n", "most"), [(1, 3, 1), (1, 4, 2), (1, 5, 3), (1, 6, 5), (1, 7, 8), (2, 4, 1), (2, 5, 2), (2, 6, 4)]
)
def test_the_largest_k_hierarchies(k, n, most):
    from scipy.optimize import LinearConstraint, milp

    labels = "ABCDEFG"[:n]
    large = [cluster for cluster in subsets(labels) if len(cluster) > k + 1]
    clashes = [pair for pair in combinations(large, 2) if not h.is_kl_hierarchy(C(labels, pair), k, 1)]
    rows = np.array([[cluster in pair for cluster in large] for pair in [(), *clashes]], float)
    best = milp(-np.ones(len(large)), constraints=LinearConstraint(rows, ub=1), integrality=1, bounds=(0, 1))
    assert round(-best.fun) == most < comb(n, k + 1)


def test_projective_lines():
    assert [len(h.projective_lines(d)) for d in range(1, 5)] == [1, 7, 35, 155]
    assert h.is_kl_hierarchy(h.projective_lines(4), 1, 1) and comb(31, 2) == 3 * 155
    fano = h.projective_lines(2)
    assert words(fano) == {"123", "145", "167", "246", "257", "347", "356"}
    assert h.is_kl_hierarchy(fano, 1, 1) and h.is_kl_hierarchy(fano, 0, 2) and not h.is_weak_hierarchy(fano)
    assert (h.breadth(fano), h.shattering_bound(fano), len(h.closure(fano))) == (3, 29, 16)
