"""Still pictures for the lessons. Each is a Scene, which a notebook shows, and which can be saved."""

import cmath
import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import combinations
from statistics import mean

from .check.report import Report
from .core.alignment import Alignment
from .core.circular import arc, circular_order
from .core.distances import Distances
from .core.errors import InputError, listed, refuse_above
from .core.labels import Labels, as_set
from .core.splits import Split, braced
from .core.systems import ClusterSystem, SplitSystem
from .core.tree import Tree
from .draw.figures import Look, xy
from .draw.grids import cell_marks, letter_marks
from .draw.networks import network_figure, split_colours
from .draw.palette import series
from .draw.scene import WIDTH, Box, Dot, Line, Mark, Scene, Text, bar, heading
from .draw.styles import GAINED, LOST, Styles, scale_bar, styled
from .draw.tree_scenes import described
from .draw.trees import tree_layout
from .draw.words import column_format, figure, short_names, text_width

__all__ = ["ancestors", "circle", "letters", "memberships", "new_node", "queue", "side_by_side", "table", "tilt"]


def side_by_side(
    trees: Mapping[str, Tree | SplitSystem | str],
    *,
    marked: Collection[str] = (),
    to_scale: bool = False,
    changes: bool = False,
) -> Scene:
    """Draw up to four `trees` under their titles. Each is a Tree, Newick text, or splits to draw as a network.

    The `marked` taxa are crimson. Edges have their true lengths if `to_scale`. With `changes`, the splits that
    only the first has are dashed orange, and those that it lacks are blue. Returns a Scene.

    >>> hc.pictures.side_by_side({"Mine": "((A,B),C);"})
    <Picture: Mine: A rooted tree of 3 taxa with the groups {A, B}.>
    """
    refuse_above(4, len(trees), "trees side by side")
    things = {title: Tree.from_newick(tree) if isinstance(tree, str) else tree for title, tree in trees.items()}
    systems = [thing.splits() if isinstance(thing, Tree) else thing for thing in things.values()]
    tips = max(len(system.labels) for system in systems)
    is_rooted = all(isinstance(thing, Tree) and thing.rooted for thing in things.values())
    row = Box(10, 6, min(WIDTH - 20, 540 * len(things)), 34 + 28 * tips if is_rooted else 190 + 18 * tips)

    boxes = row.columns(len(things), gap=30)

    def panel(k: int, thing: Tree | SplitSystem, largest_scale: float = math.inf) -> tuple[list[Mark], float]:
        styles = _changes(systems[k], systems) if changes else {}
        look = Look(styles, colours=dict.fromkeys(marked, "moved"), size=17 if len(things) < 3 else 15)
        box = boxes[k].inset(top=32)
        if not (isinstance(thing, Tree) and thing.rooted):
            return _unrooted(f"{k}", systems[k], systems, box, look, to_scale, largest_scale)
        box = box._replace(height=box.height * len(thing.labels) / tips)  # So that the trees' rows line up.
        order = {tip: place for place, tip in enumerate(thing.labels)}
        drawn = tree_layout(f"{k}", thing, box, look, order=order, to_scale=to_scale, largest_scale=largest_scale)
        return drawn.marks, drawn.scale

    scale = min(panel(k, thing)[1] for k, thing in enumerate(things.values())) if to_scale else math.inf
    marks = scale_bar("scale", (18, row.bottom + 14), scale) if to_scale else []
    words = []
    for k, (title, thing) in enumerate(things.items()):
        marks += [heading(f"title/{k}", boxes[k], title), *panel(k, thing, scale)[0]]
        about = (
            described(thing) if isinstance(thing, Tree) else f"The splits {listed(sorted(thing.inner())) or 'none'}."
        )
        words.append(f"{title}: {about}")
    return Scene(row.width + 20, row.bottom + (30 if to_scale else 8), marks, " ".join(words))


