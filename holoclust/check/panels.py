"""The ingroup's tree without and with the outgroup, side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from ..core.errors import listed
from ..core.labels import Labels
from ..core.rooting import collapsed
from ..core.splits import Split, mask_of
from ..core.tree import Tree
from ..draw.scene import WIDTH, Box, Line, Mark, Point, Scene, Text, figure, fitted, heading, text_width
from ..draw.styles import GAINED, LOST, Style, diamond, legend, styled
from ..draw.trees import Layout, hinge_of, hung, row_height, tree_layout
from .report import Report

HEAD, FOOT = 26, 24


@dataclass(frozen=True)
class _Shape:
    """A tree as a panel sees it: equal to any other with the same splits, whatever their lengths."""

    taxa: Labels
    splits: frozenset[Split]
    marked: tuple[Split, ...]
    style: Style
    tree: Tree = field(compare=False)
    edge_tolerance: float = field(compare=False)


@lru_cache(maxsize=8)  # From one frame of a drag to the next, most panels stay as they are.
def _panel(
    key: str,
    box: Box,
    shape: _Shape,
    hinge: Split,
    order: tuple[tuple[str, int], ...],
    names: tuple[tuple[str, str], ...],
) -> tuple[Tree, Layout]:
    tree = hung(collapsed(shape.tree.restrict(shape.taxa).unrooted(), shape.edge_tolerance), hinge)
    marked = [split.restrict(shape.taxa) for split in shape.marked] if names else shape.marked
    return tree, tree_layout(key, tree, box, order=dict(order), styles=styled(marked, shape.style), names=dict(names))


def comparison_marks(
    key: str,
    report: Report,
    left: Box,
    right: Box,
    *,
    titles: tuple[str, str] | None = None,
    hinge: Split | None = None,
    order: Mapping[str, int] | None = None,
) -> Layout:
    """Both trees hang from the same edge, if they have it, and show shape only."""
    run = report.experiment
    hinge = hinge or hinge_of(collapsed(report.before.restrict(run.distinct), run.edge_tolerance))
    names = tuple((label, f"{label} (+{len(group) - 1})") for label, group in run.lookalikes.items())

    def panel(side: str, box: Box, shape: _Shape, order: Mapping[str, int] | None) -> tuple[Tree, Layout]:
        return _panel(f"{key}/{side}", box.inset(0, HEAD, 0, FOOT), shape, hinge, tuple((order or {}).items()), names)

    _, first = panel(
        "before",
        left,
        _Shape(run.distinct, run.splits_before, report.lost, LOST, report.before, run.edge_tolerance),
        order,
    )
    after, second = panel(
        "after",
        right,
        _Shape(run.distinct, run.splits_after, report.gained, GAINED, report.after, run.edge_tolerance),
        first.order,
    )
    outgroup = listed(report.outgroup, most=2)
    titles = titles or (f"{report.method}, ingroup alone", f"With {outgroup}")
    marks: list[Mark] = [heading(f"{key}/left", left, titles[0]), heading(f"{key}/right", right, titles[1])]
    marks += first.marks + second.marks
    if spot := _attachment(report, after, second):
        marks.append(diamond(f"{key}/attached", spot, tooltip=f"{outgroup} attaches here"))
    marks += _long_branch(key, report, (right.left + 8, right.bottom - FOOT / 2 + 2), right.width - 8, outgroup)
    return Layout(marks, first.places, first.order)


def _attachment(report: Report, tree: Tree, layout: Layout) -> Point | None:
    """Where on the drawn tree the outgroup attaches."""
    parts = {mask_of(part.intersection(tree.taxa), tree.taxa) for part in report.root or ()} - {0}
    for node, children in enumerate(tree.children):
        if children and all(tree.masks[child] in parts for child in children):
            return layout.places[node]
    for edge in tree.edges:
        if len(parts) == 2 and tree.masks[edge.child] in parts:
            (x, y), (px, _) = layout.places[edge.child], layout.places[edge.parent]
            return (x + px) / 2, y
    return None


def _long_branch(key: str, report: Report, at: Point, room: float, name: str) -> list[Mark]:
    """The outgroup's own branch, broken short and labelled with its length."""
    x, y = at
    if report.root is None:
        return [
            Text(f"{key}/branch/name", at, fitted("The outgroup is scattered: no root", room, 15), 15, colour="soft")
        ]
    tree = report.after
    ends = mask_of(report.outgroup, tree.taxa), mask_of(report.ingroup, tree.taxa)
    length = sum(edge.length for edge in tree.edges if tree.masks[edge.child] in ends)
    suffix = f", branch {figure(length)}" if report.experiment.method.measures else ""
    text = fitted(name, room - 58 - text_width(suffix, 15), 15) + suffix
    return [
        Line(f"{key}/branch/near", [(x, y), (x + 22, y), (x + 25, y - 5), (x + 19, y + 5)], colour="outgroup"),
        Line(f"{key}/branch/far", [(x + 48, y), (x + 28, y), (x + 31, y - 5), (x + 25, y + 5)], colour="outgroup"),
        diamond(f"{key}/branch/start", at),
        Text(f"{key}/branch/name", (x + 55, y), text, 15, colour="outgroup"),
    ]


def comparison_height(report: Report) -> float:
    tips = len(report.experiment.distinct)
    return HEAD + FOOT + row_height(tips) * tips


def fate_legend(at: Point) -> list[Mark]:
    return legend("fates", at, {"lost split": LOST, "gained split": GAINED})


def comparison_scene(report: Report) -> Scene:
    left, right = Box(10, 8, WIDTH - 20, comparison_height(report)).columns(2, gap=30)
    # A still picture can hang from an edge that both trees have: where the root goes, if possible.
    hinge = max(report.kept, default=None)
    if report.root and len(report.root) == 2 and Split(*report.root) not in report.gained:
        hinge = Split(*report.root)
    hinge = hinge.restrict(report.experiment.distinct) if hinge else None
    marks = comparison_marks("check", report, left, right, hinge=hinge).marks
    if report.lost or report.gained:
        marks += fate_legend((left.left + 8, left.bottom - FOOT / 2 + 2))
    return Scene(WIDTH, left.bottom + 8, marks, f"Two trees side by side. {report.verdict}")
