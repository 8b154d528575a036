import numpy as np
import oracles
import pytest

import holoclust as hc
from holoclust import outgroups
from holoclust.build import LINKAGES


def holds(method):
    (row,) = outgroups.property_table([method]).rows.values()
    return {name for name, finding in row.items() if finding}


THEOREM_1 = {"2-outer-rich", "weakly outer consistent", "local", "outgroup independent"}


@pytest.mark.parametrize("method", LINKAGES)
def test_linkages_have_the_properties(method):
    assert holds(method) == THEOREM_1 | {"outer consistent at stages"} | (
        {"outer consistent"} if method == "single" else set()
    )


def test_upgma_is_not_outer_consistent_as_definition_8_reads():
    """{A}, {B}, {C, D} is a clustering in the tree. With B moved away, A takes C from D."""
    for combine in (oracles.mean, max):
        before, after = (hc.Distances([ab, 4, 7, 7, 7, 5]) for ab in (3, 6))
        assert "CD" in oracles.words(oracles.linkage_joins(before, combine))
        assert "CD" not in oracles.words(oracles.linkage_joins(after, combine))


def test_bisecting_k_means_is_only_weakly_outer_consistent():
    assert holds("bisecting") == THEOREM_1


def test_nj_is_volatile():
    assert holds("nj") == {"2-outer-rich", "outgroup volatile"}


def test_counterexamples_are_real_small_and_repeatable():
    found = outgroups.weak_outer_consistency("nj").counterexample
    assert len(found.first) <= 6 and (found.second.values >= found.first.values).all()
    shapes = [oracles.shape(oracles.nj_joins(d), d.labels) for d in (found.first, found.second)]
    raised = [
        (found.first.labels[i], found.first.labels[j]) for i, j in np.argwhere(found.second.values > found.first.values)
    ]
    assert any(all((a in s.sides[0]) != (b in s.sides[0]) for a, b in raised) for s in shapes[0] - shapes[1])
    assert outgroups.weak_outer_consistency("nj").counterexample.first == found.first

    found = outgroups.locality("nj").counterexample
    part = found.second.labels
    assert oracles.shape(oracles.nj_joins(found.first), part) != oracles.shape(oracles.nj_joins(found.second), part)


def test_a_students_own_method_is_judged():
    alphabetical = hc.bisecting_method(lambda d: (d.labels[:1], d.labels[1:]))
    finding = outgroups.outer_richness(alphabetical)
    assert not finding and "seems to fail" in repr(finding)
    assert not outgroups.outgroup_independence(hc.bisecting_method(lambda d: (d.labels[::2], d.labels[1::2])))
    assert repr(outgroups.locality(alphabetical, trials=20)) == "Locality: no counterexample in 20 trials."


def across(one, other, d):
    return [d[a, b] for a in one for b in other]


@pytest.mark.parametrize(
    ("combine", "monotonic", "unbounded"),
    [
        (min, True, True),
        (np.median, True, True),
        (lambda values: np.log(sum(values)), True, True),
        (lambda values: min(max(values), 50), True, False),
        (lambda values: 1 - 1 / min(values), True, False),
        (lambda values: 2 * max(values) - min(values), False, True),
    ],
)
def test_conditions_on_a_linkage_function(combine, monotonic, unbounded):
    def function(one, other, d):
        return combine(across(one, other, d))

    assert bool(outgroups.linkage_is_monotonic(function)) == monotonic
    assert bool(outgroups.linkage_is_unbounded(function)) == unbounded


def test_conditions_on_a_two_clustering_function():
    def peel_farthest(d):
        far = d.labels[d.values.sum(axis=1).argmax()]
        return [far], [label for label in d.labels if label != far]

    def around_farthest_pair(d):
        a, b = divmod(d.values.argmax(), len(d))
        near_a = d.values[a] <= d.values[b]
        return np.array(d.labels)[near_a], np.array(d.labels)[~near_a]

    assert outgroups.cut_is_outer_rich(hc.two_means) and outgroups.cut_is_outer_consistent(hc.two_means)
    assert not outgroups.cut_is_outer_rich(peel_farthest)
    assert not outgroups.cut_is_outer_consistent(around_farthest_pair)