def _changes(system: SplitSystem, systems: list[SplitSystem]) -> Styles:
    if system is systems[0]:
        return styled(set(system.inner()) - set(systems[-1]), LOST)
    return styled(set(system.inner()) - set(systems[0]), GAINED)


def _unrooted(
    key: str,
    system: SplitSystem,
    systems: list[SplitSystem],
    box: Box,
    look: Look,
    to_scale: bool,
    largest_scale: float,
) -> tuple[list[Mark], float]:
    order = _seats(system, [other for other in systems if other.taxa == system.taxa])
    if not look.styles and any(not one.fits(other) for one, other in combinations(system, 2)):
        look = replace(look, styles=split_colours(system))
    if not to_scale:
        system = SplitSystem(system.labels, [*system.inner(), *((taxon,) for taxon in system.labels)])
    elif len(system.labels) <= 5:
        look = replace(look, captions={split: figure(length) for split, length in system.items()})
    drawn = network_figure(key, system, box, look, order=order, largest_scale=largest_scale)
    return drawn.marks, drawn.scale


def _seats(system: SplitSystem, alike: list[SplitSystem]) -> Labels:
    """An order round the drawing that suits its own splits, and leaves most taxa where the first drawing has them."""

    def order_for(own: SplitSystem) -> Labels:
        shared: dict[Split, float] = {split: 1 for other in alike for split in other}
        return circular_order(SplitSystem(own.taxa, shared | dict.fromkeys(own, 100)))

    order, first = order_for(system), order_for(alike[0])
    mirrored = (order[0], *reversed(order[1:]))
    return max(order, mirrored, key=lambda seats: sum(a == b for a, b in zip(seats, first)))


def ancestors(newick: str) -> Scene:
    """Draw the rooted tree in the text `newick`, with a number on each ancestor and an arrow for time.

    Returns a Scene.

    >>> hc.pictures.ancestors("((A,B),C);").description
    'A rooted tree of 3 taxa with the groups {A, B}. Its ancestors are numbered, the root last.'
    """
    tree = Tree.from_newick(newick)
    tips = len(tree.labels)
    box = Box(20, 8, 540, 40 * tips)
    marks, places, _, _ = tree_layout("tree", tree, box, order={tip: row for row, tip in enumerate(tree.labels)})
    for number, at in enumerate(places[tips:], start=1):
        marks.append(Dot(f"ancestor/{number}", at, 13, "paper", colour="gained"))
        marks.append(Text(f"ancestor/{number}/text", at, str(number), 16, "middle", True, colour="gained"))
    y, today = box.bottom + 14, places[0][0]
    marks.append(
        Line("time", [(box.left, y), (today, y), (today - 9, y - 5), (today, y), (today - 9, y + 5)], colour="soft")
    )
    marks.append(Text("past", (box.left, y + 17), "long ago", 15, colour="soft"))
    marks.append(Text("today", (today, y + 17), "today", 15, "end", colour="soft"))
    return Scene(580, y + 32, marks, f"{described(tree)} Its ancestors are numbered, the root last.")


def letters(alignment: Alignment, *, plain: bool = False) -> Scene:
    """Draw a short `alignment`. A letter that differs from the one in the first row is blue, unless `plain`.

    Returns a Scene.

    >>> hc.pictures.letters(hc.Alignment({"P": "ACGT", "Q": "ACGA"}))
    <Picture: An alignment. P: ACGT. Q: ACGA.>
    """
    refuse_above(24, alignment.sites, "sites in this picture")
    short = short_names(alignment.labels, 140, 16)
    left, width = 20 + max(text_width(name, 16) for name in short.values()), 28 * alignment.sites
    marks: list[Mark] = []
    for site, cell in enumerate(Box(left, 4, width, 22).columns(alignment.sites, gap=0), start=1):
        marks.append(Text(f"site/{site}", cell.centre, str(site), 14, "middle", colour="soft"))
    for row, taxon in enumerate(alignment.labels):
        box = Box(left, 28 + 32 * row, width, 32)
        colours = [
            "faint" if plain or own == top else "gained"
            for own, top in zip(alignment[taxon], alignment[alignment.labels[0]])
        ]
        marks.append(Text(f"name/{row}", (left - 8, box.centre[1]), short[taxon], 16, "end"))
        marks += letter_marks(f"row/{row}", alignment[taxon], box, colours)
    rows = " ".join(f"{taxon}: {alignment[taxon]}." for taxon in alignment.labels)
    return Scene(left + width + 10, 36 + 32 * len(alignment), marks, f"An alignment. {rows}")


