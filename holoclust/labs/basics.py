"""Labs for lesson 01: what a root means, and how trees are built."""

from functools import cache

import numpy as np

from ..build import METHODS, build_tree, steps
from ..core.distances import Distances
from ..core.errors import InputError, listed, refuse_above
from ..core.inputs import as_distances
from ..core.rooting import root_above
from ..core.splits import Cluster, Split, braced, by_size
from ..core.tree import Tree, as_tree
from ..datasets import load
from ..draw.figures import Look
from ..draw.grids import matrix_marks
from ..draw.networks import network_figure
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, heading
from ..draw.styles import Style
from ..draw.trees import tree_layout
from ..draw.words import figure
from .controls import method_choice, slider
from .forest import forest_marks
from .lab import Frame, Lab

APES = "((Human:1,Chimp:1):1,Gorilla:1.4,(Orangutan:1.6,Gibbon:2):1);"


def rooting(tree: Tree | None = None) -> Lab:
    """Put the root on any edge of an unrooted `tree`, by default one of five apes.

    Returns a Lab with the setting edge. It gives the rooted tree.

    >>> hc.labs.rooting().set(edge=4).tree
    <Rooted tree of 5 taxa>
    """
    tree = as_tree(tree or Tree.from_newick(APES)).unrooted()
    refuse_above(20, len(tree.labels), "taxa in this lab")
    if len(tree.labels) < 3:
        raise InputError("Moving the root needs at least three taxa.")
    splits = tree.splits()
    edges = sorted(splits)
    height = max(260, 34 * min(len(tree.labels), 14))
    left, right = Box(10, 6, WIDTH - 20, height + 30).columns(2, gap=40)

    def view(edge: int) -> Frame:
        split = edges[edge - 1]
        rooted = root_above(tree, next(node for node in range(tree.top) if tree.split_at(node) == split))
        styles = {other: Style(width=4) for other in edges} | {split: Style("outgroup", 8)}
        free = network_figure("free", splits, left.inset(top=30), Look(styles, pressable=True))
        hung = tree_layout("rooted", rooted, right.inset(top=30), Look({split: Style("outgroup", 4)}))
        titles = heading("left", left, "Unrooted"), heading("right", right, "Rooted on that edge")
        marks = [*titles, *free.marks, *hung.marks]
        verdict = f"With this root, the clusters are {listed(map(braced, by_size(rooted.clusters().inner())))}."
        scene = Scene(WIDTH, left.bottom + 6, marks, f"A tree, unrooted and rooted. {verdict}", folds=(WIDTH / 2,))
        return Frame(scene, verdict, {"tree": rooted})

    def on_press(_: object, mask: str) -> dict[str, int]:
        return {"edge": 1 + edges.index(Split.from_mask(tree.taxa, int(mask)))}

    return Lab(view, {"edge": slider("Edge", 1, len(edges), 2)}, on_press=on_press)


def short_name(cluster: Cluster) -> str:
    names = sorted(cluster)
    return "".join(names) if all(len(name) == 1 for name in names) else names[0] + "+" * (len(names) > 1)


def joins(d: Distances | None = None) -> Lab:
    """Step through UPGMA or NJ on the distances `d`, with the matrices beside the growing tree.

    Returns a Lab with the settings step and method. It gives distances, join and tree.

    >>> hc.labs.joins().set(method="nj").join
    <Join D + E at -60>
    """
    d = load("fast") if d is None else as_distances(d)
    refuse_above(9, len(d), "taxa in this lab")
    if len(d) < 3:
        raise InputError("Stepping through the joins needs at least three taxa.")
    trace = cache(lambda method: list(steps(d, method)))
    table, scores, growing = Box(6, 6, 290, 290), Box(306, 6, 290, 290), Box(620, 6, 210, 290)
    folds: tuple[float, ...] = (300, 608)
    if len(d) > 5 or np.any(d.values % 1):  # Long numbers need the two matrices one above the other.
        table, scores = (Box(6, 6 + k * (34 + 26 * len(d)), 590, 30 + 26 * len(d)) for k in (0, 1))
        folds = (608,)

    def view(step: int, method: str) -> Frame:
        join = trace(method)[step - 1]
        names = [short_name(cluster) for cluster in join.clusters]
        chosen = {(join.clusters.index(a), join.clusters.index(b)): "outgroup" for a, b in join.ties}
        chosen[join.clusters.index(join.pair[0]), join.clusters.index(join.pair[1])] = "gained"
        marks: list[Mark] = [heading("table", table, "Distances"), heading("growing", growing, "The joins so far")]
        marks += matrix_marks("d", names, join.distances, table.inset(top=30), chosen)
        if method == "nj":
            marks += [
                heading("scores", scores, "Q"),
                *matrix_marks("q", names, join.criterion, scores.inset(top=30), chosen),
            ]
        else:
            lines = ["No second matrix here:", "a linkage joins the pair", "with the smallest distance."]
            marks += [
                Text(f"note/{k}", (scores.left + 34, scores.top + 64 + 24 * k), line, colour="soft")
                for k, line in enumerate(lines)
            ]
        marks += forest_marks("forest", trace(method), step, growing.inset(top=30))

        one, other = map(short_name, join.pair)
        reason = (
            f"the lowest Q, {figure(join.score)}" if method == "nj" else f"the smallest distance, {figure(join.score)}"
        )
        if method == "nj" and len(names) <= 3:
            reason = "no choice left that matters"
        verdict = (
            f"{METHODS[method].name} joins {one} and {other}, with {reason}. "
            f"Their edges are {figure(join.lengths[0])} and {figure(join.lengths[1])}."
        )
        verdict += " It was a tie, settled by the alphabet." if join.ties else ""
        verdict += (
            " The other two tie with them, and make the same split." if method == "nj" and len(names) == 4 else ""
        )
        results = {"distances": d, "join": join, "tree": build_tree(d, method)}
        scene = Scene(WIDTH, max(scores.bottom + 4, 300), marks, f"Matrices and a growing tree. {verdict}", folds)
        return Frame(scene, verdict, results)

    methods = method_choice(["upgma", "nj", "single", "complete", "wpgma"])
    return Lab(view, {"step": slider("Join", 1, len(d) - 1, 1), "method": methods})
