"""Where the names go, in every unrooted tree and network. Places are complex numbers.

If there is room, each name stands beside its own tip, and nearer to it than to any other. If not, all the
names go round the outside, each on a leader to its tip.
"""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from .scene import Box
from .words import text_width

Segment = tuple[complex, complex]
#: How far to turn from the best direction, in the order tried.
TURNS = [math.radians(degrees) for step in range(0, 181, 20) for degrees in dict.fromkeys((step, -step))]
SIDEWAYS = [math.radians(degrees) for degrees in (0, 180, 25, -25, 155, -155, 50, -50, 130, -130)]


class Spot(NamedTuple):
    """Where a text goes, and which of its ends is there."""

    at: complex
    anchor: Literal["start", "middle", "end"]

    def box(self, text: str, size: float) -> Box:
        width = text_width(text, size)
        left = self.at.real - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return Box(left, self.at.imag - 0.45 * size, width, 0.9 * size)


class Page:
    """What has been drawn so far, so that a text can find a free place."""

    def __init__(self, box: Box, segments: Iterable[Segment], tips: Iterable[complex]) -> None:
        self.box, self.segments, self.tips = box, list(segments), list(tips)
        self.texts: list[Box] = []

    def beside(self, point: complex, direction: float, text: str, size: float, *, is_tip: bool) -> Spot | None:
        """Claim the free place beside a point that is nearest to the wanted direction."""
        for gap in (9, 15) if is_tip else (6, 11):
            for turn in TURNS if is_tip else SIDEWAYS:
                spot = _spot(point, cmath.rect(1, direction + turn), gap, size)
                area = spot.box(text, size)
                if self._is_free(area) and (not is_tip or self._is_nearest(point, spot, area)):
                    self.texts.append(area)
                    return spot
        return None

    def _is_free(self, area: Box) -> bool:
        box = self.box
        if area.left < box.left or area.right > box.right or area.top < box.top or area.bottom > box.bottom:
            return False
        padded = area.inset(-2, -2, -2, -2)
        return not (
            any(_overlap(padded, other) for other in self.texts)
            or any(_distance(area, tip) < 5 for tip in self.tips)
            or any(_crosses(padded, *segment) for segment in self.segments)
        )

    def _is_nearest(self, own: complex, spot: Spot, area: Box) -> bool:
        """Clearly nearer to its own tip than to any other, by the text's edge and by its anchor."""
        by_edge, by_anchor = _distance(area, own) + 2, abs(spot.at - own) + 2
        others = (tip for tip in self.tips if abs(tip - own) > 0.5)
        return all(_distance(area, tip) > by_edge and abs(spot.at - tip) > by_anchor for tip in others)


def _spot(point: complex, way: complex, gap: float, size: float) -> Spot:
    if abs(way.real) < 0.3:
        return Spot(point + 1j * math.copysign(gap + 0.4 * size, way.imag), "middle")
    return Spot(point + way * gap + 0.4j * size * way.imag, "start" if way.real > 0 else "end")


def _overlap(one: Box, other: Box) -> bool:
    return one.left < other.right and other.left < one.right and one.top < other.bottom and other.top < one.bottom


def _distance(area: Box, point: complex) -> float:
    left, top, width, height = area
    x, y = point.real, point.imag
    return math.hypot(max(left - x, 0, x - left - width), max(top - y, 0, y - top - height))


def _crosses(area: Box, start: complex, end: complex) -> bool:
    """Clip the segment to the box, across and then down, and see whether any of it is left."""
    first, last = 0.0, 1.0
    run = end - start
    for origin, step, low, size in ((start.real, run.real, area[0], area[2]), (start.imag, run.imag, area[1], area[3])):
        if step:
            enters, leaves = sorted([(low - origin) / step, (low + size - origin) / step])
            first, last = max(first, enters), min(last, leaves)
        if first > last or (not step and not low <= origin <= low + size):
            return False
    return True


def round_the_outside(tips: Mapping[str, complex], ring: Box) -> dict[str, Spot]:
    """A place for each name on the ellipse in `ring`. The `tips` come in their order round the drawing."""
    n = len(tips)
    slots = _slots(n, ring)
    points = np.array(list(tips.values()))
    ends = np.array([slot.at for slot in slots])
    # Of all the ways to seat the tips in their own order, take the one with the shortest leaders.
    shift = min(range(n), key=lambda shift: np.abs(np.roll(ends, -shift) - points).sum())
    seats = [(k + shift) % n for k in range(n)]
    _uncross(points.tolist(), ends.tolist(), seats)
    return {label: slots[seat] for label, seat in zip(tips, seats)}


def _slots(n: int, ring: Box) -> list[Spot]:
    """Evenly spaced rows, down the right of the ellipse and then up its left."""
    x, y = ring.centre
    slots = []
    for count, side in (((n + 1) // 2, 1), (n // 2, -1)):
        for row in range(count):
            height = 2 * (row + 0.5) / count - 1
            reach = math.sqrt(1 - (0.97 * height) ** 2)
            at = complex(x + side * reach * ring.width / 2, y + side * height * ring.height / 2)
            slots.append(Spot(at, "start" if side > 0 else "end"))
    return slots


def _uncross(tips: Sequence[complex], ends: Sequence[complex], seats: list[int]) -> None:
    """Swap the seats of any two leaders that cross. Each swap shortens them, so this comes to an end."""
    swapped = True
    while swapped:
        swapped = False
        for i, j in combinations(range(len(tips)), 2):
            if segments_cross((tips[i], ends[seats[i]]), (tips[j], ends[seats[j]])):
                seats[i], seats[j] = seats[j], seats[i]
                swapped = True


def segments_cross(one: Segment, other: Segment) -> bool:
    def parts(line: Segment, ends: Segment) -> bool:
        along = (line[1] - line[0]).conjugate()
        return (along * (ends[0] - line[0])).imag * (along * (ends[1] - line[0])).imag < -1e-6

    return parts(one, other) and parts(other, one)