def table(d: Distances, *, marked: Collection[str] = ()) -> Scene:
    """Draw the distances `d` as a square table, with those among the `marked` taxa in blue.

    Returns a Scene.

    >>> hc.pictures.table(hc.Distances([3, 4, 5]))
    <Picture: A table of distances. A to B: 3. A to C: 4. B to C: 5.>
    """
    refuse_above(12, len(d), "taxa in this picture")
    number = column_format(d.diameter)
    chosen, short = as_set(marked, d.labels), short_names(d.labels, min(110, 720 / len(d)), 15)
    left = 18 + max(text_width(name, 15) for name in short.values())
    width = max(left - 14, text_width(number(d.diameter), 15) + 16, 46)
    marks: list[Mark] = []
    for i, a in enumerate(d.labels):
        marks.append(Text(f"column/{i}", (left + width * (i + 0.5), 16), short[a], 15, "middle"))
        marks.append(Text(f"row/{i}", (left - 8, 45 + 30 * i), short[a], 15, "end"))
        for j, b in enumerate(d.labels):
            cell, colour = Box(left + width * j, 30 + 30 * i, width, 30), "gained" if {a, b} <= chosen else "faint"
            marks += cell_marks(f"{i}/{j}", cell, number(d[a, b]), colour, size=15) if i != j else []
    pairs = " ".join(f"{a} to {b}: {number(d[a, b])}." for a, b in combinations(d.labels, 2))
    return Scene(left + width * len(d) + 8, 38 + 30 * len(d), marks, f"A table of distances. {pairs}")


def new_node(d: Distances, a: str, b: str, other: str) -> Scene:
    """Draw the three paths among `a`, `b` and an `other` taxon of `d`. They meet at the node u that joins a and b.

    Returns a Scene.

    >>> hc.pictures.new_node(hc.Distances([3, 4, 5]), "A", "B", "C").description[:33]
    'Three paths meet at u. A to C: 4.'
    """
    top, bottom, node, far = (150, 30), (150, 190), (260, 110), (560, 110)
    marks: list[Mark] = [
        Line("tree", [top, node, far, node, bottom], 3),
        Line("upper", [(163, 22), (265, 96), (556, 96)], 4, colour="gained"),
        Line("lower", [(163, 198), (265, 124), (556, 124)], 4, colour="good"),
        Line("between", [(142, 42), (236, 110), (142, 178)], 4, colour="lost"),
        Text("upper/text", (410, 78), f"{a} to {other}: {figure(d[a, other])}", 17, "middle", True, colour="gained"),
        Text("lower/text", (410, 143), f"{b} to {other}: {figure(d[b, other])}", 17, "middle", True, colour="good"),
        Text("between/text", (195, 110), f"{a} to {b}: {figure(d[a, b])}", 17, "end", True, colour="lost"),
    ]
    for name, at in {a: top, b: bottom, "u": node, other: far}.items():
        marks += [Dot(f"node/{name}", at, 14, "paper"), Text(f"node/{name}/text", at, name, 17, "middle", True)]
    paths = " ".join(f"{x} to {y}: {figure(d[x, y])}." for x, y in ((a, other), (b, other), (a, b)))
    return Scene(600, 220, marks, f"Three paths meet at u. {paths}")


