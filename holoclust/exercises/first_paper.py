"""Lessons 02 to 05: outgroups."""

from typing import Any

from ..build import build_tree
from ..check.report import Report
from ..core import Distances, topology
from ..datasets import load
from ..methods.bisecting import bisecting_method
from ..methods.own_linkage import linkage_method
from ..outgroups import (
    all_trees,
    check_outgroup,
    find_rogue,
    flips,
    four_plus_one,
    independence_threshold,
    linkage_is_monotonic,
    linkage_is_unbounded,
    outgroup_independence,
)
from .answers import as_number, as_tree, gap, require_metric, with_outlier
from .exercise import exercise, given, of_kind, require


@exercise(
    hint="Put O very near to two taxa that are not a cherry, and far from the rest.",
    solution="row = [1, 30, 2, 30, 30]",
    slip="row = [13, 40, 13, 40, 40]",
)
def too_near(answer: Any) -> str:
    d = with_outlier(load("clock"), answer)
    near, limit = gap(d), independence_threshold(d, "O", "upgma")
    require(near <= limit, f"Every distance exceeds the threshold of {limit:g}, so Theorem 2 rules out any change.")
    require(check_outgroup(d, "O", "upgma").changed, "UPGMA's tree of the ingroup survives this outgroup.")
    return "Independence is a promise about distant outgroups only."


@exercise(
    hint="Collect the distances between the two clusters in a list, and take np.median of it.",
    solution="""
        def middle(one, other, d):
            return np.median([d[a, b] for a in one for b in other])
    """,
    slip="""
        def middle(one, other, d):
            return np.median(d.values)
    """,
)
def own_linkage(answer: Any) -> str:
    d = load("fast")
    value = given(answer(("A", "B", "C"), ("D",), d.restrict(list("ABCD"))))
    require(
        value == 9, f"From A, B and C to D the distances are 9, 15 and 8. Their median is 9, but you return {value}."
    )
    even = answer(("A",), ("B", "C"), d.restrict(list("ABC")))
    require(even == 6.5, f"From A to B and C the distances are 8 and 5. Their median is 6.5, but you return {even}.")
    for finding in (linkage_is_monotonic(answer), linkage_is_unbounded(answer)):
        require(finding, repr(finding))
    return (
        f"It meets both conditions, so Theorem 2 covers it. {outgroup_independence(linkage_method(answer), trials=40)}"
    )


@exercise(
    hint="Ignore the distances in part. For instance, cut the list of labels in the middle.",
    solution="""
        def cut(d):
            half = len(d) // 2
            return d.labels[:half], d.labels[half:]
    """,
    slip="""
        def cut(d):
            return hc.two_means(d)
    """,
)
def dependent_method(answer: Any) -> str:
    given(answer(load("fast")))
    finding = outgroup_independence(bisecting_method(answer))
    require(not finding, f"This method seems to be outgroup independent. {finding}")
    return f"{finding} Every bisecting method is local, so yours must lack one of the other two properties."


@exercise(
    hint="Theorem 4's outlier is c from the two taxa and 10c from the others. Or use hc.rogue_outlier.",
    solution="row = [1000, 10000, 10000, 10000, 1000]",
    slip="row = [1000, 1001, 1001, 1001, 1000]",
)
def make_cherry(answer: Any) -> str:
    report = check_outgroup(with_outlier(load("clock"), answer), "O")
    require(gap(report.distances) >= 1000, "Keep every distance at 1,000 or more.")
    require(any({"A", "E"} in split.sides for split in report.gained), f"A and E are not a cherry. {report.verdict}")
    return report.verdict


@exercise(
    hint="A metric outlier's distances to x and y differ by at most d(x, y). Use all of that room: "
    "near to A and C, and 4 farther from B and D.",
    solution="row = [100, 104, 100, 104]",
    slip="row = [100, 1000, 100, 1000]",
)
def metric_rogue(answer: Any) -> str:
    d = with_outlier(Distances([4, 5, 5, 5, 5, 4]), answer)
    require(gap(d) >= 100, "Keep every distance at 100 or more.")
    require_metric(d)
    report = check_outgroup(d, "O")
    require(
        report.changed and not report.tied,
        f"{report.verdict} Lean, as far as you may, towards one taxon from each cherry.",
    )
    return "A perfect tree, a legal outlier, and the wrong answer."


@exercise(
    hint="hc.flips(start, end, 'O') is a list of flips, each with .at from 0 to 1. The tilt runs to 20.",
    solution='tilt = 20 * hc.flips(start, end, "O")[0].at',
    slip='tilt = hc.flips(start, end, "O")[0].at',
)
def first_flip(answer: Any) -> str:
    ends = (load("plane").with_taxon("O", [100, 100, *[100 + tilt] * 3]) for tilt in (0, 20))
    exact = 20 * flips(next(ends), next(ends), "O")[0].at
    answer = as_number(20 * answer.at if hasattr(answer, "at") else answer)
    side = "still" if answer < exact else "already"
    require(
        abs(answer - exact) < 0.01,
        f"At a tilt of {answer:.3g} the tree is {side} {'the same' if answer < exact else 'changed'}.",
    )
    return f"The flip is at {exact:.4f}."


