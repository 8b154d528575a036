"""Short ways to read the numbers that the lessons quote."""

import holoclust as hc
from holoclust import holistic

load = hc.datasets.load


def sides(thing):
    """Both sides of each inner split of a tree, or of some splits."""
    splits = hc.topology(thing) if isinstance(thing, hc.Tree) else thing
    return {side for split in splits if split.is_inner for side in split.sides}


def group(*names):
    return frozenset(names)


def row_sums(d):
    return dict(zip(d.labels, d.values.sum(axis=1)))


def q_working(join, i, j):
    """The numbers in "3 × 7 − 39 − 42 = −60"."""
    r = join.distances.sum(axis=1)
    return len(r) - 2, join.distances[i, j], r[i], r[j], join.criterion[i, j]


def sums_of(d, quartet="ABCD"):
    return list(holistic.quartet_sums(d, quartet).values())


def support_alone(report, *side):
    (split,) = (split for split in hc.topology(report.before) if set(side) in split.sides)
    return report.support(split)[0] / 100


SOLID_CHERRIES = {group("Mouse", "Vole"), group("Pika", "Rabbit"), group("CaneRat", "GuineaPig")}


def smaller_sides(splits):
    return {split.sides[0] for split in splits}
