"""What lessons 04 to 07 claim."""

from collections import Counter
from itertools import combinations

import pytest

import holoclust as hc
from holoclust import holistic, labs

from .helpers import SOLID_CHERRIES, group, load, q_working, row_sums, sides, smaller_sides, support_alone

WHALES = {"FinWhale", "BlueWhale", "SpermWhale"}


def outgroup_independence(says, supposes, whales, alone, together, rodents, changed, with_outgroup):
    supposes("C is 4 from A", "(a) 4", "(c) 14")
    says("(b) 7", list(hc.steps(hc.Distances([1, 4, 10]), "upgma"))[1].score)
    assert WHALES | {"Pig"} in alone.clusters() and WHALES | {"Cow", "Sheep"} in together.clusters()
    assert {"Pig", "Horse"} in together.clusters()
    assert not any(group(*WHALES, "Hippo") in sides(tree) for tree in (alone, together))

    diameter = rodents.without("Platypus").diameter
    says("Every blue dot", diameter, rodents.values[-1, :-1].min())
    says("The bands overlap", whales["Horse", "Pig"])

    lab = labs.threshold()
    limit = hc.independence_threshold(lab.distances, "O", "upgma")
    *_, settles = hc.flips(lab.set(gap=0).distances, lab.set(gap=19).distances, "O", "upgma")
    says("The tree settles", 19 * settles.at, limit)
    assert limit == lab.distances.without("O").diameter
    assert not any(lab.set(gap=10, method=method).report.changed for method in ("upgma", "single", "complete"))

    supposes("drawn at random")
    assert diameter < 0.19 and changed == {"upgma": 0, "nj": 499}
    assert hc.is_additive(with_outgroup) and hc.check_outgroup(with_outgroup, "O").root[0] == {"C"}
    assert hc.check_outgroup(with_outgroup, "O", "upgma").root[0] == {"B"}


def nj_volatility(says, supposes, ingroup, level, rodents, far_away, rigged, report):
    lab, r, start = labs.tilt(), row_sums(level), next(hc.steps(level))
    edges = hc.build_tree(ingroup).splits()
    near, across = ingroup["A", "B"], ingroup["A", "C"]
    assert lab.distances == level and hc.is_additive(level)
    says("each unit of stretch", -labs.discount().set(edge=2, weight=3).change[0, 1])
    says("Our ingroup has two", edges[{"A"}], edges[{"A", "B"}], near, across)
    says("To begin with", level["O", "A"])
    says("Recall NJ's score", len(level) - 2)
    says("A's row sum is", *level.values[0, 1:], r["A"], r["O"])
    says("O and any taxon", *q_working(start, 0, 1), *q_working(start, 0, 4), *q_working(start, 0, 2))
    far = next(hc.steps(lab.set(distance=900).distances))
    supposes("from 20 out to 900")
    says("Still just", far.criterion[0, 4] - far.score)

    tilted = lab.set(distance=20, **lab.presets["Towards A and C"]).distances
    first, second, *_ = hc.steps(tilted)
    o = dict(zip("ABCD", tilted.values[-1]))
    says("suppose that, through noise", 20 - o["A"], 20 - o["C"], *o.values())
    says("A is still", near, across)
    supposes("with Distance at 20")
    says("The row sums are now", *row_sums(tilted).values(), *q_working(first, 0, 1), *q_working(first, 0, 4))
    rows = [(ingroup["A", x], o[x], o["A"], 2, second.distances[0, k]) for k, x in enumerate("BCD", start=1)]
    says("From AO to", 2, *(number for row in rows for number in row))
    says("Here is the damage", across - near, o["B"] - o["C"])
    says("Round slider", 2, 2, *second.distances.sum(axis=1)[:3], *q_working(second, 0, 1), *q_working(second, 0, 2))
    assert first.pair == ({"A"}, {"O"}) and second.pair == ({"A", "O"}, {"C"}) and hc.is_metric(tilted)
    supposes("the same damage at")
    assert [join.pair for join in hc.steps(lab.set(distance=900).distances)] == [j.pair for j in hc.steps(tilted)]
    assert not lab.set(bars={"A": -5, "B": -4, "C": 0, "D": 0}).report.changed
    says("Was any rule broken", o["A"], o["B"], near)
    says("differed by", max(o.values()) - min(o.values()), near)

    cherry = labs.cherry()
    assert sides(cherry.report.before) >= {group(*"AD"), group(*"CE")}
    says("first casualty", *(16 * flip.at for flip in cherry.flips))
    assert group(*"BD") in sides(cherry.set(tilt=2).report.gained)
    for a, b in combinations("ABCDE", 2):
        assert group(a, b) in sides(cherry.set(first=a, second=b, tilt=16).report.after.without("O"))
    assert group("Mouse", "Rabbit") in sides(rigged)
    says("Their recipe", far_away["Mouse"], far_away["Vole"])
    says("That outlier is", far_away["Mouse"], far_away["Vole"], rodents["Mouse", "Vole"])
    assert not hc.is_metric(load("monkeys"))  # A real outgroup that breaks the triangle inequality.

    assert group("Mouse", "Vole", "Pika", "Rabbit") in sides(report.gained) and report.root[0] == {"Pika", "Rabbit"}
    tilt = sorted(report.tilt, key=report.tilt.get)
    assert report.placement.split.sides[0] == {"Pika", "Rabbit"}
    assert tilt[:2] == ["Mouse", "Vole"] and tilt[-1] == "Dormouse"
    says("left behind together", -report.tilt["Mouse"], max(map(report.before.splits().get, report.lost)))

    supposes("This time O is", "5006", "at least 1,000", "distances of 4 within")
    choices = [[5000] * 4, [14, 14, 20, 20], [5006, 5000, 5006, 5000]]
    assert [hc.check_outgroup(ingroup.with_taxon("O", row), "O").changed for row in choices] == [False, False, True]


