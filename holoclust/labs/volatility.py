"""Labs on outliers that rearrange NJ's tree, and trees that resist them."""

from functools import cache, lru_cache

from ..build import build_tree, steps
from ..check.outgroup import check_outgroup
from ..check.sides import HEAD
from ..core.comparing import topology
from ..core.distances import Distances
from ..core.errors import InputError, listed, refuse_above
from ..core.geometry import is_metric
from ..core.inputs import as_distances
from ..core.tree import Tree
from ..datasets import load
from ..draw.figures import Look
from ..draw.networks import network_figure
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, heading
from ..draw.styles import GAINED, LOST, Style, legend, styled
from ..draw.unrooted import circle_for, shape_marks
from ..draw.words import figure
from ..methods.joining import Join
from ..outgroups.constructions import force_topology, printed_construction, rogue_outlier
from ..outgroups.flipping import Flips, flips
from ..outgroups.rogue_search import RogueSearch, find_rogue
from ..outgroups.simulation import all_trees
from .controls import choice, round_step, slider
from .forest import forest_marks
from .lab import Drag, Frame, Lab, State
from .track import Track, flips_scene, value_at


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
    high = float(f"{(2 if d is None else 5.3) * ingroup.diameter:.2g}")

    def at(tilt: float, pair: tuple[str, str]) -> Distances:
        rogue = rogue_outlier(ingroup, cherry=pair, distance=10 * ingroup.diameter)
        near = rogue.values[-1, :-1].min()
        return ingroup.with_taxon(rogue.labels[-1], near + tilt * (rogue.values[-1, :-1] > near))

    @cache
    def flips_of(pair: tuple[str, str]) -> Flips:
        return flips(start := at(0, pair), at(high, pair), start.labels[-1])

    def view(tilt: float, first: str, second: str, width: float) -> Frame:
        if first == second:
            raise InputError("A cherry is two different taxa. Choose another.")
        tilted = at(tilt, pair := (first, second))
        report = check_outgroup(tilted, tilted.labels[-1])
        limit = min(ingroup[a, b] for a in pair for b in ingroup.labels if b not in pair)
        track = Track(width, 48, 0, high)
        flags = track.flag("metric", limit, f"triangle inequality: up to {figure(limit)}", "ink")
        paired = any(set(pair) in split.sides for split in report.splits_after)
        verdict = f"{report.verdict} {first} and {second} are {'a' if paired else 'not a'} cherry"
        verdict += (
            ", and every triangle inequality holds." if is_metric(tilted) else ", and a triangle inequality fails."
        )
        results = {"distances": tilted, "report": report, "flips": flips_of(pair)}
        scene = flips_scene(track, tilt, flips_of(pair), report, flags, f"A slider over two trees. {verdict}")
        return Frame(scene, verdict, results)

    state = {
        "tilt": slider("Tilt", 0, high, 0, round_step(high, 150), ".3"),
        "first": choice("Pair", ingroup.labels),
        "second": choice("with", ingroup.labels, ingroup.labels[2]),
    }
    return Lab(view, state, on_drag=lambda _, drag: {"tilt": value_at(drag, 0, high)}, takes_width=True)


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
    panels = Box(10, 6, 260, 185), Box(10, 195, 260, 185), Box(290, 6, 270, 374), Box(576, 195, 260, 185)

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
        titles = "NJ alone", "The target", f"With {len(outliers)} outliers: join {count}", "The ingroup after NJ"
        marks: list[Mark] = [heading(f"title/{k}", box, title) for k, (box, title) in enumerate(zip(panels, titles))]
        circle = circle_for(goal, ingroup.labels)
        marks += shape_marks("own", own, panels[0].inset(top=HEAD), ingroup.labels)
        marks += shape_marks("target", goal, panels[1].inset(top=HEAD), circle)
        marks += forest_marks("forest", joins, count, panels[2].inset(top=HEAD), outliers)
        one, other = (listed(sorted(cluster), most=4) for cluster in joins[count - 1].pair)
        verdict = f"Join {count} of {len(joins)}: ({one}) with ({other})."
        if count == len(joins):
            wrong = topology(result) - topology(goal)
            styles = styled(topology(result), Style("good", 4)) | styled(wrong, LOST)
            marks += legend("hit", (590, 140), {"as in the target": Style("good", 4)})
            marks += legend("miss", (590, 164), {"not in the target": LOST})
            marks += shape_marks("result", result, panels[3].inset(top=HEAD), circle, styles)
            verdict = (
                f"NJ missed the target: it made {listed(sorted(wrong))}." if wrong else "NJ built exactly the target."
            )
            verdict += f" The distances {'obey' if is_metric(big) else 'break'} the triangle inequality."
        scene = Scene(WIDTH, 386, marks, f"A target tree, and NJ's joins. {verdict}", folds=(280, 568))
        results = {"distances": big, "target": goal, "tree": result}
        return Frame(scene, verdict, results)

    state = {
        "target": slider("Target", 1, len(targets), 1),
        "join": slider("Join", 1, 2 * len(ingroup) - 1, 2 * len(ingroup) - 1),
        "construction": choice(
            "Outliers",
            {
                "one partner each": "repaired",
                "obeying the triangle inequality": "metric",
                "as printed": "printed",
                "as printed, equal edges": "even",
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
    low, high = 0.05, 3.0

    @cache
    def searched(inner: float, shape: str) -> tuple[Tree, RogueSearch]:
        tree = Tree.from_newick(SHAPES[shape].format(w=inner))
        return tree, find_rogue(tree.distances())

    tried: dict[str, dict[float, str]] = {shape: {} for shape in SHAPES}

    def view(inner: float, shape: str, width: float) -> Frame:
        inner = round(inner, 2)
        tree, search = searched(inner, shape)
        colour = tried[shape][inner] = {"found": "lost", "safe": "good", "undecided": "faint"}[search.status]
        left, right = Box(10, 6, width - 20, 290).columns(2, gap=20)
        marks: list[Mark] = [heading("left", left, "The ingroup, to scale")]
        d, lost = tree.distances(), {}
        if search.distances:
            d = _in_few_digits(search.distances)
            report = check_outgroup(d, "O")
            lost, gained = styled(report.lost, LOST), styled(report.gained, GAINED)
            marks.append(heading("right", right, "Its shape with the outlier"))
            marks += shape_marks("after", report.after.restrict(tree.labels), right.inset(top=HEAD), tree.taxa, gained)
            far = ", ".join(f"{label} {d['O', label]:.12g}" for label in tree.labels)
            verdict = f"Breakable: an outlier at these distances obeys every triangle inequality: {far}."
        else:
            marks.append(Text("safe", right.centre, search.status.capitalize(), 34, "middle", True, colour=colour))
            verdict = f"{search.status.capitalize()}: {search.reason}."
        marks += network_figure("own", tree.splits(), left.inset(top=HEAD), Look(lost), order=tree.taxa).marks

        track = Track(width, 322, low, high)
        marks.append(track.band("all", low, high, "wash"))
        marks += [track.band(f"{at}", at - 0.012, at + 0.012, result) for at, result in tried[shape].items()]
        marks += [*track.ticks([0.5, 1, 1.5, 2, 2.5, 3]), *track.handle(inner)]
        marks += legend("tried", (24, 374), {"tried: breakable": Style("lost", 8), "tried: safe": Style("good", 8)})
        scene = Scene(width, 388, marks, f"An unrooted tree over a slider. {verdict}")
        return Frame(scene, verdict, {"distances": d, "search": search})

    def on_drag(_: State, drag: Drag) -> State:
        return {"inner": value_at(drag, low, high)}

    state = {"inner": slider("Inner edges", low, high, 0.4, 0.01), "shape": choice("Tree", SHAPES.keys())}
    return Lab(view, state, on_drag=on_drag, takes_width=True, slow=True)


def _in_few_digits(witness: Distances) -> Distances:
    """The outlier with as few decimals as still do what it does, so that a reader can type it in."""
    ingroup = witness.restrict(witness.labels[:-1])
    for places in range(2, 12):
        rounded = ingroup.with_taxon("O", witness.values[-1, :-1].round(places))
        report = check_outgroup(rounded, "O")
        if is_metric(rounded) and report.changed and not report.tied:
            return rounded
    return witness
