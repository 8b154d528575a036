import io

import numpy as np
import pytest
import skbio
from hypothesis import given
from hypothesis import strategies as st
from oracles import same_weights, splits

import holoclust as hc
from holoclust.outgroups import random_tree

T = "(P:1,Q:1,(R:1,(S:1,T:1)95:1)60:1);"
NAMES = st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp", "Cn"]), min_size=1).filter(
    lambda name: name.strip() and name not in list("(),:;")  # DendroPy refuses a name that is one such mark.
)


def test_labels_are_not_rewritten():
    tree = hc.Tree.from_newick("(Mus_musculus:1,'Rana sp. (lake, 2)':1,'Pere David''s deer':1);")
    names = {"Mus_musculus", "Rana sp. (lake, 2)", "Pere David's deer"}
    assert set(tree.labels) == set(hc.Tree.from_newick(tree.newick()).labels) == names
    theirs = skbio.TreeNode.read(io.StringIO(tree.newick()), convert_underscores=False)
    assert {tip.name for tip in theirs.tips()} == names


@given(st.lists(NAMES | st.sampled_from([*"'[]_aA", "(;", ":,)", "007", "1e3"]), min_size=3, max_size=6, unique=True))
def test_any_labels_survive_newick(labels):
    tree = hc.Tree(tuple(labels), random_tree(len(labels)).edges, rooted=False)
    assert dict(hc.Tree.from_newick(tree.newick()).splits()) == dict(tree.splits())


@pytest.mark.parametrize("text", ["(A:-1.5,B:0.002,C:1);", "((A:1,B:1):1,C:2);", "[&R] (A:1,B:1,C:1);", "[&R] A;", T])
def test_newick_round_trip(text):
    assert hc.Tree.from_newick(text.replace("0.002", "2e-3")).newick() == text


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("((A,B),C;", "not a Newick tree"),
        ("(A,B,A);", "Duplicate names: 'A'"),
        ("((A:0,12,B:0,25):0,31,C:0,17);", "decimal comma"),
        ("(A,,B);", "no name"),
        ("(A:nan,B:1,C:1);", "finite"),
        ("(A:x,B:1,C:1);", "not a Newick tree"),
        ("(A,B);(A,B);", "2 trees"),
        ("", "Newick|0 trees"),
        ("(" * 5000 + "A" + ",B)" * 5000 + ";", "too deep"),
    ],
    ids=range(9),
)
def test_bad_newick(text, culprit):
    with pytest.raises(hc.InputError, match=culprit):
        hc.Tree.from_newick(text)


def test_support_stays_on_its_split_and_the_input_is_unchanged():
    tree = hc.Tree.from_newick(T)
    expected = {hc.Split("ST", "PQR"): 95, hc.Split("PQ", "RST"): 60}
    for rooted in (tree.root_on("T"), tree.root_on(["S", "T"]), tree.root_at_midpoint()):
        assert rooted.support() == hc.Tree.from_newick(rooted.newick()).support() == expected
    tree.restrict(["P", "R", "S"])
    assert tree.newick() == T


def test_a_scattered_outgroup_defines_no_root():
    with pytest.raises(hc.InputError, match="scattered.*S groups with T, away from Q"):
        hc.Tree.from_newick(T).root_on(["Q", "S"])


def test_an_outgroup_may_be_several_branches_of_one_node():
    for text in ("(A,B,C,(D,E));", "((A,C):0,B,(D,E));", "((A,B,C),D,E);"):
        rooted = hc.Tree.from_newick(text).root_on(["A", "B"])
        assert {
            frozenset(rooted.taxa[k] for k in range(5) if rooted.masks[c] >> k & 1) for c in rooted.children[-1]
        } == {
            frozenset("AB"),
            frozenset("CDE"),
        }
        assert hc.topology(rooted) == splits("DE|ABC")


def test_paths_restriction_and_roots_agree_with_scikit_bio(rng):
    for seed in range(30):
        tree = random_tree(int(rng.integers(5, 14)), seed=seed)
        theirs = skbio.TreeNode.read(io.StringIO(tree.newick()))
        paths = theirs.cophenet().filter(tree.labels).data
        assert np.allclose(tree.distances().values, paths)
        keep = [str(label) for label in rng.choice(tree.labels, 4, replace=False)]
        assert np.allclose(tree.restrict(keep).distances().values, tree.distances().restrict(keep).values)

        middle = tree.root_at_midpoint()
        assert same_weights(middle.splits(), tree.splits())
        assert same_weights(tree.root_on(keep[0]).splits(), tree.splits())
        depths = [sum(w for c, w in middle.clusters().items() if label in c) for label in tree.labels]
        assert sorted(depths)[-2:] == pytest.approx([paths.max() / 2] * 2)

        other = random_tree(len(tree.labels), seed=seed + 100)
        expected = theirs.compare_rfd(skbio.TreeNode.read(io.StringIO(other.newick())), rooted=False)
        assert hc.robinson_foulds(tree, other) == expected


def test_subdendrogram_rooted_and_unrooted():
    whole = hc.Tree.from_newick("(((A,B),(C,D)),E);")
    moved_root, other = hc.Tree.from_newick("(A,(B,(C,D)));"), hc.Tree.from_newick("((A,C),(B,D));")
    assert hc.is_subdendrogram(moved_root, whole)
    assert hc.is_subdendrogram(moved_root, whole, rooted=True).witness == frozenset("AB")
    assert hc.is_subdendrogram(other, whole).witness == hc.Split("AC", "BD")
    assert hc.is_subdendrogram(whole.restrict(list("ABE")), whole, rooted=True)


def test_refusals():
    tree = hc.Tree.from_newick("(A:-3,B:1,C:5);")
    with pytest.raises(hc.InputError, match="A to B has negative length"):
        tree.distances()
    with pytest.raises(hc.InputError, match="unrooted"):
        tree.clusters()
    with pytest.raises(hc.InputError, match="Only one of the trees has C"):
        hc.robinson_foulds(tree, tree.restrict(["A", "B"]))


def test_splits_print_sort_and_compare():
    assert [str(s) for s in sorted(splits("CD|ABE", "A|BCDE", "AB|CDE"))] == [
        "A | B C D E",
        "A B | C D E",
        "C D | A B E",
    ]
    spaced = hc.Split(["a b", "c"], ["d", "e"])
    assert hc.Split.parse(str(spaced)) == spaced
    assert hc.Split("AB", "CD") != hc.Split("AB", "CE")
    assert hc.Split("AB", "CDE").fits(hc.Split("ABC", "DE"))
    assert not hc.Split("AB", "CDE").fits(hc.Split("AC", "BDE"))