@exercise(
    hint="Write the target with hc.Tree.from_newick, and give it to hc.force_topology with metric=True.",
    solution="""
        target = hc.Tree.from_newick("((Homo_sapiens,Hylobates),Gorilla,(Pan,Pongo));")
        forced = hc.force_topology(apes, target, distance=10, metric=True)
    """,
    slip="""
        target = hc.Tree.from_newick("((Homo_sapiens,Hylobates),Gorilla,(Pan,Pongo));")
        forced = hc.force_topology(apes, target, distance=10)
    """,
)
def force_apes(answer: Any) -> str:
    d, apes = of_kind(answer, Distances, "a Distances"), load("apes")
    ingroup = apes.labels[:-1]
    require(d.restrict(ingroup) == apes.restrict(ingroup), "The distances among the apes must stay as they are.")
    require_metric(d)
    sides = [side for split in topology(build_tree(d).restrict(ingroup)) for side in split.sides]
    require({"Homo_sapiens", "Hylobates"} in sides, "NJ does not pair the human with the gibbon.")
    return f"It took {len(d) - 5} outliers, and not one distance between apes changed."


@exercise(
    hint="In the lab, the five-taxon tree turns safe well before its inner edges reach 1.",
    solution='tree = hc.Tree.from_newick("((A:1,B:1):0.9,C:1,(D:1,E:1):0.9);")',
    slip='tree = hc.Tree.from_newick("((A:1,B:1):0.7,C:1,(D:1,E:1):0.7);")',
)
def safe_tree(answer: Any) -> str:
    tree = as_tree(answer)
    splits = tree.splits()
    require(len(tree.labels) == 5 and len(splits.inner()) == 2, "Use five taxa and two inner edges.")
    shortest = min(length for split, length in splits.items() if not split.is_inner)
    longest, note = max(splits.inner().values()), " The two edges at a root count as one." * tree.rooted
    require(longest < shortest, f"An inner edge is {longest:g}, and a pendant edge only {shortest:g}.{note}")
    search = find_rogue(tree.distances())
    require(search.status == "safe", f"The search says {search!r}")
    return "No single metric outlier changes it, however far and in whatever direction."


@exercise(
    hint="Start from the one tree on three taxa, with 3 edges. Each new taxon can go on any edge, and adds two edges.",
    solution="""
        def tree_count(n):
            return 1 if n == 3 else tree_count(n - 1) * (2 * n - 5)
    """,
    slip="""
        def tree_count(n):
            return 3 ** (n - 3)
    """,
)
def count_trees(answer: Any) -> str:
    for n in range(3, 8):
        value, count = given(answer(n)), len(all_trees("ABCDEFG"[:n]))
        require(value == count, f"For {n} taxa the count is {count}, but your function says {value}.")
    return "Theorem 5 says that outliers can make NJ give every one of them."


@exercise(
    hint="Noise in the outgroup's distances does the harm, and more sites mean less noise. Try thousands.",
    solution="sites = 4000",
    slip="sites = 1000",
)
def enough_sites(answer: Any) -> str:
    require(1 <= as_number(answer) <= 10_000, "Choose a number of sites from 1 to 10,000.")
    spoiled = four_plus_one(0.6, int(answer)).outcomes["NJ"].spoiled
    require(spoiled.value < 0.02, f"With {answer:,} sites, the outgroup still spoils {spoiled} of NJ's right trees.")
    return f"Now it spoils {spoiled}."


@exercise(
    hint="Compare the bottom pair of bars in the lab as you move the outgroup deeper.",
    solution="depth = 1.0",
    slip="depth = 0.3",
)
def upgma_wins(answer: Any) -> str:
    nj, upgma = (outcome.right_with_outgroup for outcome in four_plus_one(as_number(answer), 200).outcomes.values())
    require(upgma.value - nj.value >= 0.1, f"NJ is right in {nj}, UPGMA in {upgma}. UPGMA is not ten points ahead.")
    return f"NJ is right in {nj}, UPGMA in {upgma}. Remember that these data follow a perfect clock."


@exercise(
    hint='Load it with hc.datasets.load_alignment("whales"), and pass bootstrap=500 to the check.',
    solution='report = hc.check_outgroup(hc.datasets.load_alignment("whales"), "Horse", bootstrap=500)',
    slip='report = hc.check_outgroup(hc.datasets.load_alignment("whales"), "Horse")',
)
def bootstrap_whales(answer: Any) -> str:
    report = of_kind(answer, Report, "what check_outgroup returns")
    require(
        report.outgroup == ("Horse",) and report.method == "NJ" and report.lost,
        "Check the whales with the horse, under NJ.",
    )
    require(report.bootstrap and report.bootstrap.replicates >= 200, "Ask for at least 200 bootstrap replicates.")
    assert report.bootstrap
    alone, together = report.bootstrap.support(report.lost[0])
    judged = "weak" if alone < 0.7 else "fairly solid"
    return f"The lost split had {alone:.0%} support without the horse, which is {judged}, and {together:.0%} with it."
