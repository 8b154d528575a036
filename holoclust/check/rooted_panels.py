"""Large comparisons, drawn from a root so that the names stand in a column."""

from dataclasses import replace
from functools import lru_cache

from ..core.errors import counted
from ..core.rooting import collapsed, root_above
from ..core.splits import Split, mask_of, members, restricter
from ..core.tree import Tree
from ..draw.figures import Look
from ..draw.scene import WIDTH, Box, Mark, Point, Scene, Text, heading
from ..draw.styles import GAINED, LOST, Style, diamond, legend, scale_bar, styled
from ..draw.trees import Layout, depths_of, rooted_like, row_height, tip_order, tree_layout
from ..draw.words import fitted
from .comparison import Comparison
from .folding import rows_for
from .sides import HEAD, Side, shortened_outgroup, sides_of, titles_of


def rooted_scene(report: Comparison, about: str) -> Scene:
    """The outgroup roots the second tree, and the first is rooted to match."""
    before, after = sides_of(report, captions=True)
    taxa = before.tree.taxa
    tree, look = shortened_outgroup(after, 0.6) if report.measures else (after.tree, after.look)
    outgroup = [label for label in tree.labels if label in report.outgroup]
    rooted_after = root_above(tree, tree.labels.index(outgroup[0]), share=0.97)
    ingroup_after = rooted_after.restrict(taxa)
    rooted_before = rooted_to_match(before.tree, ingroup_after)

    moved = mask_of(set(report.moved).intersection(taxa), taxa)
    rows = [members(row, taxa) for row in rows_for(rooted_before, ingroup_after, moved)]
    panels = [
        _folded(replace(before, tree=rooted_before), rows, [], report),
        _folded(replace(after, tree=rooted_after, look=look), rows, outgroup, report),
    ]

    step = row_height(len(rows) + 1)
    boxes = Box(10, 8, WIDTH - 20, HEAD + step * (len(rows) + len(outgroup))).columns(2, gap=20)
    marks: list[Mark] = [heading(f"check/title/{k}", boxes[k], title) for k, title in enumerate(titles_of(report))]
    # The same taxa keep the same rows, as far as they can. The outgroup comes last.
    by_size = {min(row): -len(row) / len(taxa) + place for place, row in enumerate(sorted(rows))}
    order = {label: k for k, label in enumerate(tip_order(panels[1][0], by_size)) if label not in outgroup}

    def drawn(which: int, largest_scale: float) -> Layout:
        tree, look, folds = panels[which]
        box = boxes[which].inset(top=HEAD)._replace(height=step * len(tree.labels))
        key = f"check/{('before', 'after')[which]}"
        options = {"order": order, "to_scale": report.measures, "largest_scale": largest_scale, "folds": folds}
        return tree_layout(key, tree, box, look, **options)  # type: ignore[arg-type]

    scale = min(drawn(which, float("inf")).scale for which in (0, 1))
    marks += drawn(0, scale).marks + drawn(1, scale).marks
    y = boxes[0].bottom + 16
    marks += scale_bar("scale", (18, y), scale) if report.measures else []
    if report.lost or report.gained:
        marks += legend("fates", (boxes[1].left + 8, y), {"lost split": LOST, "new split": GAINED})
    notes = ["The first tree is rooted to match the second."]
    notes += ["Numbers are support, where there is room for them."] if panels[0][1].captions else []
    notes += ["A triangle is a clade that did not change."] if panels[0][2] else []
    if missing := len(taxa) - sum(map(len, rows)):
        shown = len({split for split, style in panels[0][1].styles.items() if style == LOST and split.is_inner})
        notes.append(f"Not drawn: {missing:,} taxa, and {counted(len(report.lost) - shown, 'lost split')}.")
    marks += [Text(f"note/{k}", (18, y + 22 + 18 * k), note, 14, colour="soft") for k, note in enumerate(notes)]
    return Scene(WIDTH, y + 16 + 18 * len(notes), marks, about, folds=(WIDTH / 2,))


def rooted_to_match(tree: Tree, model: Tree) -> Tree:
    """On the same edge or node as the rooted `model`, or on the nearest thing to it."""
    if len(tree.labels) < 2:
        return model
    branch = max(model.children[model.top], key=model.split_at)
    rooted = rooted_like(tree, model.split_at(branch))
    total = sum(model.edges[child].length for child in model.children[model.top])
    share = 1.0 if len(model.children[model.top]) > 2 else model.edges[branch].length / total if total > 0 else 0.5

    one, other = sorted(
        rooted.children[rooted.top], key=lambda node: (rooted.masks[node] ^ model.masks[branch]).bit_count()
    )
    edges = list(rooted.edges)
    length = edges[one].length + edges[other].length
    edges[one] = edges[one]._replace(length=share * length)
    edges[other] = edges[other]._replace(length=(1 - share) * length)
    return collapsed(Tree(rooted.labels, tuple(edges), rooted=True))


