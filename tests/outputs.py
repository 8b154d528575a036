"""Read pictures and pages back, as a person would: from where the ink is, not from how it was made."""

import math
import re
from collections import defaultdict
from html.parser import HTMLParser
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np

import holoclust as hc
from holoclust.draw import Line, Text
from holoclust.draw.words import text_width


def spot(point):
    return round(point[0], 3), round(point[1], 3)


class DrawnTree:
    """The tree that the lines under one key make. A name belongs to the loose end nearest to it, or to its leader."""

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
        leads_to = {mark.points[1]: mark.points[0] for mark in marks if "leader" in mark.key}
        places = {name.text: leads_to.get(name.at, name.at) for name in names}
        self.tips = {label: min(loose, key=lambda point: math.dist(point, at)) for label, at in places.items()}
        assert len(set(self.tips.values())) == len(labels), "two names share a tip, or one is missing"

    def split_at(self, cut):
        reached, todo = set(), [min(cut)]
        while todo:
            reached.add(point := todo.pop())
            todo += [p for ends in self.lines if point in ends and ends != cut for p in ends if p not in reached]
        side = {label for label, tip in self.tips.items() if tip in reached}
        return hc.Split(side, set(self.tips) - side)

    def direction_of(self, label):
        tip = self.tips[label]
        ((x, y),) = next(ends for ends in self.lines if tip in ends) - {tip}
        return math.atan2(tip[1] - y, tip[0] - x) % math.tau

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


def text_box(mark):
    width = 0.9 * text_width(mark.text, mark.size)  # The estimate errs on the wide side.
    left = mark.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
    return left, mark.at[1] - 0.38 * mark.size, left + width, mark.at[1] + 0.38 * mark.size


def assert_legible(scene, may_overlap=()):
    ElementTree.fromstring(scene.svg())
    keys = [mark.key for mark in scene.marks]
    assert len(set(keys)) == len(keys) and "nan" not in scene.svg().replace("inant", "")
    boxes = {mark.key: text_box(mark) for mark in scene.marks if isinstance(mark, Text) and mark.text}
    for key, (left, top, right, bottom) in boxes.items():
        assert left >= 0 and top >= 0 and right <= scene.width and bottom <= scene.height, f"{key} is cut off"
    for (one, a), (other, b) in combinations(boxes.items(), 2):
        apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
        assert apart or one in may_overlap or other in may_overlap, f"{one} collides with {other}"


def cross(one, other):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return all(side(*line, ends[0]) * side(*line, ends[1]) < -1e-6 for line, ends in ((one, other), (other, one)))


def assert_names_at_their_tips(scene):
    """In each unrooted drawing, a name is nearest to its own tip or has a leader to it. Returns how many it saw."""
    drawings = defaultdict(lambda: defaultdict(dict))
    for mark in scene.marks:
        if found := re.fullmatch(r"(.*?)/(name|dot|leader)/(.*)", mark.key):
            drawings[found[1]][found[2]][found[3]] = mark
    seen = 0
    for parts in (parts for parts in drawings.values() if parts["dot"]):
        tips = {label: getattr(dot, "at", None) or np.mean(dot.points, axis=0) for label, dot in parts["dot"].items()}
        for label, name in parts["name"].items():
            if leader := parts["leader"].get(label):
                assert np.allclose(leader.points, [tips[label], name.at])
            else:
                left, top, right, bottom = text_box(name)
                gaps = {x: math.dist(tip, np.clip(tip, (left, top), (right, bottom))) for x, tip in tips.items()}
                assert gaps[label] < min(min(gaps.values()) + 0.6, 30), f"{label} stands at {min(gaps, key=gaps.get)}"
            seen += 1
        assert not any(cross(a.points, b.points) for a, b in combinations(parts["leader"].values(), 2))
    return seen