def queue(d: Distances, outgroup: str) -> Scene:
    """Draw each distance of `d` as a dot on a ruler: those within the ingroup, and those to the `outgroup`.

    Returns a Scene.

    >>> hc.pictures.queue(hc.Distances([3, 4, 5]), "C")
    <Picture: Within the ingroup: 3 to 3. From C to the ingroup: 4 to 5.>
    """
    ingroup = d.without(outgroup)
    rows = {
        "Within the ingroup": ([d[pair] for pair in combinations(ingroup.labels, 2)], "gained"),
        f"From {outgroup} to the ingroup": ([d[outgroup, taxon] for taxon in ingroup.labels], "outgroup"),
    }
    left, scale = 24, (WIDTH - 60) / d.diameter
    marks: list[Mark] = [Line("ruler", [(left, 140), (WIDTH - 16, 140)], 1.5, colour="soft")]
    marks += [Text("zero", (left, 156), "0", 15, "middle", colour="soft")]
    marks += [Text("order", (WIDTH / 2, 156), "distance →", 15, "middle", colour="soft")]
    words = []
    for row, (title, (values, colour)) in enumerate(rows.items()):
        y, low, high = 74 + 40 * row, min(values), max(values)
        words.append(f"{title}: {figure(low)} to {figure(high)}")
        marks.append(Text(f"{row}/title", (left, 14 + 24 * row), words[-1], 17, bold=True, colour=colour))
        marks.append(bar(f"{row}/range", Box(left + scale * low, y - 12, scale * (high - low), 152 - y), colour, 0.13))
        marks += [Dot(f"{row}/{k}", (left + scale * x, y), 6, colour, 1, colour="paper") for k, x in enumerate(values)]
    return Scene(WIDTH, 170, marks, ". ".join(words) + ".")


def tilt(report: Report) -> Scene:
    """Draw the outgroup of a `report` where it best fits the ingroup's own tree, and how far off each distance is.

    Returns a Scene.

    >>> hc.pictures.tilt(hc.check_outgroup(hc.datasets.load("rodents"), "Platypus")).description[:32]
    'The tilt of Platypus. CaneRat: +'
    """
    tree, misses, outgroup = report.placement.tree, report.placement.tilt, listed(report.outgroup)
    refuse_above(12, len(tree.labels), "taxa in this picture")
    box, middle, scale = Box(110, 34, 290, 30 * len(tree.labels)), 720, 100 / (max(map(abs, misses.values())) or 1)
    marks, places, _, _ = tree_layout("tree", tree, box)
    root, foot = places[-1], (box.left - 16, box.bottom + 10)
    marks += [
        Line("outgroup", [root, (foot[0], root[1]), foot, (foot[0] + 40, foot[1])], 3, colour="outgroup"),
        Text("outgroup/name", (foot[0] + 48, foot[1]), outgroup, 17, bold=True, colour="outgroup"),
        Text("expected", (470, 16), "Expected", 16, "end", True),
        Text("measured", (570, 16), "Measured", 16, "end", True),
        Text("nearer", (middle - 10, 16), "too near", 16, "end", True, colour="outgroup"),
        Text("farther", (middle + 10, 16), "too far", 16, bold=True, colour="soft"),
        Line("zero", [(middle, 6), (middle, box.bottom)], 1, colour="soft"),
    ]
    for taxon, (_, y) in zip(tree.labels, places):
        measured, miss = mean(report.distances[taxon, other] for other in report.outgroup), misses[taxon]
        marks.append(Text(f"{taxon}/expected", (470, y), f"{measured - miss:.3f}", 16, "end"))
        marks.append(Text(f"{taxon}/measured", (570, y), f"{measured:.3f}", 16, "end"))
        extent = Box(middle + min(scale * miss, 0), y - 9, abs(scale * miss), 18)
        marks.append(bar(f"{taxon}/tilt", extent, "outgroup" if miss < 0 else "soft"))
    words = " ".join(f"{taxon}: {miss:+.2g}." for taxon, miss in sorted(misses.items()))
    return Scene(WIDTH, box.bottom + 28, marks, f"The tilt of {outgroup}. {words}")


