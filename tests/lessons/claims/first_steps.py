"""What lessons 00 to 03 claim."""

import math

import numpy as np

import holoclust as hc
from holoclust import labs

from .helpers import SOLID_CHERRIES, group, load, q_working, row_sums, sides, smaller_sides


def start_here(supposes, rodents, alone, together):
    supposes("set Distance to 100")
    pair, rabbits = group("Squirrel", "Dormouse"), {"Rabbit", "Pika"}
    assert pair not in sides(alone) and pair in sides(together)
    assert hc.check_outgroup(rodents, "Platypus").root[0] == rabbits
    assert {"Dormouse", "GuineaPig", "CaneRat", "Mouse", "Vole"} in alone.root_on(rabbits).clusters()
    upgma = hc.check_outgroup(rodents, "Platypus", "upgma")
    assert not upgma.changed and rabbits | pair in upgma.before.clusters()

    lab = labs.playground()
    nj = lab.reports[0]
    assert group(*"AD") in sides(nj.lost) and group(*"BD") in sides(nj.gained) and nj.moved == ("D",)
    assert lab.set(distance=100 * lab.state["distance"]).reports[0].gained == nj.gained
    around = [lab.set(direction=angle).reports for angle in range(0, 360, 10)]
    assert {nj.changed for nj, _ in around} == {True, False} and not any(other.changed for _, other in around)


def reading_trees(says, rodents, alone, rubbed_out):
    report = hc.check_outgroup(rodents, "Platypus")
    says("splits lost", len(report.lost), len(report.gained))
    assert len(hc.topology(alone)) == 5 and smaller_sides(report.kept) == SOLID_CHERRIES
    for blamed in (["Squirrel", "Dormouse"], ["Rabbit", "Pika"]):
        assert hc.robinson_foulds(alone.without(blamed), rubbed_out.without(blamed)) == 0

    assert labs.rotating().set(turned={8}).order[:2] == ["Gibbon", "Human"]
    assert [labs.same_tree().set(puzzle=k).same for k in (1, 2, 3, 4)] == [True, False, True, False]
    rootings = [labs.rooting().set(edge=edge).tree for edge in range(1, 8)]
    assert len({frozenset(tree.clusters()) for tree in rootings}) == 7
    assert sum({"Human", "Chimp"} not in tree.clusters() for tree in rootings) == 2
    assert {"Human", "Chimp", "Gorilla", "Orangutan"} in rootings[1].clusters()


def from_sequences_to_distances(says, supposes, snippet, misses, rodents):
    def corrected(p):
        sequences = {"one": "A" * 100, "other": "C" * round(100 * p) + "A" * round(100 * (1 - p))}
        return hc.Alignment(sequences).distances("JC69")["one", "other"]

    n, raw = snippet.sites, snippet.distances("raw")
    chimp, lemur = raw["Homo_sapiens", "Pan"], raw["Homo_sapiens", "Lemur_catta"]
    says("letters of real", n)
    says("The chimp differs", n * chimp, n, n * lemur, n * chimp, n, chimp, n * lemur, n, lemur)

    lab = labs.mutating()
    seen = [lab.set(changes=step / 20).differences for step in range(21)]
    says("In the lab below", len(lab.hits), 1, lab.hits.sum())
    supposes("After 20 changes", *["Slide to 1"] * 3, *["choose 1,000"] * 3)
    assert seen[:7] == list(range(7))
    says("one step at a time", 6, 7, seen[7])
    says("hit twice", 20, seen[20])
    says("under a ceiling", lab.set(sites=1000, changes=3).differences / 1000)

    says("Across and down", lemur, corrected(lemur))
    says("Take it from the inside", lemur)
    says("In words", 3 / 4, 4 / 3 * lemur, 1 - 4 / 3 * lemur, math.log(1 - 4 / 3 * lemur), corrected(lemur))
    says("other changes are hidden", n, n * corrected(lemur), n * lemur)
    says("same proportion", chimp, lemur)
    says("last lines", 0.7, 0.74, corrected(0.7), corrected(0.74), 100, 74 - 70, 3 / 4)
    says("Between close relatives", 4, corrected(0.08) - corrected(0.04))

    def miss(distance):
        pair = hc.Tree.from_newick(f"(A:{distance}, B:0);")
        runs = [hc.outgroups.evolve(pair, 3179, seed=seed).distances()["A", "B"] for seed in range(100)]
        return np.abs(np.subtract(runs, distance)).mean()

    says("replaying evolution", hc.datasets.load_alignment("rodents").sites, len(misses))
    says("typically off by", miss(0.1), miss(0.25), miss(1.2))
    says("hang on tiny", rodents["Squirrel", "Rabbit"], rodents["Squirrel", "Dormouse"])
    says("Do the same for every pair", hc.datasets.load_alignment("rodents").sites, rodents["Mouse", "Vole"])
    assert rodents["Mouse", "Vole"] == rodents.values[rodents.values > 0].min()
    supposes("differ at 73 sites", "about 73 changes")


