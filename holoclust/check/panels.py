"""The ingroup's tree without and with the outgroup, side by side.

Small trees are drawn unrooted, on one circle of taxa, so that only what changed moves.
Large ones are in `rooted_panels.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..core.circular import circular_order
from ..core.errors import listed
from ..core.labels import Labels
from ..core.splits import Split
from ..core.systems import SplitSystem
from ..core.tree import Tree
from ..draw.figures import Figure, Geometry, figure_of
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, heading
from ..draw.styles import TINY_EDGE, scale_bar
from ..draw.unrooted import angles_between, angles_of, circle_for, tree_geometry, true_lengths
from .comparison import Comparison
from .rooted_panels import midpoint_panels, rooted_scene
from .sides import HEAD, Side, shortened_outgroup, sides_of, titles_of

MOST_UNROOTED = 12


def comparison_scene(report: Comparison, about: str) -> Scene:
    """To scale. If a changed edge is then too short to show who moved, the shapes alone come first."""
    if len(report.distinct) > MOST_UNROOTED:
        return rooted_scene(report, about)
    before, after = sides_of(report, captions=True)
    circle = _shared_circle(before, after)
    height = 215 + 9 * len(circle)
    row = Box(10, 8 + HEAD, WIDTH - 20, height)
    headings = Box(10, 8, WIDTH - 20, HEAD).columns(2, gap=30)
    marks: list[Mark] = [heading(f"check/title/{k}", headings[k], title) for k, title in enumerate(titles_of(report))]

    measures = report.measures and any(edge.length for edge in before.tree.edges)
    figures = _pair("check", before, after, circle, row, to_scale=measures)
    if measures and _hides_a_change(before, after, figures[0].scale):
        shapes = _pair("check", before, after, circle, row, to_scale=False)
        marks += shapes[0].marks + shapes[1].marks
        marks.append(Text("check/again", (10, row.bottom + 16), "The same two trees, to scale", 15, colour="soft"))
        row = Box(10, row.bottom + 28, WIDTH - 20, height)
        before, after = (replace(side, look=replace(side.look, captions={}, size=15)) for side in (before, after))
        figures = _pair("scaled", before, after, circle, row, to_scale=True, turn=shapes[0].turn)
    marks += figures[0].marks + figures[1].marks
    marks += scale_bar("scale", (18, row.bottom + 10), figures[0].scale) if measures else []
    return Scene(WIDTH, row.bottom + 24, marks, about, folds=(WIDTH / 2,))


def _shared_circle(before: Side, after: Side) -> Labels:
    """An order of the taxa that suits the second tree, and as much of the first as it can."""
    taxa = before.tree.taxa
    weights = dict.fromkeys(after.tree.restrict(taxa).splits(), 1.0) | dict.fromkeys(before.tree.splits(), 2.0)
    return circle_for(after.tree, circular_order(SplitSystem(taxa, weights)))


def _hides_a_change(before: Side, after: Side, scale: float) -> bool:
    for side in (before, after):
        lengths = side.tree.splits()
        if any(scale * lengths[split] < TINY_EDGE for split in side.changed):
            return True
    return False


def _roomy_lengths(side: Side) -> list[float]:
    """Shape only, with room for a caption along each edge that changed."""
    return [1.6 if side.tree.split_at(node) in side.changed else 1.0 for node in range(side.tree.top)]


def _pair(
    key: str, before: Side, after: Side, circle: Labels, row: Box, *, to_scale: bool, turn: float | None = None
) -> list[Figure]:
    """Both trees at one scale and one angle. The first keeps a gap where the outgroup will come in."""
    geometries, looks = [], []
    for side in (before, after):
        tree, look = side.tree, side.look
        own_order = iter(circle_for(tree, circle))
        seats = tuple(next(own_order) if label in tree.labels else label for label in circle)
        if to_scale and side is after:
            tree, look = shortened_outgroup(side, 0.8)
        lengths = true_lengths(tree) if to_scale else _roomy_lengths(side)
        geometries.append(tree_geometry(tree, angles_of(seats), lengths))
        looks.append(look)

    keys, boxes = (f"{key}/before", f"{key}/after"), row.columns(2, gap=30)
    second = figure_of(keys[1], geometries[1], boxes[1], looks[1], turn=turn)
    first = figure_of(keys[0], geometries[0], boxes[0], looks[0], turn=second.turn, largest_scale=second.scale)
    for _ in range(2):  # Names that no longer fit beside their tips can shrink a drawing once more.
        if first.scale < second.scale:
            second = figure_of(keys[1], geometries[1], boxes[1], looks[1], turn=first.turn, largest_scale=first.scale)
        if second.scale < first.scale:
            first = figure_of(keys[0], geometries[0], boxes[0], looks[0], turn=first.turn, largest_scale=second.scale)
    return [first, second]


# In labs


@dataclass(frozen=True)
class _Shapes:
    """A comparison as a lab's panels see it: equal to any other with the same splits and root."""

    before: frozenset[Split] | Tree
    after: frozenset[Split]
    root: object
    outgroup: Labels
    distinct: Labels
    report: Comparison = field(compare=False)