def memberships(clusters: ClusterSystem) -> Scene:
    """Draw each of the inner `clusters` as a bar across its members, with the largest index first.

    Returns a Scene.

    >>> hc.pictures.memberships(hc.strong_clusters(hc.Distances([3, 4, 5])))
    <Picture: Clusters and their indices. {A, B}: 1.>
    """
    refuse_above(8, len(clusters.labels), "taxa in this picture")
    inner, taxa = clusters.inner(), clusters.labels
    rows = sorted(inner, key=lambda cluster: (-inner[cluster], sorted(cluster)))
    number = "{:.3f}".format if all(index < 1 for index in inner.values()) else figure
    right = 20 + 88 * len(taxa)
    marks: list[Mark] = [Text("index", (right + 20, 16), "Index", 16, bold=True)]
    for k, name in enumerate(short_names(taxa, 84, 16).values()):
        marks.append(Text(f"name/{k}", (64 + 88 * k, 16), name, 16, "middle", True))
    for row, cluster in enumerate(rows):
        y = 34 + 34 * row
        marks.append(Line(f"{row}/rule", [(20, y + 13), (right, y + 13)], 1, colour="faint"))
        for k in (k for k, taxon in enumerate(taxa) if taxon in cluster):
            marks.append(bar(f"{row}/{k}", Box(20 + 88 * k, y, 88, 26), series(row), 0.5))
            marks.append(Dot(f"{row}/{k}/dot", (64 + 88 * k, y + 13), 5, colour=None))
        marks.append(Text(f"{row}/index", (right + 20, y + 13), number(inner[cluster]), 16))
    words = " ".join(f"{braced(cluster)}: {number(inner[cluster])}." for cluster in rows)
    return Scene(right + 100, 40 + 34 * len(rows), marks, f"Clusters and their indices. {words}")


def circle(splits: SplitSystem) -> Scene:
    """Seat the taxa round a circle, and draw each of the inner `splits` as a straight cut across it.

    Returns a Scene.

    >>> hc.pictures.circle(hc.neighbor_net(hc.datasets.load("box"))).description[:30]
    'A circle of A, D, C and B, cut'
    """
    order = splits.order or circular_order(splits)

    def place(seat: float, radius: float) -> tuple[float, float]:
        return xy(complex(170, 150) + cmath.rect(radius, math.pi + 2 * math.pi * seat / len(order)))

    marks: list[Mark] = [Dot("table", (170, 150), 100, "wash", colour="soft")]
    for seat, taxon in enumerate(order):
        marks.append(Dot(f"seat/{seat}", place(seat, 124), 15, "paper"))
        marks.append(Text(f"seat/{seat}/text", place(seat, 124), taxon, 17, "middle", True))
    inner = splits.inner()
    rivals_first = sorted(inner.items(), key=lambda item: (all(map(item[0].fits, inner)), -item[1], item[0]))
    for k, (split, length) in enumerate(rivals_first):
        seats = {order.index(taxon) for taxon in split.sides[0]}
        if arc(split, order) is None:
            raise InputError(f"No seating makes all of these splits cuts of one circle: {split} is left over.")
        first = next(seat for seat in seats if (seat - 1) % len(order) not in seats)
        past = 0.5 * len(seats) / (len(order) // 2)  # So that a cut never touches one that it lies within.
        ends = [place(first - past**2 - 0.2, 104), place(first + len(seats) - 0.8 + past**2, 104)]
        marks.append(Line(f"cut/{k}", ends, 3, colour=series(k)))
        marks.append(
            Text(f"cut/{k}/text", (330, 100 + 30 * k), f"{split}: {figure(length)}", bold=True, colour=series(k))
        )
    return Scene(560, 300, marks, f"A circle of {listed(order)}, cut by {listed(sorted(splits.inner()))}.")
