"""The usual picture of the Fano plane."""

import math
from itertools import combinations

import numpy as np

from ..core.splits import braced
from .palette import series
from .scene import Dot, Line, Mark, Scene, Text


def fano_scene() -> Scene:
    """The Fano plane. Six of its seven lines are straight."""
    centre, reach = np.array([180, 205]), 170
    corners = {
        bit: reach * np.array([math.sin(k * 2 * math.pi / 3), -math.cos(k * 2 * math.pi / 3)])
        for k, bit in enumerate((1, 4, 2))
    }
    places = {str(p): centre + np.mean([corners[bit] for bit in corners if p & bit], axis=0) for p in range(1, 8)}
    marks: list[Mark] = []
    lines = [{str(a), str(b), str(a ^ b)} for a, b in combinations(range(1, 8), 2) if b < a ^ b]
    for k, line in enumerate(lines):
        colour = series(k)
        if line == {"3", "5", "6"}:
            marks.append(Dot("circle", (180, 205), reach / 2, None, 4, colour=colour))
        else:
            marks.append(Line(f"line/{k}", sorted(tuple(places[p]) for p in line), 4, colour=colour))
        marks.append(Text(f"name/{k}", (400, 60 + 34 * k), braced(line), 19, colour=colour, bold=True))
    for name, (x, y) in places.items():
        marks += [Dot(f"dot/{name}", (x, y), 14, "paper"), Text(f"text/{name}", (x, y), name, 17, "middle", bold=True)]
    return Scene(520, 320, marks, "The Fano plane: seven points and seven lines, each two lines sharing one point.")