def comparison_marks(
    key: str, report: Comparison, left: Box, right: Box, wish: Sequence[str], titles: tuple[str, str] | None = None
) -> list[Mark]:
    """Shape only, with the tips as near to the order `wish` as they can be. The first tree never moves."""
    titles = titles or (f"{report.method}, ingroup alone", f"With {listed(report.outgroup, most=2)}")
    marks: list[Mark] = [heading(f"{key}/left", left, titles[0]), heading(f"{key}/right", right, titles[1])]
    left, right = left.inset(top=HEAD), right.inset(top=HEAD)
    # A large tree hangs from its midpoint, so its lengths matter too.
    before = report.before if len(report.distinct) > MOST_UNROOTED else report.splits_before
    root = report.root or report.after  # A scattered outgroup's places are known only to the tree.
    shapes = _Shapes(before, report.splits_after, root, report.outgroup, report.distinct, report)
    return marks + _lab_panels(key, shapes, left, right, tuple(wish))


@lru_cache(maxsize=64)  # From one frame of a drag to the next, the shapes mostly stay as they are.
def _lab_panels(key: str, shapes: _Shapes, left: Box, right: Box, wish: Labels) -> list[Mark]:
    if len(shapes.distinct) > MOST_UNROOTED:
        return midpoint_panels(key, shapes.report, left, right)
    before, after = sides_of(shapes.report, captions=False)
    circle = circle_for(before.tree, wish)
    outgroup = set(after.tree.labels) - set(circle)
    angles = angles_of(circle)
    moved = shapes.report.moved
    if len(moved) == 1 and len(circle) <= 8:  # Then there is room for it to move while the others stay put.
        fixed = {label: angle for label, angle in angles.items() if label not in moved}
    else:
        fixed = angles_of(circle_for(after.tree.restrict(circle), circle))
    new_angles = angles_between(circle_for(after.tree, tuple(fixed)), fixed)

    first = figure_of(f"{key}/before", _lab_geometry(before.tree, angles, outgroup), left, before.look, turn=0)
    second = figure_of(f"{key}/after", _lab_geometry(after.tree, new_angles, outgroup), right, after.look, turn=0)
    return first.marks + second.marks


def _lab_geometry(tree: Tree, angles: dict[str, float], outgroup: set[str]) -> Geometry:
    """The outgroup grows from the middle of an edge, which keeps its length and its direction."""
    ingroup = [label for label in tree.labels if label not in outgroup]
    splits = [tree.split_at(node).restrict(ingroup) for node in range(tree.top)]
    lengths = [(0.9 if split.is_inner else 1.0) / splits.count(split) if split.size else 0.75 for split in splits]
    return tree_geometry(tree, angles, lengths, outgroup)
