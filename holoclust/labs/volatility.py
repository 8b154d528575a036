"""Labs for lessons 03 and 04: outliers that rearrange NJ's tree, and trees that resist them."""

from functools import cache, lru_cache

import numpy as np

from ..build import build_tree, steps
from ..check.outgroup import check_outgroup
from ..check.panels import FOOT, HEAD, comparison_marks, fate_legend
from ..core.comparing import topology
from ..core.distances import Distances
from ..core.errors import InputError, listed, refuse_above
from ..core.geometry import is_metric
from ..core.inputs import as_distances
from ..core.tree import Tree
from ..datasets import load
from ..draw.networks import network_marks
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, figure, heading
from ..draw.styles import GAINED, LOST, Style, legend, styled
from ..draw.trees import hinge_of, hung, tree_layout
from ..methods.joining import Join
from ..outgroups.constructions import force_topology, printed_construction, rogue_outlier
from ..outgroups.flipping import Flips, flips
from ..outgroups.rogue_search import RogueSearch, find_rogue
from ..outgroups.simulation import all_trees
from .controls import choice, round_step, slider
from .forest import forest_marks
from .lab import Frame, Lab
from .track import Track


def cherry(d: Distances | None = None) -> Lab:
    """Pick two taxa of `d`, and tilt a far outlier towards them until NJ makes them a cherry.

    Returns a Lab with the settings tilt, first and second. It gives distances, report and flips.

    >>> hc.labs.cherry().set(tilt=5).report.changed
    True
    """
    ingroup = load("plane") if d is None else as_distances(d)
    refuse_above(16, len(ingroup), "taxa in this lab")
    if len(ingroup) < 4 or not ingroup.diameter:
        raise InputError("This lab needs at least four taxa, not all alike.")
    # Theorem 4's outlier has a tilt of 9c, and c = 5/9 of the diameter is always enough.
    track = Track(24, WIDTH - 24, 48, 0, float(f"{(2 if d is None else 5.3) * ingroup.diameter:.2g}"))
    sketches = 15 * len(ingroup) + 8 if len(ingroup) <= 6 else 0
    left, right = Box(10, track.y + 56 + sketches, WIDTH - 20, HEAD + FOOT + 25 * len(ingroup)).columns(2, gap=30)

    def at(tilt: float, pair: tuple[str, str]) -> Distances:
        rogue = rogue_outlier(ingroup, cherry=pair, distance=10 * ingroup.diameter)
        near = rogue.values[-1, :-1].min()
        return ingroup.with_taxon(rogue.labels[-1], near + tilt * (rogue.values[-1, :-1] > near))

    @cache
    def flips_of(pair: tuple[str, str]) -> Flips:
        return flips(start := at(track.low, pair), at(track.high, pair), start.labels[-1])

    def view(tilt: float, first: str, second: str) -> Frame:
        if first == second:
            raise InputError("A cherry is two different taxa. Choose another.")
        tilted = at(tilt, pair := (first, second))
        report = check_outgroup(tilted, tilted.labels[-1])
        layout = comparison_marks("check", report, left, right)
        limit = min(ingroup[a, b] for a in pair for b in ingroup.labels if b not in pair)
        marks = track.flip_marks(flips_of(pair), report, sketches, layout.order)
        marks += layout.marks + fate_legend((18, left.bottom - 10))
        marks += [*track.flag("metric", limit, f"no metric beyond {figure(limit)}", "good"), track.knob(tilt)]
        paired = any(set(pair) in split.sides for split in report.experiment.splits_after)
        verdict = f"{report.verdict} {first} and {second} are {'a' if paired else 'not a'} cherry"
        verdict += (
            ", and every triangle inequality holds." if is_metric(tilted) else ", and a triangle inequality fails."
        )
        results = {"distances": tilted, "report": report, "flips": flips_of(pair)}
        return Frame(Scene(WIDTH, left.bottom + 4, marks, f"A slider over two trees. {verdict}"), verdict, results)

    state = {
        "tilt": slider("Tilt", 0, track.high, 0, round_step(track.high, 150), ".3"),
        "first": choice("Pair", ingroup.labels),
        "second": choice("with", ingroup.labels, ingroup.labels[2]),
    }
    return Lab(view, state, on_drag=lambda _, drag: {"tilt": track.value(drag)})


