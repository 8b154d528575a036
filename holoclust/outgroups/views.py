"""How the results of this folder show themselves in a notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.rooting import collapsed
from ..core.splits import Split
from ..core.tree import Tree
from ..draw.figures import Look
from ..draw.grids import Cell, grid_scene, matrix_marks
from ..draw.scene import WIDTH, Box, Mark, Scene, heading
from ..draw.styles import GAINED, LOST, Style
from ..draw.tables import block, paragraph
from ..draw.trees import tree_layout
from ..draw.unrooted import circle_for, shape_marks

if TYPE_CHECKING:
    from .findings import Counterexample, Finding
    from .properties import PropertyTable

HEAD = 26


def counterexample_scene(found: Counterexample) -> Scene:
    """Both matrices, with the distances that differ in colour, over both trees."""
    first, second = found.first, found.second
    rows = max(len(first), len(second))
    matrices = Box(10, 8, WIDTH - 20, HEAD + 24 * rows)
    marks: list[Mark] = []
    for name, d, box in zip(("First input", "Second input"), (first, second), matrices.columns(2, gap=30)):
        news = {
            (i, j): "outgroup"
            for i, a in enumerate(d.labels)
            for j, b in enumerate(d.labels)
            if not {a, b} <= set(first.labels) or first[a, b] != d[a, b]
        }
        marks += [heading(name, box, name), *matrix_marks(name, d.labels, d.values, box.inset(top=HEAD - 6), news)]
    trees = Box(10, matrices.bottom, WIDTH - 20, (HEAD + 70 + 21 * rows) if found.trees else 0)
    if found.trees:
        marks += pair_marks("trees", found.trees, ("Its tree", "Its tree"), trees)
    return Scene(WIDTH, trees.bottom + 8, marks, found.story, folds=(WIDTH / 2,))


def counterexample_html(found: Counterexample) -> str:
    return block(paragraph(found.story), counterexample_scene(found)._repr_html_())


def finding_html(finding: Finding) -> str:
    found = finding.counterexample
    return block(paragraph(repr(finding)), counterexample_scene(found)._repr_html_() if found else "")


def pair_marks(key: str, trees: tuple[Tree, Tree], titles: tuple[str, str], box: Box) -> list[Mark]:
    """Any two trees. On their shared taxa, what only the first has is marked lost, and the reverse gained."""
    shared = sorted(set(trees[0].labels) & set(trees[1].labels))
    inner = [set(tree.restrict(shared).splits().inner()) for tree in trees]
    circle = circle_for(trees[0], trees[0].taxa)
    marks: list[Mark] = []
    for k, (tree, panel, style) in enumerate(zip(trees, box.columns(2, gap=30), (LOST, GAINED))):
        own = inner[k] - inner[1 - k]
        styles: dict[Split, Style] = {split: style for split in tree.splits() if split.restrict(shared) in own}
        marks.append(heading(f"{key}/{k}", panel, titles[k]))
        if tree.rooted:
            marks += tree_layout(f"{key}/{k}", collapsed(tree), panel.inset(top=HEAD), Look(styles)).marks
        else:
            marks += shape_marks(f"{key}/{k}", tree, panel.inset(top=HEAD), circle, styles)
    return marks


def property_scene(table: PropertyTable) -> Scene:
    def cell(method: str, name: str) -> Cell:
        found = table.rows[method][name].counterexample
        return ("held", "good") if found is None else ("fails", "lost") if found.conclusive else ("not seen", "faint")

    properties = list(next(iter(table.rows.values())))
    cells = [[cell(method, name) for name in properties] for method in table.rows]
    columns = [name.replace("at stages", "at\xa0stages").split(" ") for name in properties]
    return grid_scene(list(table.rows), columns, cells, f"Properties with no counterexample. {table!r}")
