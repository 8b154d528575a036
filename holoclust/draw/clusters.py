"""Cluster systems: as a Hasse diagram, and as outlines around points."""

import math
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from ..core.circular import circular_order
from ..core.errors import listed
from ..core.labels import Labels, fresh_label
from ..core.splits import Cluster, braced, by_size, overlap
from ..core.systems import ClusterSystem, SplitSystem
from .palette import series
from .scene import Box, Dot, Line, Mark, Point, Scene, Text
from .trees import row_height
from .words import FONT, fitted, short_names, text_width


def cluster_colours(system: ClusterSystem) -> dict[Cluster, str]:
    return {cluster: series(k) for k, cluster in enumerate(by_size(system.inner()))}


def _is_nested(system: ClusterSystem) -> bool:
    return not any(overlap(one, other) for one, other in combinations(system, 2))


def _row_order(system: ClusterSystem) -> Labels:
    """An order of the taxa that keeps as many clusters together as it can."""
    rows = [[system.taxa.index(label) for label in cluster] for cluster in system.inner()]
    if all(max(run) - min(run) < len(run) for run in rows):
        return system.taxa
    infinity = fresh_label("*", system.labels)
    circle = circular_order(SplitSystem([*system.labels, infinity], system.inner()))
    cut = circle.index(infinity)
    order = circle[cut + 1 :] + circle[:cut]
    return order if order[0] <= order[-1] else order[::-1]


def hasse_marks(
    key: str,
    system: ClusterSystem,
    box: Box,
    *,
    order: Labels | None = None,
    colours: Mapping[Cluster, str] | None = None,
) -> list[Mark]:
    """Each cluster is a dot, linked to the largest clusters inside it. A taxon that is no cluster is hollow."""
    order = order or _row_order(system)
    singles = [frozenset({label}) for label in order]
    larger = by_size(cluster for cluster in system if len(cluster) > 1)
    step = box.height / len(order)
    size = min(FONT, step * 0.85)
    room = min(max(text_width(label, size) for label in order), box.width * 0.4)
    short = short_names(order, room, size)
    spelled_out = all(len(label) == 1 for label in order)
    left, right = box.left + 8 + spelled_out * 5.5 * len(order), box.right - room - 14
    sizes = sorted({1, *map(len, larger)})

    places = {single: (right, box.top + step * (row + 0.5)) for row, single in enumerate(singles)}
    marks: list[Mark] = []
    for cluster in larger:
        x = right - (right - left) * sizes.index(len(cluster)) / (len(sizes) - 1)
        y = sum(places[frozenset({label})][1] for label in cluster) / len(cluster)
        while any(px == x and abs(py - y) < (22 if spelled_out else 13) for px, py in places.values()):
            y += 8
        covered: list[Cluster] = []
        for part in [part for part in reversed(places) if part < cluster]:
            if not any(part < other for other in covered):
                covered.append(part)
                marks.append(
                    Line(
                        f"{key}/{sorted(cluster)}/{sorted(part)}",
                        [(x, y), places[part]],
                        1.5,
                        colour=(colours or {}).get(cluster, "soft"),
                    )
                )
        places[cluster] = (x, y)

    words = {cluster: f"{key}-{k}" for k, cluster in enumerate(larger)}
    for cluster, word in words.items():
        (x, y), colour, name = places[cluster], (colours or {}).get(cluster, "ink"), braced(cluster, most=len(cluster))
        if spelled_out:
            text = "".join(sorted(cluster))
            half = text_width(text, 15) / 2 + 5
            pill = Box(x - half, y - 10, 2 * half, 20).corners
            marks.append(
                Line(f"{key}/{name}", pill, fill="paper", colour=colour, lights=word, groups=word, tooltip=name)
            )
            marks.append(Text(f"{key}/{name}/text", (x, y), text, 15, "middle", groups=word))
        else:
            marks.append(Dot(f"{key}/{name}", (x, y), 6, colour, colour=None, lights=word, groups=word, tooltip=name))
    for label, single in zip(order, singles):
        (x, y), groups = places[single], " ".join(word for cluster, word in words.items() if label in cluster)
        marks.append(Dot(f"{key}/dot/{label}", (x, y), 4, "ink" if single in system else "paper", 1.5))
        marks.append(Text(f"{key}/name/{label}", (x + 11, y), short[label], size, groups=groups))
    return marks


