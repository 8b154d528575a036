"""The playground: drag an outgroup over the map of what it would do."""

import cmath
import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ..build import METHODS
from ..check.outgroup import check_outgroup
from ..check.panels import FOOT, HEAD, comparison_marks, fate_legend
from ..check.report import Report
from ..core.distances import Distances
from ..core.errors import InputError, counted, refuse_above
from ..core.labels import fresh_label
from ..datasets import PLANE
from ..draw.clusters import point_marks
from ..draw.scene import WIDTH, Box, Line, Mark, Point, Scene, Text, heading
from ..draw.styles import diamond
from ..methods.two_means import MOST_TAXA
from .controls import choice, ladder, method_choice, slider, two_digit_numbers
from .disc import Disc
from .lab import Drag, Frame, Lab, State

MOST_POINTS = 40
OTHERS = ["upgma", "wpgma", "single", "complete", "ward", "centroid", "median", "bisecting", "bionj", "bme"]


def playground(points: Mapping[str, Point] = PLANE) -> Lab:
    """Drag an outgroup round some `points` in the plane, under NJ and under a method of your choice.

    Returns a Lab with the settings distance, direction, method, mapped and points. It gives distances, outgroup
    and reports.

    >>> hc.labs.playground().set(direction=0).reports[0].changed
    False
    """
    refuse_above(MOST_POINTS, len(points), "points in the playground")
    if Distances.from_points(points).diameter == 0 or len(points) < 4 or np.shape(list(points.values()))[1:] != (2,):
        raise InputError("The playground needs at least four points (x, y), not all in one place.")
    xs, ys = zip(*points.values())
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    reach = float(f"{1.4 * max(abs(complex(*point) - middle) for point in points.values()):.2g}")
    disc, name = Disc((184, 218), 176, middle, reach), fresh_label("O", points)
    panel = max(208, HEAD + FOOT + 17 * len(points))

    @lru_cache(maxsize=2)
    def backdrop(places: tuple[complex, ...], method: str, rough: bool) -> list[Mark]:
        # As fine as the time allows: about a quarter of a second, or a few milliseconds during a drag.
        cost = (len(places) + 4) ** 3 * (1 if METHODS[method].stacked else 150)
        cells = min(int(math.sqrt((2.5e5 if rough else 1e8) / cost)), 170)
        regions = disc.map_marks(list(places), METHODS[method], cells) if cells >= 16 else []
        spots = dict(zip(sorted(points), map(disc.to_picture, places)))
        return [*regions, *disc.frame_marks(), *point_marks("point", spots, draggable=True), *fate_legend((40, 414))]

    def view(
        distance: float, direction: float, method: str, mapped: str, points: Mapping[str, Point], moving: bool
    ) -> Frame:
        outgroup = middle + cmath.rect(distance, math.radians(direction))
        d = Distances.from_points({**points, name: (outgroup.real, outgroup.imag)})
        reports = [check_outgroup(d, name, chosen) for chosen in ("nj", method)]
        mapped = "nj" if mapped == "nj" else method
        spot = disc.to_picture(outgroup)
        marks = [
            heading("title", Box(8, 4, 360, 20), f"Where {name} changes {METHODS[mapped].name}"),
            Line("ray", [disc.centre, spot], 1, True, colour="outgroup", opacity=0.6),
            *backdrop(tuple(complex(*points[label]) for label in sorted(points)), mapped, moving),
            diamond("outgroup", spot, 17, drag=name, tooltip="The outgroup"),
            Text("outgroup/name", spot, name, 15, "middle", True, colour="paper"),
        ]
        order = None
        for row, report in enumerate(reports):
            left, right = Box(384, 4 + row * (panel + 6), WIDTH - 390, panel).columns(2, gap=16)
            titles = f"{report.method} alone", f"With {name}: {_fate(report)}"
            layout = comparison_marks(f"row{row}", report, left, right, titles=titles, order=order)
            marks, order = marks + layout.marks, layout.order
        verdict = " ".join(report.verdict for report in reports)
        scene = Scene(WIDTH, 2 * panel + 14, marks, f"Points in the plane, and four trees. {verdict}")
        return Frame(scene, verdict, {"distances": d, "outgroup": name, "reports": reports})

    def on_drag(state: State, drag: Drag) -> State:
        offset = complex(disc.to_plane(*drag.to)) - middle
        if drag.name == name:
            return {"distance": abs(offset), "direction": math.degrees(cmath.phase(offset)) % 360}
        place = middle + offset * min(1, reach / (abs(offset) or 1))
        return {"points": {**state["points"], drag.name: (place.real, place.imag)}, "moving": not drag.done}

    state = {
        "distance": ladder("Distance", two_digit_numbers(reach / 20, reach * 1001), reach * 2.5),
        "direction": slider("Direction", 0, 360, 90, 1.0, ".0f"),
        "method": method_choice(
            [m for m in OTHERS if m != "bisecting" or len(points) < MOST_TAXA], label="Compare with"
        ),
        "mapped": choice("Map", {"NJ": "nj", "the other method": "other"}),
        "points": dict(points),
        "moving": False,
    }
    presets: dict[str, State] = {
        "Start": {},
        "Far north": {"distance": reach * 1000},
        "Far east": {"distance": reach * 1000, "direction": 0},
    }
    return Lab(view, state, presets=presets, on_drag=on_drag)


def _fate(report: Report) -> str:
    return (
        f"{counted(len(report.lost), 'split')} lost" if report.changed else "resolved" if report.gained else "unchanged"
    )
