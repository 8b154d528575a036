"""Lessons 00, 01 and 11: trees, roots and checks."""

from typing import Any

from ..build import build_tree, steps
from ..core import Distances, is_additive, topology
from ..core.errors import listed
from ..core.splits import braced
from ..datasets import load
from ..outgroups import Report, check_outgroup, steady_splits
from .answers import as_splits, as_tree
from .exercise import exercise, given, of_kind, require


@exercise(
    hint='Copy the first check of this lesson. The data set is "yeasts", and its outgroup is "Calb".',
    solution='report = hc.check_outgroup(hc.datasets.load("yeasts"), "Calb")',
    slip='report = hc.check_outgroup(hc.datasets.load("yeasts"), "Calb", "upgma")',
)
def yeast_check(answer: Any) -> str:
    report = of_kind(answer, Report, "what check_outgroup returns")
    require(report.outgroup == ("Calb",) and len(report.ingroup) == 7, "Use all the yeasts, with Calb as the outgroup.")
    require(report.method == "NJ", f"This check used {report.method}. The question is about NJ.")
    return report.verdict


@exercise(
    hint="Run a check on each. In all of these data sets the outgroup is the last taxon, d.labels[-1].",
    solution="""
        for name in ["monkeys", "apes", "whales"]:
            d = hc.datasets.load(name)
            if not hc.check_outgroup(d, d.labels[-1]).changed:
                steady = name
    """,
    slip='steady = "whales"',
)
def steady_story(answer: Any) -> str:
    answer = str(answer).lower()
    require(answer in ("monkeys", "apes", "whales"), 'Answer with "monkeys", "apes" or "whales", in quotes.')
    report = check_outgroup(d := load(answer), d.labels[-1])
    require(not report.changed, report.verdict)
    return "An outgroup does not always change the tree. That is why it is worth checking."


@exercise(
    hint="Drag O to a part of the rim that has no colour. Then answer with lab.distances.",
    solution="far_and_harmless = lab.set(distance=1000, direction=0).distances",
    slip="far_and_harmless = lab.set(distance=1000, direction=90).distances",
)
def harmless_place(answer: Any) -> str:
    d = of_kind(answer, Distances, "lab.distances")
    report = check_outgroup(d, "O")
    require(max(d["O", x] for x in report.ingroup) >= 99, "O is still near. Set Distance to 100 or more.")
    require(not report.changed, "O is far enough, but in this direction it changes NJ's tree.")
    return "Far away, it is the direction that counts. Lesson 03 explains why."


@exercise(
    hint="Cover one inner edge with a finger. Which names are on each side? There are two inner edges.",
    solution='inner = ["A B | C D E", "D E | A B C"]',
    slip='inner = ["A B | C D E", "C D | A B E"]',
)
def read_splits(answer: Any) -> str:
    found = as_splits(answer, tuple("ABCDE"))
    true = topology(build_tree(load("fast")))
    require(not found - true, f"No inner edge of that tree makes {listed(sorted(found - true))}.")
    require(found == true, "Those are right, but the tree has another inner edge.")
    return "An unrooted binary tree on n taxa has n − 3 inner splits."


@exercise(
    hint="A cluster is the side of a split that does not hold the root. Use tree.root_on(...).",
    solution='rooted = tree.root_on("E")',
    slip='rooted = tree.root_on("C")',
)
def choose_root(answer: Any) -> str:
    rooted = as_tree(answer)
    require(rooted.rooted, "This tree has no root yet.")
    require(topology(rooted) == topology(build_tree(load("fast"))), "Move the root only; this tree has other splits.")
    found = listed(map(braced, rooted.clusters().inner()))
    require(set("ABCD") in rooted.clusters(), f"With this root the clusters are {found}.")
    return f"The clusters are {found}. Notice that D and E, a cherry, are no longer a cluster."