def _folded(
    side: Side, rows: list[tuple[str, ...]], outgroup: list[str], report: Comparison
) -> tuple[Tree, Look, dict[str, float]]:
    """The tree with one tip for each row. A fold's tip lies as deep as its deepest member."""
    tree, look = side.tree, side.look
    depths, tip_of = depths_of(tree), {label: tip for tip, label in enumerate(tree.labels)}
    names, colours, folds = dict(look.names), dict(look.colours), {}
    deepest = {}
    for row in rows:
        first = min(row)
        deepest[first] = max(row, key=lambda label: depths[tip_of[label]])
        if len(row) > 1:
            mask = mask_of(row, tree.taxa)
            ancestor = next(node for node, below in enumerate(tree.masks) if below & mask == mask)
            folds[first] = depths[tip_of[deepest[first]]] - depths[ancestor]
            names[first] = f"{first} +{sum(len(report.copies.get(label, [label])) for label in row) - 1}"
            colours[first] = "moved" if all(label in look.colours for label in row) else "ink"

    kept = tree.restrict([*deepest.values(), *outgroup])
    small = Tree((*deepest, *outgroup), kept.edges, rooted=True)
    cut = restricter(tree.taxa, small.taxa)
    visible = {cut(split.mask): split for split in [*look.captions, *look.styles] if _is_cut_cleanly(split, rows)}
    styles = {new: look.styles[old] for new, old in visible.items() if old in look.styles and new.size}
    supports = {new: look.captions[old].split()[-1] for new, old in visible.items() if _has_support(look, old)}
    broken = {cut(split.mask): words for split, words in look.broken.items()}
    return small, Look(styles, supports, names, colours, broken), folds


def _is_cut_cleanly(split: Split, rows: list[tuple[str, ...]]) -> bool:
    """Whether the split's edge lies outside all the folds."""
    side = split.sides[0]
    return all(side.isdisjoint(row) or side.issuperset(row) for row in rows if len(row) > 1)


def _has_support(look: Look, split: Split) -> bool:
    return look.captions.get(split, "lost") not in ("lost", "new")


# In labs


def midpoint_panels(key: str, report: Comparison, left: Box, right: Box) -> list[Mark]:
    """Both trees hang from the first one's midpoint, which stays put while the outgroup is dragged."""
    left, right = left.inset(bottom=20), right.inset(bottom=20)
    before = report.before.restrict(report.distinct)
    root, first = _first_panel(f"{key}/before", before, report.lost, left)
    after = rooted_like(report.after.restrict(report.distinct).unrooted(), root)
    second = _panel(f"{key}/after", after, report.gained, GAINED, right, first.order)

    note = fitted("Rooted at the midpoint", left.width, 14)
    marks = [*first.marks, *second.marks, Text(f"{key}/note", (left.left, left.bottom + 10), note, 14, colour="soft")]
    if spot := _attachment(report, after, second):
        marks.append(diamond(f"{key}/attached", spot, tooltip="The outgroup attaches here"))
    return marks


@lru_cache(maxsize=16)
def _first_panel(key: str, tree: Tree, lost: tuple[Split, ...], box: Box) -> tuple[Split, Layout]:
    rooted = tree.root_at_midpoint()
    return rooted.split_at(rooted.children[rooted.top][0]), _panel(key, rooted, lost, LOST, box, {})


def _panel(key: str, tree: Tree, changes: tuple[Split, ...], style: Style, box: Box, order: dict[str, int]) -> Layout:
    marked = [split if split.taxa == tree.taxa else split.restrict(tree.taxa) for split in changes]
    return tree_layout(key, tree, box, Look(styled(marked, style)), order=order)


def _attachment(report: Comparison, tree: Tree, layout: Layout) -> Point | None:
    """Where on the drawn tree the outgroup attaches."""
    parts = {mask_of(part.intersection(tree.taxa), tree.taxa) for part in report.root or ()} - {0}
    for node, children in enumerate(tree.children):
        if children and all(tree.masks[child] in parts for child in children):
            return layout.places[node]
    for edge in tree.edges:
        if len(parts) == 2 and tree.masks[edge.child] in parts:
            (x, y), (parent_x, _) = layout.places[edge.child], layout.places[edge.parent]
            return (x + parent_x) / 2, y
    return None