def forcing(d: Distances | None = None) -> Lab:
    """Choose a target tree for the taxa of `d`, and watch NJ build it, or fail to.

    Returns a Lab with the settings target, join and construction. It gives distances, target and tree.

    >>> lab = hc.labs.forcing().set(target=7)
    >>> hc.robinson_foulds(lab.tree, lab.target)
    0
    """
    ingroup = load("five") if d is None else as_distances(d)
    if not 4 <= len(ingroup) <= 7:
        raise InputError(f"This lab lists every target tree, so it takes 4 to 7 taxa, not {len(ingroup)}.")
    targets, own = all_trees(ingroup.labels), build_tree(ingroup)
    panels = Box(10, 6, 230, 165), Box(10, 185, 230, 165), Box(275, 6, 300, 344), Box(610, 6, 220, 165)

    @lru_cache(maxsize=8)
    def run(number: int, construction: str) -> tuple[Distances, list[Join], Tree]:
        target = targets[number]
        if construction in ("printed", "even"):
            # The printed proof allows any edge lengths. Uneven ones expose its fault.
            extra = 7 * (construction == "printed")
            uneven = Tree(
                target.labels, tuple(e._replace(length=1 + extra * (e.child == 0)) for e in target.edges), False
            )
            big = printed_construction(ingroup, uneven, near=10 * ingroup.diameter, scale=1e4 * ingroup.diameter)
        else:
            big = force_topology(ingroup, target, distance=10 * ingroup.diameter, metric=construction == "metric")
        return big, list(steps(big)), build_tree(big).restrict(ingroup.labels)

    def view(target: int, join: int, construction: str) -> Frame:
        goal, (big, joins, result) = targets[target - 1], run(target - 1, construction)
        # Metric outliers are more numerous, so one step of the slider is then several joins.
        count, outliers = join * len(joins) // (2 * len(ingroup) - 1), big.labels[len(ingroup) :]
        titles = "NJ alone", "The target", f"NJ with {len(outliers)} outliers: join {count}", "The ingroup after NJ"
        marks: list[Mark] = [heading(f"title/{k}", box, title) for k, (box, title) in enumerate(zip(panels, titles))]
        wanted = tree_layout("target", hung(goal, hinge_of(goal)), panels[1].inset(top=HEAD))
        marks += wanted.marks + tree_layout("own", hung(own, hinge_of(own)), panels[0].inset(top=HEAD)).marks
        marks += forest_marks("forest", joins, count, panels[2].inset(top=HEAD), outliers)
        one, other = (listed(sorted(cluster), most=4) for cluster in joins[count - 1].pair)
        verdict = f"Join {count} of {len(joins)}: ({one}) with ({other})."
        if count == len(joins):
            wrong = topology(result) - topology(goal)
            styles = styled(topology(result), Style("good", 4)) | styled(wrong, LOST)
            marks += legend("hit", (614, 200), {"as in the target": Style("good", 4)}) + legend(
                "miss", (614, 224), {"not in the target": LOST}
            )
            marks += tree_layout(
                "result", hung(result, hinge_of(goal)), panels[3].inset(top=HEAD), order=wanted.order, styles=styles
            ).marks
            verdict = (
                f"NJ missed the target: it made {listed(sorted(wrong))}." if wrong else "NJ built exactly the target."
            )
            verdict += f" The distances {'obey' if is_metric(big) else 'break'} the triangle inequality."
        results = {"distances": big, "target": goal, "tree": result}
        return Frame(Scene(WIDTH, 356, marks, f"A target tree, and NJ's joins. {verdict}"), verdict, results)

    state = {
        "target": slider("Target", 1, len(targets), 1),
        "join": slider("Join", 1, 2 * len(ingroup) - 1, 2 * len(ingroup) - 1),
        "construction": choice(
            "Outliers",
            {
                "repaired": "repaired",
                "as printed": "printed",
                "as printed, equal edges": "even",
                "repaired and metric": "metric",
            },
        ),
    }
    return Lab(view, state)