def described(system: ClusterSystem) -> str:
    inner = by_size(system.inner())
    kind = "Nested clusters" if _is_nested(system) else "Overlapping clusters"
    return f"{kind}: {listed(map(braced, inner))}." if inner else "No clusters but the trivial ones."


def membership_marks(key: str, system: ClusterSystem, order: Labels, box: Box) -> list[Mark]:
    """One column per cluster, with a bead for each member."""
    colours, step = cluster_colours(system), box.height / len(order)
    rows = {label: box.top + step * (row + 0.5) for row, label in enumerate(order)}
    marks: list[Mark] = [
        Line(f"{key}/{x}", [(box.left, y), (box.right, y)], 1, colour="faint") for x, y in rows.items()
    ]
    for k, (cluster, colour) in enumerate(colours.items()):
        x, heights = box.left + box.width * (k + 0.5) / len(colours), sorted(rows[label] for label in cluster)
        marks.append(
            Line(f"{key}/column/{k}", [(x, heights[0]), (x, heights[-1])], colour=colour, tooltip=braced(cluster))
        )
        marks += [Dot(f"{key}/column/{k}/{y}", (x, y), 4.5, colour, colour=None) for y in heights]
    return marks


def hasse_scene(system: ClusterSystem) -> Scene:
    n, colours = len(system.labels), cluster_colours(system)
    # Where lines cross and names are too long to spell out, columns say who is in which cluster.
    columns = 0 if _is_nested(system) or all(len(label) == 1 for label in system.labels) else 13 * len(colours) + 10
    box = Box(10, 10, 540 if n <= 7 or columns else 760, (row_height(n) + 8) * max(n, 1))
    order = _row_order(system)
    marks = hasse_marks("hasse", system, box, order=order, colours=colours) if n else []
    if columns:
        marks += membership_marks("members", system, order, Box(box.right + 6, box.top, columns, box.height))
    return Scene(box.width + columns + 26, box.bottom + 20, marks, described(system))


def outline_marks(key: str, places: Mapping[str, Point], colours: Mapping[Cluster, str]) -> list[Mark]:
    """A rounded outline round each cluster, wider than those of the clusters inside it."""
    angles = np.linspace(0, 2 * math.pi, 72, endpoint=False)
    compass = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    pads: dict[Cluster, float] = {}
    for cluster in by_size(colours):
        pads[cluster] = max((pad for inner, pad in pads.items() if inner < cluster), default=13) + 5
    marks: list[Mark] = []
    for cluster in reversed(pads):
        points = np.array([places[label] for label in cluster])
        rim = points[(compass @ points.T).argmax(axis=1)] + pads[cluster] * compass
        name, colour = braced(cluster, most=len(cluster)), colours[cluster]
        marks.append(
            Line(f"{key}/{name}", rim.tolist(), 2, fill=colour, fill_opacity=0.09, colour=colour, tooltip=name)
        )
    return marks


def point_marks(key: str, places: Mapping[str, Point], *, draggable: bool = False) -> list[Mark]:
    """Taxa as discs with their names inside, or beside them if they are long."""
    marks: list[Mark] = []
    for label in sorted(places):
        (x, y), inside = places[label], len(label) <= 2
        drag, radius = (label if draggable else ""), (12 if inside else 7)
        marks.append(Dot(f"{key}/{label}", (x, y), radius, "paper", 2, drag=drag, tooltip=label))
        at, size = ((x, y), 17 - 2 * len(label)) if inside else ((x, y - 17), 14)
        marks.append(Text(f"{key}/{label}/name", at, fitted(label, 90, size), size, "middle", bold=True))
    return marks
