"""What each of a comparison's two pictures shows, however it is then laid out."""

from dataclasses import dataclass, replace

from ..core.errors import counted, listed
from ..core.splits import Split, restricter
from ..core.tree import Tree
from ..draw.figures import Look
from ..draw.styles import GAINED, LOST, MOVED, OUTGROUP, Style
from ..draw.tree_scenes import support_text
from ..draw.words import figure
from .comparison import Comparison

HEAD = 26  # The height of a panel's title.


@dataclass(frozen=True)
class Side:
    """An unrooted tree with one tip for each group of copies, and one for an outgroup that holds together."""

    tree: Tree
    look: Look
    #: Its lost or its gained splits.
    changed: list[Split]


def titles_of(report: Comparison) -> tuple[str, str]:
    outgroup = listed(report.outgroup) if len(listed(report.outgroup)) <= 18 else "the outgroup"
    moved = listed(report.moved)
    if not report.lost:
        outcome = "more resolved" if report.gained else "no change"
    elif len(report.collapsed) == len(report.lost):
        outcome = "less resolved"
    else:
        outcome = f"{moved} moved" if len(moved) <= 18 else f"{counted(len(report.moved), 'taxon', 'taxa')} moved"
    return f"{report.method}, ingroup alone" if report.method else "Ingroup alone", f"With {outgroup}: {outcome}"


def sides_of(report: Comparison, *, captions: bool) -> tuple[Side, Side]:
    outgroup = report.outgroup[:1] if report.root else report.outgroup
    names = {label: f"{label} (+{len(group) - 1})" for label, group in report.copies.items()}
    if len(outgroup) < len(report.outgroup):
        names[outgroup[0]] = f"{outgroup[0]} (+{len(report.outgroup) - 1})"
    moved = report.moved if len(report.collapsed) < len(report.lost) else ()
    colours = dict.fromkeys(moved, "moved") | dict.fromkeys(outgroup, "outgroup")

    def side(whole: Tree, taxa: tuple[str, ...], which: int, changes: tuple[Split, ...], style: Style) -> Side:
        tree = whole.restrict(taxa)
        of_distinct = restricter(report.ingroup, report.distinct)
        changes_here = {of_distinct(split.mask) for split in changes}
        counting = report.splits_after if which else report.splits_before
        whole_splits = {of_distinct(split.mask): split for split in counting}
        styles, words, changed = {}, {}, []
        of_ingroup = restricter(tree.taxa, report.distinct)
        for node in range(tree.top):
            split, cut = tree.split_at(node), of_ingroup(tree.masks[node])
            if node < len(taxa) and tree.labels[node] in colours:
                styles[split] = MOVED if tree.labels[node] in moved else OUTGROUP
            if cut in changes_here:
                styles[split] = style
                changed.append(split)
            if captions and cut in whole_splits:  # Once, even if the outgroup has cut the edge in two.
                fate = ("lost", "new")[which] if cut in changes_here and len(changes) <= 4 else ""
                words[split] = f"{fate} {support_text(report.support(whole_splits.pop(cut))[which])}".strip()
        return Side(tree, Look(styles, {k: v for k, v in words.items() if v}, names, colours), changed)

    return (
        side(report.shown_before, report.distinct, 0, report.lost, LOST),
        side(report.shown_after, report.distinct + outgroup, 1, report.gained, GAINED),
    )


def shortened_outgroup(side: Side, share: float) -> tuple[Tree, Look]:
    """A branch longer than a `share` of the ingroup's width is broken short, and says how long it is."""
    tree, look = side.tree, side.look
    outgroup = [label for label in tree.labels if look.colours.get(label) == "outgroup"]
    ingroup = tree.without(outgroup)
    longest = share * ingroup.path_lengths().max()
    edges, broken = list(tree.edges), {}
    for label in outgroup:
        tip = tree.labels.index(label)
        if edges[tip].length > longest > 0:
            broken[tree.split_at(tip)] = figure(edges[tip].length)
            edges[tip] = edges[tip]._replace(length=0.75 * longest)
    return Tree(tree.labels, tuple(edges), tree.rooted), replace(look, broken=broken)
