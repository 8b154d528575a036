"""Labs that open up NJ's score: what it is blind to, and what it is not."""

from collections.abc import Mapping

import numpy as np

from ..build import steps
from ..check.outgroup import check_outgroup
from ..core.distances import Distances
from ..core.errors import listed
from ..core.tree import Tree
from ..draw.grids import matrix_marks
from ..draw.scene import WIDTH, Box, Dot, Line, Mark, Scene, Text, bar, heading
from ..draw.styles import GAINED, styled
from ..draw.unrooted import scaled_figure, shape_marks
from ..draw.words import in_full
from ..methods.joining import lowest_pairs
from ..problems.working import short_name
from .controls import ladder, slider
from .lab import Drag, Frame, Lab, State


def discount() -> Lab:
    """Find the weight at which the score, weight × d(a, b) − r(a) − r(b), is blind to a long edge.

    Returns a Lab with the settings edge and weight. It gives scores and change, each a matrix.

    >>> hc.labs.discount().set(weight=3).frame.verdict[:37]
    'The lowest score is that of D and E. '
    """
    picture, table, changes = Box(8, 6, WIDTH - 16, 230).columns(3, gap=16)

    def tree_with(edge: int) -> Tree:
        return Tree.from_newick(f"((A:1,B:{edge}):2,C:2,(D:3,E:4):3);")

    def scores_of(tree: Tree, weight: int) -> np.ndarray:
        d = tree.distances().values
        r = d.sum(axis=1)
        return weight * d - r[:, None] - r[None, :]

    def view(edge: int, weight: int) -> Frame:
        tree = tree_with(edge)
        scores = scores_of(tree, weight)
        change, best = scores - scores_of(tree_with(1), weight), lowest_pairs(scores, 0)
        lengths = {split: in_full(length) for split, length in tree.splits().items() if {"B"} in split.sides}
        with_b = {(0, 1): "moved", (1, 2): "moved", (1, 3): "moved", (1, 4): "moved"}
        marks = [
            heading("picture", picture, "The true tree"),
            heading("table", table, f"Score: {weight} × d − r − r"),
            heading("changes", changes, "Change since B's edge was 1"),
            *scaled_figure("tree", tree, picture.inset(top=26), {}, lengths).marks,
            *matrix_marks("score", tree.labels, scores, table.inset(top=30), dict.fromkeys(best, "gained")),
            *matrix_marks("change", tree.labels, change, changes.inset(top=30), with_b),
        ]
        winners = ", tied with ".join(f"{tree.labels[i]} and {tree.labels[j]}" for i, j in best)
        verdict = f"The lowest score is that of {winners}. B's edge has changed the scores of the pairs with B "
        verdict += f"by {in_full(change[0, 1])}, and the others by {in_full(change[0, 2])}."
        folds = table.left - 8, changes.left - 8
        scene = Scene(WIDTH, 240, marks, f"A tree and two tables. {verdict}", folds)
        return Frame(scene, verdict, {"scores": scores, "change": change})

    return Lab(view, {"edge": slider("B's edge", 1, 15, 7), "weight": slider("Weight", 1, 6, 1)})


INGROUP = Distances([6, 7, 7, 7, 7, 6])
MOST_TILT, UNIT = 6, 17  # UNIT is in pixels.


def tilt() -> Lab:
    """Drag an outlier's four distances, beside NJ's table of Q.

    Returns a Lab with the settings distance, step and bars, which says how much farther the outlier is from each
    taxon. It gives distances and report.

    >>> hc.labs.tilt().set(bars={"A": -5, "B": 0, "C": -4, "D": 0}).report.changed
    True
    """
    left, table, picture = Box(8, 6, 290, 250), Box(318, 6, 300, 250), Box(634, 6, 198, 250)
    zero = left.left + 26 + MOST_TILT * UNIT

    def bar_marks(bars: Mapping[str, float], d: Distances) -> list[Mark]:
        marks: list[Mark] = [
            Text("nearer", (zero - 8, 48), "← nearer", 15, "end", colour="soft"),
            Text("farther", (zero + 8, 48), "farther →", 15, colour="soft"),
            Line("zero", [(zero, 40), (zero, 226)], 1, colour="soft"),
        ]
        for row, taxon in enumerate(INGROUP.labels):
            y, end = 82 + 42 * row, zero + UNIT * bars[taxon]
            marks += [
                Text(f"bar/{taxon}/name", (left.left, y), taxon, bold=True),
                bar(f"bar/{taxon}", Box(min(zero, end), y - 8, abs(end - zero), 16), "outgroup", 0.45),
                Dot(f"bar/{taxon}/knob", (end, y), 10, "outgroup", colour="paper", drag=taxon, tooltip=f"O to {taxon}"),
                Text(f"bar/{taxon}/value", (left.right, y), in_full(d["O", taxon]), 16, "end"),
            ]
        return marks

    def view(distance: int, step: int, bars: Mapping[str, float]) -> Frame:
        # A knob moves smoothly, so that an arrow key always moves it, but its distance is a whole number.
        d = INGROUP.with_taxon("O", {taxon: distance + round(extra) for taxon, extra in bars.items()})
        joins, report = list(steps(d)), check_outgroup(d, "O")
        join, rubbed_out = joins[step - 1], report.after.without("O")
        chosen = dict.fromkeys(join.best, "outgroup") | {join.rows: "gained"}
        names, new = list(map(short_name, join.clusters)), styled(report.gained, GAINED)
        marks = [
            heading("left", left, "O's distance to each taxon"),
            heading("table", table, f"Q in round {step}"),
            heading("picture", picture, "The ingroup's tree"),
            *bar_marks(bars, d),
            *matrix_marks("q", names, join.criterion, table.inset(top=34), chosen),
            *shape_marks("tree", rubbed_out, picture.inset(top=40, bottom=30), INGROUP.labels, new),
        ]
        first, second = (listed(map(short_name, each.pair)) for each in joins[:2])
        (split,) = rubbed_out.splits().inner() or ["a star"]
        verdict = f"NJ joins {first}, and then {second}. The ingroup's tree is {split}: "
        verdict += "O has changed it." if report.changed else "the same as without O."
        verdict += " That hung on a tie." if report.tied else ""
        scene = Scene(WIDTH, 240, marks, f"Four bars, a table and a tree. {verdict}", folds=(308, 626))
        return Frame(scene, verdict, {"distances": d, "report": report})

    def on_drag(state: State, drag: Drag) -> State:
        extra = float(np.clip((drag.to[0] - zero) / UNIT, -MOST_TILT, MOST_TILT))
        return {"bars": state["bars"] | {drag.name: extra}}

    level = dict.fromkeys(INGROUP.labels, 0)
    state = {
        "distance": ladder("Distance", [20, 30, 50, 100, 300, 900], 20),
        "step": slider("Round", 1, 2, 1),
        "bars": level,
    }
    presets: dict[str, State] = {"Level": {"bars": level}, "Towards A and C": {"bars": level | {"A": -5, "C": -4}}}
    return Lab(view, state, presets=presets, on_drag=on_drag)