@exercise(
    hint="The row sum of a is sum(d[a, k] for k in d.labels), and n is len(d).",
    solution="""
        def q(d, a, b):
            def r(x):
                return sum(d[x, k] for k in d.labels)
            return (len(d) - 2) * d[a, b] - r(a) - r(b)
    """,
    slip="""
        def q(d, a, b):
            return len(d) * d[a, b] - sum(d[a, k] + d[b, k] for k in d.labels)
    """,
)
def write_q(answer: Any) -> str:
    for d in (load("fast"), load("box")):
        for b, expected in zip(d.labels[1:], next(steps(d)).criterion[0, 1:]):
            value = given(answer(d, "A", b))
            require(abs(value - expected) < 1e-9, f"On {len(d)} taxa, Q(A, {b}) is {expected:g}, but yours is {value}.")
    return "That one line is the heart of neighbour joining."


@exercise(
    hint="Put one long and one short pendant edge in each cherry. The two short ones will be closest to each other.",
    solution='truth = hc.Tree.from_newick("((A:1,B:9):1,C:1,D:9);")',
    slip='truth = hc.Tree.from_newick("((A:9,B:9):1,C:1,D:1);")',
)
def fool_upgma(answer: Any) -> str:
    tree = as_tree(answer)
    require(len(tree.labels) == 4 and topology(tree), "Use four taxa, and an inner edge that has a length.")
    require(is_additive(tree.distances()), "Keep every edge length positive.")
    built = topology(build_tree(tree.distances(), "upgma"))
    require(built - topology(tree), "UPGMA makes no wrong split here. Make the rates more uneven within each cherry.")
    return f"UPGMA gives {min(built)}, though the distances fit your tree exactly."


@exercise(
    hint="Cut the alignment down with restrict, keeping the eight ingroup taxa and both outgroups. Name both.",
    solution="""
        both = ["Platypus", "Opposum"]
        report = hc.check_outgroup(mammals.restrict([*ingroup, *both]), both)
    """,
    slip='report = hc.check_outgroup(mammals, ["Platypus", "Opposum"])',
)
def two_outgroups(answer: Any) -> str:
    report = of_kind(answer, Report, "what check_outgroup returns")
    require(set(report.outgroup) == {"Platypus", "Opposum"}, "The outgroup should be Platypus and Opposum together.")
    wanted = set(load("rodents").labels[:-1])
    require(
        set(report.ingroup) == wanted, f"This ingroup has {len(report.ingroup)} taxa: all that is not outgroup counts."
    )
    return report.verdict


@exercise(
    hint="Scan the candidates, then give scan.reports to hc.outgroups.steady_splits.",
    solution="""
        whales = hc.datasets.load("whales").labels[:-1]
        scan = hc.scan_outgroups(mammals, whales, candidates=["Horse", "Dog"], methods=["nj", "upgma"])
        trusted = hc.outgroups.steady_splits(scan.reports)
    """,
    slip='trusted = hc.check_outgroup(hc.datasets.load("whales"), "Horse").gained',
)
def trusted_splits(answer: Any) -> str:
    whales, mammals = load("whales").labels[:-1], load("mammals")
    reports = [check_outgroup(mammals.restrict([*whales, o]), o, m) for o in ("Horse", "Dog") for m in ("nj", "upgma")]
    steady, found = set(steady_splits(reports)), as_splits(answer, whales)
    require(not found - steady, f"These did not hold in all four checks: {listed(found - steady, most=2)}.")
    require(found == steady, f"Those held, and so did {len(steady - found)} more.")
    return f"They are {listed(braced(split.sides[0]) for split in sorted(steady))}."


@exercise(
    hint="The report has it ready: look at report.placement.",
    solution='rooted = hc.check_outgroup(hc.datasets.load("yeasts"), "Calb").placement.tree',
    slip="""
        report = hc.check_outgroup(hc.datasets.load("yeasts"), "Calb")
        rooted = report.after.root_on("Calb").restrict(report.ingroup)
    """,
)
def root_without_harm(answer: Any) -> str:
    tree, report = as_tree(answer), check_outgroup(load("yeasts"), "Calb")
    require(tree.taxa == report.ingroup, "The tree should hold the seven ingroup yeasts, and not Calb.")
    require(topology(tree) == topology(report.before), "This is not the shape that the ingroup has on its own.")
    require(
        tree.rooted and set(tree.clusters()) == set(report.placement.tree.clusters()),
        "The root is not where Calb fits best.",
    )
    return "The ingroup chose the shape, and the outgroup chose only the root."