SHAPES = {
    "4 taxa": "((A,B):{w},C,D);",
    "5 taxa": "((A,B):{w},C,(D,E):{w});",
    "6 taxa, three cherries": "((A,B):{w},(C,D):{w},(E,F):{w});",
    "6 taxa in a row": "(((A,B):{w},C):{w},D,(E,F):{w});",
    "8 taxa in a row": "(((((A,B):{w},C):{w},D):{w},E):{w},F,(G,H):{w});",
}


def safety() -> Lab:
    """Lengthen a tree's inner edges, and search for a metric outlier that breaks it.

    Returns a Lab with the settings inner and shape. It gives distances and search.

    >>> hc.labs.safety().set(inner=1).search.status
    'safe'
    """
    left, right = Box(10, 6, WIDTH - 20, 290).columns(2, gap=30)
    track = Track(24, WIDTH - 24, 322, 0.05, 3.0)

    @cache
    def searched(inner: float, shape: str) -> tuple[Tree, RogueSearch]:
        tree = Tree.from_newick(SHAPES[shape].format(w=inner))
        return tree, find_rogue(tree.distances())

    tried: dict[str, dict[float, str]] = {shape: {} for shape in SHAPES}

    def view(inner: float, shape: str) -> Frame:
        tree, search = searched(inner := round(inner, 2), shape)
        tried[shape][inner] = {"found": "lost", "safe": "good", "undecided": "faint"}[search.status]
        marks: list[Mark] = [heading("left", left, "The ingroup: every pendant edge is 1")]
        if search.distances:
            report, row = check_outgroup(search.distances, "O"), search.distances.values[-1, :-1]
            marks.append(heading("right", right, "NJ with the outlier that was found"))
            after = report.after.restrict(tree.labels).splits()
            even, styles = dict.fromkeys(after, 1.0), styled(report.gained, GAINED)
            marks += network_marks("after", after, right.inset(top=HEAD), lengths=even, styles=styles)
            far = ", ".join(f"{label} {figure(value)}" for label, value in zip(tree.labels, np.round(row, 2)))
            verdict, lost = (
                f"Breakable: an outlier at these distances obeys every triangle inequality: {far}.",
                report.lost,
            )
        else:
            marks.append(
                Text("safe", right.centre, search.status.capitalize(), 34, "middle", True, colour=tried[shape][inner])
            )
            verdict, lost = f"{search.status.capitalize()}: {search.reason}.", ()
        marks += network_marks("own", tree.splits(), left.inset(top=HEAD), order=tree.taxa, styles=styled(lost, LOST))
        marks.append(track.band("all", track.low, track.high, "wash"))
        marks += [
            track.band(f"{value}", value - 0.012, value + 0.012, colour) for value, colour in tried[shape].items()
        ]
        marks += [*track.ticks([0.5, 1, 1.5, 2, 2.5, 3]), track.knob(inner)]
        marks += legend("tried", (24, 372), {"tried: breakable": Style("lost", 8), "tried: safe": Style("good", 8)})
        results = {"distances": search.distances or tree.distances(), "search": search}
        return Frame(Scene(WIDTH, 386, marks, f"An unrooted tree over a slider. {verdict}"), verdict, results)

    state = {"inner": slider("Inner edges", track.low, track.high, 0.4, 0.01), "shape": choice("Tree", SHAPES.keys())}
    return Lab(view, state, on_drag=lambda _, drag: {"inner": track.value(drag)})
