"""Split networks: every split has one direction and one length, so its edges are parallel.

Each split points away from the middle of its arc on the circle of taxa. For circular splits
that gives a drawing without crossings (the equal-angle method of Dress and Huson 2004).
"""

import cmath
import math
from collections.abc import Collection, Mapping

import numpy as np

from ..core.circular import arc, circular_order, planar_graph
from ..core.graphs import SplitGraph, buneman_graph
from ..core.labels import Labels
from ..core.splits import Split, members
from ..core.systems import SplitSystem
from .palette import series
from .scene import FONT, WIDTH, Box, Dot, Line, Mark, Point, Scene, Text, figure, fitted, text_width
from .styles import PLAIN, Style, Styles


def network_marks(
    key: str,
    system: SplitSystem,
    box: Box,
    *,
    graph: SplitGraph | None = None,
    order: Labels | None = None,
    lengths: Mapping[Split, float] | None = None,
    styles: Styles | None = None,
    show_lengths: bool = False,
    show_vertices: bool = False,
    pressable: bool = False,
    size: float = FONT,
) -> list[Mark]:
    """Draw the splits with `lengths`, by default their weights. Pointing at an edge lights up its split.

    The drawing is turned to fit the box, unless an `order` is given to hold it steady.
    """
    steady, order = order is not None, order or circular_order(system)
    graph = graph or planar_graph(system, order) or buneman_graph(system)
    given = [(lengths or system)[split] for split in graph.splits]
    stub = max(map(abs, given), default=1) / 8  # A negative edge is a short stub forwards.
    steps = [_direction(s, order, k) * (stub if w < 0 else w) for k, (s, w) in enumerate(zip(graph.splits, given))]
    raw = {v: sum((step for k, step in enumerate(steps) if v >> k & 1), 0j) for v in graph.vertices}

    homes = graph.places
    names = {label: fitted(label, box.width * 0.3, size) for label in order}
    widths = [text_width(names[label], size) + 12 for label in order]
    upright = math.pi - math.pi / len(order) * (len(order) // 2 - 1)
    turns = [upright + k * math.pi / 8 for k in range(1 if steady or len(order) <= 4 else 8)]
    fits = [
        _fit(raw, [homes[label] for label in order], widths, turn, box.inset(0, 1.2 * size, 0, 1.2 * size))
        for turn in turns
    ]
    turn, (_, places) = max(zip(turns, fits), key=lambda pair: round(math.log(pair[1][0]), 1))

    marks: list[Mark] = []
    words = {split: f"{key}-{split.mask}" for split in graph.splits}
    seen: dict[Split, int] = {}
    for start, end, split in graph.edges:
        style = (styles or {}).get(split, Style("lost", dashed=True) if system[split] < 0 else PLAIN)
        seen[split] = copy = seen.get(split, -1) + 1
        line = Line(f"{key}/{split.mask}/{copy}", [places[start], places[end]], *style[1:], colour=style.colour)
        line.lights = line.groups = words[split]
        line.tooltip, line.press = f"{split}: {figure(system[split])}", str(split.mask) if pressable else ""
        marks.append(line)
        if show_lengths and not copy:
            marks.append(_length_label(f"{line.key}/length", places[start], places[end], figure(system[split]), box))
    if show_vertices:
        marks += [Dot(f"{key}/vertex/{k}", places[v], 3.5, colour=None) for k, v in enumerate(graph.vertices)]

    spots = {label: places[homes[label]] for label in order}
    angles = {label: turn + 2 * math.pi * k / len(order) for k, label in enumerate(order)}
    room = dict(zip(order, widths))
    to_left = {label: _goes_left(spots[label], angles[label], room[label], places.values(), box) for label in order}
    small = {split: split.sides[0] for split in graph.splits}
    for label, (at, leftwards) in _label_places(spots, angles, to_left, box, size * 1.08).items():
        groups = " ".join(word + "*" * (label not in small[split]) for split, word in words.items())
        if math.dist(at, spots[label]) > size * 1.15:
            near = (at[0] + (3 if leftwards else -3), at[1])
            marks.append(Line(f"{key}/leader/{label}", [spots[label], near], 1, colour="faint"))
        marks.append(Dot(f"{key}/dot/{label}", spots[label], 4.5, series(system.taxa.index(label)), colour=None))
        marks.append(
            Text(f"{key}/name/{label}", at, names[label], size, "end" if leftwards else "start", groups=groups)
        )
    return marks


def _direction(split: Split, order: Labels, number: int) -> complex:
    places = [order.index(label) for label in members(split.mask, split.taxa)]
    # A split that is no arc gets a twist, so that it is not parallel to one that it crosses.
    middle = sum(places) / len(places) + (0 if arc(split, order) else 0.5 * (number * 0.618 % 1) - 0.75)
    return cmath.rect(1, 2 * math.pi * middle / len(order))


def _fit(
    raw: Mapping[int, complex], homes: list[int], widths: list[float], turn: float, box: Box
) -> tuple[float, dict[int, Point]]:
    """The largest scale at which the turned drawing and its names fit the box, and the places at that scale."""
    points = np.array([*(raw[home] for home in homes), *raw.values()]) * cmath.rect(1, turn)
    x, y, extra = points.real, points.imag, np.zeros(len(raw))
    leftwards = np.cos(turn + 2 * math.pi * np.arange(len(homes)) / len(homes)) < -1e-9
    before, after = (np.append(np.where(side, widths, 4), extra) for side in (leftwards, ~leftwards))
    ends = [*range(len(homes)), x.argmin(), x.argmax()]
    crowding = (x[ends, None] - x[ends]) / (box.width - after[ends, None] - before[ends])
    scale = 1 / (max(crowding.max(), np.ptp(y) / box.height) or 1)
    x = scale * x + box.centre[0] - ((scale * x - before).min() + (scale * x + after).max()) / 2
    y = scale * (y - (y.min() + y.max()) / 2) + box.centre[1]
    return scale, dict(zip(raw, zip(x[len(homes) :].tolist(), y[len(homes) :].tolist())))


def _length_label(key: str, start: Point, end: Point, text: str, box: Box) -> Text:
    """Beside the middle of an edge, on the side away from the centre."""
    middle, along = (np.add(start, end)) / 2, np.subtract(end, start)
    normal = np.array([along[1], -along[0]]) / (np.hypot(*along) or 1)
    outwards = normal @ (middle - box.centre)
    normal *= -1 if outwards < -1 or (abs(outwards) <= 1 and normal[1] > 0) else 1
    x, y = middle + normal * (text_width(text, 15) / 2 + 6, 12)
    return Text(key, (x, y), text, 15, "middle", colour="soft")


def _goes_left(spot: Point, angle: float, width: float, vertices: Collection[Point], box: Box) -> bool:
    """A name goes outward, unless the drawing is in its way there and the other side is free."""

    def is_free(sign: int) -> bool:
        blocked = any(3 < sign * (x - spot[0]) < width and abs(y - spot[1]) < FONT for x, y in vertices)
        return not blocked and box.left <= spot[0] + sign * width <= box.right

    outward = -1 if math.cos(angle) < -1e-9 else 1
    return (outward if is_free(outward) or not is_free(-outward) else -outward) < 0


def _label_places(
    spots: dict[str, Point], angles: dict[str, float], to_left: dict[str, bool], box: Box, gap: float
) -> dict[str, tuple[Point, bool]]:
    """Each name goes outward from its taxon; those on one side are then moved apart until none collide."""
    from scipy.optimize import isotonic_regression

    placed = {}
    for leftwards in (True, False):
        side = [label for label in spots if to_left[label] == leftwards]
        wanted = {label: spots[label][1] + 11 * math.sin(angles[label]) for label in side}
        side.sort(key=wanted.__getitem__)
        if side:
            rungs = gap * np.arange(len(side))
            heights = isotonic_regression([wanted[label] for label in side] - rungs).x
            heights = np.minimum(np.maximum(heights, box.top + gap / 2), box.bottom - gap / 2 - rungs[-1]) + rungs
            for label, y in zip(side, heights.tolist()):
                # Clear any dot of this side that lies in the name's row.
                row = [spots[other][0] for other in side if other == label or abs(spots[other][1] - y) < gap / 2 + 4]
                placed[label] = ((min(row) - 9 if leftwards else max(row) + 9, y), leftwards)
    return placed


def readable_lengths(system: SplitSystem) -> tuple[dict[Split, float], str]:
    """Lengths to draw, and a note if they are not to scale. Real pendant edges dwarf the boxes."""
    inner = system.inner()
    weights = [abs(weight) for split, weight in system.items() if split.size and weight]
    if not inner or not weights or max(weights) <= 12 * min(weights):
        return dict(system), ""
    longest = max(map(abs, inner.values())) or 1
    lengths = {
        split: 0.1 + math.sqrt(abs(weight) / longest) if split.is_inner else 0.5 for split, weight in system.items()
    }
    return lengths, "Not to scale: inner edges grow as the square root of their weight; pendant edges are cut short."


def split_colours(system: SplitSystem) -> dict[Split, Style]:
    return {split: Style(series(k), 3) for k, split in enumerate(sorted(system.inner()))}


def network_scene(system: SplitSystem, *, graph: SplitGraph | None = None) -> Scene:
    n = len(system.labels)
    lengths, note = readable_lengths(system)
    box = Box(10, 10, (WIDTH if n > 6 or note else 560) - 20, max(280 if n <= 6 else 400, 11 * n + 40))
    marks = network_marks(
        "network",
        system,
        box,
        graph=graph,
        lengths=lengths,
        styles=split_colours(system),
        show_lengths=n <= 4 and not graph,
        show_vertices=bool(graph),
    )
    marks += [Text("note", (10, box.bottom + 14), note, 15, colour="soft")] if note else []
    about = f"A network of {len(system.inner())} inner splits of {n} taxa. {system.note}"
    return Scene(box.width + 20, box.bottom + (30 if note else 10), marks, about.strip())