def does_it_happen(says, supposes, mammals, ingroup, scan, report):
    supposes("You add 1,000", "As a rule of thumb", "fewer than 2%", "Go back to 200", "a parasite")
    says("Our rodents come", len(mammals), len(scan.outgroups))

    trees = [hc.build_tree(mammals.restrict([*ingroup, name])).without(name) for name in scan.outgroups]
    says("Nearly every one", sum(group("Squirrel", "Dormouse") in sides(tree) for tree in trees))

    lab = labs.resampling().set(replicates=200)
    says("real sites from four apes", lab.alignment.sites)
    says("real sites, NJ pairs", lab.alignment.sites)
    assert group("Human", "Chimp") in sides(hc.build_tree(lab.alignment.distances("raw")))
    green, gold, pink = holistic.site_support(lab.alignment, lab.alignment.labels).values()
    says("green columns", green, pink, gold, 200, lab.tally["Chimp"] / 200)
    solid = min(support_alone(report, *cherry) for cherry in SOLID_CHERRIES)
    lost = [report.support(split)[0] / 100 for split in report.lost]
    says("Each line names", solid, *lost, *(report.support(split)[1] / 100 for split in report.gained))

    study = labs.study()
    near, deep = (study.set(depth=depth).study.outcomes for depth in (0.2, 0.6))
    says("whenever you move a slider", study.study.replicates)
    supposes("At a depth of")
    told = near["NJ"].spoiled, deep["NJ"].spoiled, near["NJ"].right_alone, near["UPGMA"].right_alone
    assert [share.value for share in told] == pytest.approx([1 / 12, 1 / 3, 5 / 6, 4 / 6], abs=0.025)
    assert near["UPGMA"].spoiled.hits == deep["UPGMA"].spoiled.hits == 0
    assert near["NJ"].right_with_outgroup.value > near["UPGMA"].right_with_outgroup.value
    assert deep["NJ"].right_with_outgroup.value < deep["UPGMA"].right_with_outgroup.value
    study.set(**study.presets["Long sequences"])
    assert all(outcome.right_with_outgroup.value > 0.99 for outcome in study.study.outcomes.values())

    lab = labs.long_branches().set(edge=0.7)
    supposes("sliding its edge to 0.7", "With A's edge at")
    rows = [(d[0, k], d[1, k], d[0, k] - d[1, k]) for k in (2, 3) for d in (lab.true, lab.measured.round(2))]
    says("How much farther", *(number for row in rows for number in row))
    assert (lab.true - lab.measured).max() == (lab.true - lab.measured)[0, 3]
    says("Would more data help", 0.25, lab.state["sites"], 10_000)
    assert lab.set(edge=0.25).shares["O"] == pytest.approx(2 / 3, abs=0.04)
    assert lab.set(sites=10_000).shares["O"] == 1 and lab.set(model="JC69").shares["B"] > 0.95

    roots = {name: hc.check_outgroup(mammals.restrict([*ingroup, name]), name).root[0] for name in scan.outgroups}
    says("happen with real genes", len(roots))
    says("Nor does it catch", Counter(roots.values())[group("Pika", "Rabbit")] - 1)
    attracted = [name for name, root in roots.items() if root == {"Mouse", "Vole"}]
    assert attracted == ["Wallaroo", "Possum", "Bandicoot", "Opposum", "Hedghog", "Gymnure"]
    assert set(attracted) <= set(sorted(scan.outgroups, key=scan.distance)[-10:])

    def scores(name, *side):
        d = load(name)
        reports = [hc.check_outgroup(d, d.labels[-1], method) for method in ("nj", "upgma")]
        return [group(*side) in sides(tree.restrict(r.ingroup)) for r in reports for tree in (r.before, r.after)]

    assert scores("rodents", "Squirrel", "Dormouse") == [False, True, True, True]
    assert scores("monkeys", "Gibbon", "Orang", "Gorilla", "Chimp", "Human") == [False, True, True, True]
    assert scores("yeasts", "Skud", "Sbay") == [False, True, False, False]
    assert scores("whales", "Hippo", *WHALES) == [False] * 4


