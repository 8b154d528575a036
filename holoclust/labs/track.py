"""A slider inside the picture, which can show where along it the tree flips."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..check.report import Report
from ..core.rooting import collapsed
from ..draw.palette import series
from ..draw.scene import Box, Dot, Line, Mark, Text, figure, text_width
from ..draw.trees import hinge_of, hung, tree_layout
from ..outgroups.flipping import Flips
from .lab import Drag

KNOB = "knob"


@dataclass(frozen=True)
class Track:
    left: float
    right: float
    y: float
    low: float
    high: float

    def x(self, value: float) -> float:
        return self.left + (self.right - self.left) * min(max((value - self.low) / (self.high - self.low), 0), 1)

    def value(self, drag: Drag) -> float:
        return self.low + (self.high - self.low) * min(max((drag.to[0] - self.left) / (self.right - self.left), 0), 1)

    def band(self, key: str, start: float, end: float, colour: str) -> Line:
        box = Box(self.x(start), self.y - 7, self.x(end) - self.x(start), 14)
        return Line(f"track/{key}", box.corners, 0, fill=colour, fill_opacity=0.55, colour=None)

    def flag(self, key: str, value: float, words: str, colour: str) -> list[Mark]:
        """A labelled place, written above the track."""
        x, half = self.x(value), text_width(words, 15) / 2
        at = (min(max(x, self.left + half), self.right - half), self.y - 28)
        return [
            Line(f"track/{key}", [(x, self.y - 18), (x, self.y + 8)], 2.5, colour=colour),
            Text(f"track/{key}/text", at, words, 15, "middle", colour=colour),
        ]

    def ticks(self, values: list[float]) -> list[Mark]:
        """Numbers under the track, as many as fit."""
        marks, free = list[Mark](), -1e9
        for k, value in enumerate(values):
            x, half = self.x(value), text_width(figure(value), 14) / 2
            marks.append(Line(f"track/tick/{k}", [(x, self.y - 8), (x, self.y + 12)], 1.5))
            if x - half > free:
                marks.append(Text(f"track/tick/{k}/text", (x, self.y + 22), figure(value), 14, "middle"))
                free = x + half + 6
        return marks

    def knob(self, value: float) -> Dot:
        return Dot(
            "track/knob", (self.x(value), self.y), 10, "outgroup", 2, colour="paper", drag=KNOB, tooltip="Slider"
        )

    def flip_marks(self, flips: Flips, report: Report, height: float, order: Mapping[str, int]) -> list[Mark]:
        """A band for each stretch, grey where the tree is the ingroup's own, and under it that stretch's tree."""
        own, hinge = report.experiment.splits_before, hinge_of(report.before)
        span, marks = self.high - self.low, list[Mark]()
        shapes = list(dict.fromkeys(stretch.splits for stretch in flips.stretches if stretch.splits != own))
        panels = Box(self.left, self.y + 48, self.right - self.left, height).columns(len(flips.stretches), gap=10)
        for k, (stretch, panel) in enumerate(zip(flips.stretches, panels)):
            start, end = self.low + span * stretch.start, self.low + span * stretch.end
            colour = "faint" if stretch.splits == own else series(1 + shapes.index(stretch.splits))
            marks.append(self.band(f"stretch/{k}", start, end, colour))
            if height and not report.lookalikes and panel.width >= 80:
                panel = Box(panel.centre[0] - min(panel.width, 190) / 2, panel.top, min(panel.width, 190), height)
                funnel = [(self.x(start), self.y + 7), (self.x(end), self.y + 7), *panel.corners[1:], panel.corners[0]]
                marks.append(Line(f"track/funnel/{k}", funnel, 0, fill=colour, fill_opacity=0.2, colour=None))
                tree = hung(collapsed(stretch.tree), hinge)
                marks += tree_layout(f"stretch/{k}", tree, panel.inset(4, 2, 6, 2), order=order).marks
        return marks + self.ticks([self.low, *(self.low + span * flip.at for flip in flips), self.high])
