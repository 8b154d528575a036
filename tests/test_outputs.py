"""The output says what was computed: pictures, tables and JSON are read back and compared with the oracles."""

import json

import numpy as np
import oracles
import pytest
from outputs import DrawnTree, tables_in, units_per_pixel

import holoclust as hc
from holoclust import labs
from holoclust.cli import main
from holoclust.outgroups import clock_tree, random_tree

RODENTS = hc.datasets.load_alignment("rodents")


def shapes(d):
    """NJ's ingroup splits without and with the last taxon, in exact arithmetic."""
    ingroup = d.labels[:-1]
    return [oracles.shape(oracles.nj_joins(part), ingroup) for part in (d.restrict(ingroup), d)]


def assert_panels_show(scene, key, d):
    before, after = shapes(d)
    left, right = (DrawnTree(scene, f"{key}/{side}", d.labels[:-1]) for side in ("before", "after"))
    assert (left.splits(), right.splits()) == (before, after)
    assert (left.splits("lost"), right.splits("gained")) == (before - after, after - before)
    return before != after


def test_each_panel_of_a_comparison_draws_its_own_tree(rng):
    inputs = [RODENTS.distances(), *(oracles.random_points(rng, n, 4) for n in (5, 6, 8, 10, 13) for _ in range(4))]
    changed = [assert_panels_show(hc.check_outgroup(d, d.labels[-1]).scene(), "check", d) for d in inputs]
    assert 2 < sum(changed) < len(changed)


def test_the_playground_draws_the_trees_of_its_present_state():
    lab = labs.playground()
    changed = [assert_panels_show(lab.set(direction=k).scene(), "row0", lab.distances) for k in range(0, 360, 30)]
    assert 0 < sum(changed) < len(changed)


@pytest.mark.parametrize("taxa", [5, 9, 13, 20])
def test_a_tree_is_drawn_with_its_own_splits(taxa):
    for tree in (random_tree(taxa, seed=taxa), clock_tree(taxa, seed=taxa)):
        assert DrawnTree(tree.scene(), "tree", tree.labels).splits() == hc.topology(tree)


@pytest.mark.parametrize("height", [0.003, 1, 70])
def test_the_scale_bar_measures_the_tree(height):
    tree = clock_tree(8, height=height)
    drawn = DrawnTree(tree.scene(), "tree", tree.labels)
    root = min(x for ends in drawn.lines for x, y in ends if len({y for _, y in ends}) > 1)
    for x, _ in drawn.tips.values():
        assert (x - root) * units_per_pixel(tree.scene()) == pytest.approx(height, rel=1e-3)


def test_the_table_of_splits_holds_each_value_in_its_own_column(tmp_path):
    report = hc.check_outgroup(RODENTS, "Platypus", bootstrap=100)
    report.save(tmp_path / "report.html")
    lengths = [tree.restrict(report.ingroup).splits() for tree in (report.before, report.after)]
    for page in (report._repr_html_(), (tmp_path / "report.html").read_text(encoding="utf-8")):
        (header, *changed), (_, *kept) = (table for table in tables_in(page) if "Fate" in table[0])
        rows = changed + kept
        assert header[2:] == ["Edge alone", "With outgroup", "Support alone", "With outgroup"] and len(rows) == 7
        for name, fate, *cells in rows:
            side = set(name.strip("{}").split(", "))
            split = hc.Split(side, set(report.ingroup) - side)
            assert split in getattr(report, fate)
            assert cells[:2] == [f"{found[split]:.3g}" if split in found else "–" for found in lengths]
            counts = report.bootstrap.counts_before, report.bootstrap.counts_after
            assert cells[2:] == [f"{found.get(split, 0)}%" for found in counts]


def test_a_matrix_shows_each_distance_under_its_two_names(rng):
    d = oracles.shuffled(rng, oracles.random_matrix(rng, 5, top=99))
    ((header, *rows),) = tables_in(d._repr_html_())
    shown = {(row[0], column): float(cell) for row in rows for column, cell in zip(header[1:], row[1:])}
    assert shown == {(a, b): d[a, b] for a in d.labels for b in d.labels}


def test_json_holds_both_trees(tmp_path, capsys):
    hc.write(d := RODENTS.distances(), tmp_path / "rodents.csv")
    main(["check", str(tmp_path / "rodents.csv"), "--outgroup", "Platypus", "--json"])
    result = json.loads(capsys.readouterr().out)
    before, after = (hc.Tree.from_newick(result[key]) for key in ("before", "after"))
    assert set(after.labels) - set(before.labels) == {"Platypus"}
    assert [hc.topology(tree.restrict(before.labels)) for tree in (before, after)] == shapes(d)
    assert {hc.Split(*sides) for sides in result["lost"]} == shapes(d)[0] - shapes(d)[1]


@pytest.mark.parametrize("model", ["raw", "K80"])
def test_the_bootstrap_uses_the_model_that_was_asked_for(model):
    matrices = []

    def watched(d):
        matrices.append(d)
        return hc.build_tree(d)

    hc.check_outgroup(RODENTS, "Platypus", watched, model=model, bootstrap=150)
    assert len(matrices) > 300
    mean = np.mean([d.values[-1] for d in matrices if len(d) == 9])  # The outgroup's row.
    nearest = min(("raw", "JC69", "K80"), key=lambda name: abs(RODENTS.distances(name).values[-1].mean() - mean))
    assert nearest == model
