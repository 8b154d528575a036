"""Labs on the methods for which far enough is safe."""

from functools import cache

import numpy as np

from ..build import LINKAGES, steps
from ..check.outgroup import check_outgroup
from ..core.distances import Distances
from ..core.errors import InputError, listed, refuse_above
from ..core.inputs import as_distances, divide
from ..core.splits import Cluster
from ..datasets import load
from ..draw.palette import series
from ..draw.scene import WIDTH, Box, Dot, Line, Mark, Scene, Text
from ..draw.words import figure
from ..outgroups.flipping import Flips, flips
from ..outgroups.properties import PropertyTable
from ..outgroups.threshold import independence_threshold
from ..outgroups.views import counterexample_scene
from .controls import choice, method_choice, round_step, slider
from .lab import Frame, Lab
from .track import Track, flips_scene, value_at


def threshold(d: Distances | None = None, outgroup: str | None = None) -> Lab:
    """Slide the `outgroup` of `d` away, by adding to all its distances. By default it is the last taxon.

    Returns a Lab with the settings gap and method. It gives distances and report.

    >>> hc.labs.threshold().set(gap=15).report.changed
    False
    """
    given = load("approach") if d is None else as_distances(d)
    ingroup, outside = divide(given.labels, given.labels[-1] if outgroup is None else outgroup)
    refuse_above(16, len(given), "taxa in this lab")
    base = given.restrict(ingroup + outside)
    is_out = np.arange(len(base)) >= len(ingroup)
    across = is_out[:, None] != is_out
    limits = [independence_threshold(base, outside, method) for method in ("ward", "median", "bisecting")]
    high = float(f"{1.25 * max(limits) or 1:.2g}")

    def at(gap: float) -> Distances:
        return Distances(np.where(across, base.values - base.values[across].min() + gap, base.values), base.labels)

    @cache
    def flips_of(method: str) -> Flips:
        return flips(at(0), at(high), outside, method)

    def view(gap: float, method: str, width: float) -> Frame:
        report, limit = check_outgroup(at(gap), outside, method), independence_threshold(base, outside, method)
        track = Track(width, 48, 0, high)
        if limit == np.inf:
            flags, promise = [], "No distance is guaranteed to be enough."
        else:
            flags = track.flag("limit", limit, f"guaranteed beyond {figure(limit)}", "good")
            promise = "Beyond the green mark, that is guaranteed." if gap > limit else "So near, nothing is guaranteed."
        scene = flips_scene(track, gap, flips_of(method), report, flags, f"A slider over two trees. {report.verdict}")
        return Frame(scene, f"{report.verdict} {promise}", {"distances": report.distances, "report": report})

    start = 1.5 if d is None else float(base.values[across].min())
    state = {
        "gap": slider("O's nearest distance", 0, high, start, round_step(high, 200), ".3"),
        "method": method_choice([*LINKAGES, "bisecting", "nj"]),
    }
    return Lab(view, state, on_drag=lambda _, drag: {"gap": value_at(drag, 0, high)}, takes_width=True)


def lemma_six() -> Lab:
    """Sixteen points on a line, under bisecting k-means, as the last four move away.

    Returns a Lab with the setting shift. It gives distances.

    >>> hc.labs.lemma_six().set(shift=4).distances["12", "13"]
    5.0
    """
    names = [f"{number:02}" for number in range(1, 17)]
    blocks = [frozenset(names[start : start + 4]) for start in range(0, 16, 4)]

    def unit(width: float) -> float:
        """The pixels between two neighbours, which leaves room for the largest shift."""
        return (width - 56) / 23

    def view(shift: float, width: float) -> Frame:
        places = {name: k + shift * (k >= 12) for k, name in enumerate(names)}
        d = Distances.from_points(places)
        xs = {name: 28 + unit(width) * place for name, place in places.items()}
        depths: dict[Cluster, int] = {frozenset(names): 0}
        for one, other in (cut.halves for cut in steps(d, "bisecting")):
            depths[one] = depths[other] = depths[one | other] + 1
        marks: list[Mark] = []
        for cluster in (cluster for cluster, depth in depths.items() if depth <= 3 and len(cluster) > 1):
            low, high, y = (
                xs[min(cluster)] - 0.4 * unit(width),
                xs[max(cluster)] + 0.4 * unit(width),
                14 + 42 * depths[cluster],
            )
            colour = series(blocks.index(cluster)) if cluster in blocks else "faint"
            key, bar = f"{depths[cluster]}/{min(cluster)}", Box(low, y, high - low, 30)
            marks.append(Line(key, bar.corners, 2, fill=colour, fill_opacity=0.4, colour=colour))
            marks.append(Text(f"{key}/size", bar.centre, str(len(cluster)), anchor="middle"))
        for k, name in enumerate(names):
            drag = name if k >= 12 else ""
            at = xs[name], 205 + (16 * (-1) ** k if width < WIDTH else 0)  # In a narrow window they take turns.
            marks.append(Dot(name, at, 14, "paper", 3.5, colour=series(k // 4), drag=drag, tooltip=name))
            marks.append(Text(f"{name}/name", at, str(k + 1), 15, "middle"))
        broken = [f"{int(min(block))}–{int(max(block))}" for block in blocks if block not in depths]
        top = " | ".join(str(len(cluster)) for cluster, depth in depths.items() if depth == 1)
        fate = f"No longer clusters: {listed(broken)}." if broken else "All four blocks are clusters."
        verdict = f"The first cut is {top}. {fate}"
        return Frame(
            Scene(width, 240, marks, f"Points on a line, under bars for their clusters. {verdict}"),
            verdict,
            {"distances": d},
        )

    return Lab(
        view,
        {"shift": slider("Shift of 13–16", 0, 8, 0, 0.05)},
        presets={"No shift": {}, "The paper's cut": {"shift": 4}},
        on_drag=lambda _, drag: {"shift": (drag.to[0] - 28) / unit(drag.width) - names.index(drag.name)},
        takes_width=True,
    )


def counterexamples(table: PropertyTable) -> Lab:
    """Browse the failures in a property `table`.

    Returns a Lab with the setting case. It gives counterexample.

    >>> hc.labs.counterexamples(hc.outgroups.property_table(["nj"])).set(case="NJ: not local").counterexample.conclusive
    True
    """
    cases = {
        f"{method}: not {name}": finding.counterexample
        for method, row in table.rows.items()
        for name, finding in row.items()
        if finding.counterexample and finding.counterexample.conclusive
    }
    if not cases:
        raise InputError("This table has no counterexample to show.")

    def view(case: str) -> Frame:
        return Frame(counterexample_scene(cases[case]), cases[case].story, {"counterexample": cases[case]})

    return Lab(view, {"case": choice("Counterexample", cases.keys())})
