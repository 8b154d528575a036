"""Read pictures and pages back, as a person would: from where the ink is, not from how it was made."""

import math
from html.parser import HTMLParser
from itertools import pairwise

import holoclust as hc
from holoclust.draw import Line, Text


def spot(point):
    return round(point[0], 3), round(point[1], 3)


class DrawnTree:
    """The tree that the lines under one key make. Each name belongs to the nearest loose end."""

    def __init__(self, scene, key, labels):
        marks = [mark for mark in scene.marks if mark.key.startswith(key)]
        self.lines = {}  # By their two ends.
        for line in marks:
            if isinstance(line, Line) and not line.fill and "leader" not in line.key:
                for ends in pairwise(map(spot, line.points)):
                    if ends[0] != ends[1]:
                        self.lines[frozenset(ends)] = line
        points = [point for ends in self.lines for point in ends]
        loose = [point for point in points if points.count(point) == 1]
        names = [mark for mark in marks if isinstance(mark, Text) and mark.text in labels]
        self.tips = {name.text: min(loose, key=lambda point: math.dist(point, name.at)) for name in names}
        assert len(set(self.tips.values())) == len(labels), "two names share a tip, or one is missing"

    def split_at(self, cut):
        reached, todo = set(), [min(cut)]
        while todo:
            reached.add(point := todo.pop())
            todo += [p for ends in self.lines if point in ends and ends != cut for p in ends if p not in reached]
        side = {label for label, tip in self.tips.items() if tip in reached}
        return hc.Split(side, set(self.tips) - side)

    def splits(self, colour=None):
        """The inner splits, or only those drawn in one colour."""
        found = {self.split_at(ends) for ends, line in self.lines.items() if colour in (None, line.colour)}
        return {split for split in found if split.is_inner}


def units_per_pixel(scene):
    """From the scale bar and the number beside it."""
    bar = next(mark for mark in scene.marks if mark.key.endswith("scale"))
    words = min((m for m in scene.marks if isinstance(m, Text)), key=lambda m: math.dist(m.at, bar.points[-1]))
    return float(words.text.split()[0]) / math.dist(bar.points[0], bar.points[-1])


class _Tables(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tables, self.in_cell = [], False

    def handle_starttag(self, tag, attributes):
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self.tables[-1][-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, text):
        if self.in_cell:
            self.tables[-1][-1][-1] += text


def tables_in(page):
    """Each table as a list of rows of words, the header first."""
    parser = _Tables()
    parser.feed(page)
    return parser.tables