def any_tree_you_like(says, wish, delivered, ingroup, rigged, scan):
    assert hc.robinson_foulds(wish, delivered) == 0 and group(*"AC") in sides(hc.build_tree(ingroup))
    joins, r = list(hc.steps(rigged)), row_sums(rigged)
    own, other, cherry, apart = (rigged["A′", x] for x in ("A", "B", "B′", "C′"))
    ab, ac = ingroup["A", "B"], ingroup["A", "C"]
    says("take it apart", ac, ab)
    says("Top left", own, other, cherry, apart)
    says("no pair is closer", ac)
    says("costs almost nothing", own)
    says("two enormous discounts", cherry)
    says("Act one", len(rigged) - 2, r["A"], r["A′"])
    row = {min(cluster): k for k, cluster in enumerate(joins[0].clusters)}
    pairs = [("A", "A′"), ("A′", "B′"), ("A", "C")]
    says("| Pair | Q |", *(number for a, b in pairs for number in q_working(joins[0], row[a], row[b])))
    to_b, to_partner = (ab + other - own) / 2, (other + cherry - own) / 2
    says("> to B", ab, other, own, 2, to_b, other, cherry, own, 2, to_partner)
    says("Then B joins", to_b, to_partner, own, 2, joins[4].distances[0, 1], ab, cherry)
    says("did have their say", ab - ac, apart - cherry)

    four, five = (hc.outgroups.all_trees(taxa) for taxa in ("ABCD", "ABCDE"))
    places = len(four[0].edges)
    says("How many is that", 3, len(four), places, places, len(four), places, len(five))
    says("runs through all", len(five))
    says("take more outliers", len(five))
    lab = labs.forcing()
    for construction in ("repaired", "metric"):
        for target in range(1, 16):
            assert hc.robinson_foulds(lab.set(target=target, construction=construction).tree, lab.target) == 0
    says("Our partners break", own, other, ab)
    says("the *usual* case", len(scan.outgroups), len(scan.changed("nj")))
    assert smaller_sides(hc.outgroups.steady_splits(scan.reports)) == SOLID_CHERRIES