def building_trees(says, supposes, truth, d):
    supposes("differ at 40%", "Fewer than 0.4", "Exactly 0.4", "More than 0.4", "inner edge of 1", "(c) Yes, 4")
    edge = {"".join(sorted(split.sides[0])): length for split, length in truth.splits().items()}
    ab, ac, bc, be, de = (d[tuple(pair)] for pair in ("AB", "AC", "BC", "BE", "DE"))
    says("you walk", edge["A"], edge["AB"], edge["C"], ac, edge["A"], edge["B"], ab)

    first, second, third, last = hc.steps(d, "upgma")
    assert [join.pair for join in (first, second)] == [({"A"}, {"C"}), ({"D"}, {"E"})] and last.pair[1] == {"B"}
    says("We join A and C", first.score, ac, 2, first.lengths[0])
    says("We take the average", ab, bc, ab, bc, 2, *second.distances[0, 1:])
    says("is now d(D, E)", second.score, second.lengths[0])
    to_ac = *(d[x, y] for x in "AC" for y in "DE"), 4
    says(
        "Three clusters are left",
        *to_ac,
        third.score,
        third.score / 2,
        ac / 2,
        third.score / 2,
        ac / 2,
        third.lengths[0],
    )
    says("B joins last", ab, bc, d["B", "D"], be, 4, last.score, last.lengths[1])

    r, lab = row_sums(d), labs.discount()
    says("by far the largest", r["B"], ab, r["A"], r["C"], ac)
    says("give each pair a discount", ab, r["A"], r["B"], lab.scores[0, 1], ac, r["A"], r["C"], lab.scores[0, 2])
    says("overdone it", be, r["B"], r["E"], lab.scores[np.triu_indices(5, 1)].min())
    says("lets you stretch", edge["B"], edge["A"])
    changes = {weight: lab.set(edge=2, weight=weight).change for weight in range(1, 7)}
    (fair,) = (weight for weight, change in changes.items() if len(set(change[np.triu_indices(5, 1)])) == 1)
    with_b, without_b = changes[fair][0, 1], changes[fair][0, 2]
    says("(b) Yes, 3", fair)
    says("follow the effect", 1, 1, len(d) - 1, 1)
    says("So its score changes", 0, 1, 1, 2, without_b, 1, len(d) - 1, 1, len(d), fair - with_b)
    says("The two changes are equal", len(d), without_b, fair)
    says("in place of five", 1)
    says("So its score changes", 0, 1, 1, without_b, 1)

    line = hc.Tree.from_newick("((A:0,B:0):2,C:0,(D:0,E:0):3);").distances()
    says("sit on the same spot", *line.values[0, 1:], *(row_sums(line)[taxon] for taxon in "ADC"))
    says("what make Q low", *q_working(on_line := next(hc.steps(line)), 3, 4), *q_working(on_line, 0, 2))

    first, second, third, last = hc.steps(d, "nj")
    says("choose the pair", 3, *q_working(first, 0, 1), *q_working(first, 3, 4), first.criterion[0, 2])
    assert first.rows == (3, 4)
    says("its two edges", de)
    says("always 1 more", *(d[x, y] for x in "DE" for y in "ABC"), 1, edge["E"] - edge["D"], de, 1, *first.lengths)
    says("short cut", de, r["D"], r["E"], 3, edge["D"] - edge["E"], de, 1, 2, first.lengths[0])
    says("the blue path", d["A", "D"], d["A", "E"], de, 2, second.distances[3, 0])
    says("That gives", *second.distances[3, 1:3])
    sums = second.distances.sum(axis=1)
    says("Four are left", 2, *sums, *q_working(second, 0, 1))
    excess = edge["A"] - edge["B"]
    says("A's excess", *sums[:2], 2, excess, ab, -excess, 2, *second.lengths, *third.distances[0, 1:])
    apart, far = third.distances[0, 1], third.distances[:2, 2]
    assert far[0] == far[1] and third.lengths[0] == third.lengths[1]
    says("Three are left", apart, far[0], third.lengths[0], *far, apart, 2, last.distances[0, 1])
    says("The last two", sum(last.lengths))
    assert dict(hc.build_tree(d).splits()) == dict(truth.splits())

    tree = hc.build_tree(load("rodents")).root_on("Platypus").without("Platypus")
    depths = {
        x: tree.distances()[x, "Rabbit"] + tree.distances()[x, "Pika"] for x in tree.without(["Rabbit", "Pika"]).labels
    }
    assert max(depths, key=depths.get) == "Mouse"  # It evolves fast.
