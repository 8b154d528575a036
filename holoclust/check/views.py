"""More pictures of a check: the outgroup's tilt, and the figure for a paper."""

from collections.abc import Collection, Mapping
from typing import Any

from ..core.rooting import root_above
from ..draw.scene import WIDTH, Box, Line, Mark, Scene, Text, bar
from ..draw.toytrees import Figure, draw_with_toytree
from ..draw.words import figure, fitted, short_names
from .comparison import Comparison
from .rooted_panels import rooted_to_match
from .sides import sides_of, titles_of

MOST_BARS = 20


def tilt_scene(tilt: Mapping[str, float], moved: Collection[str], outgroup: str) -> Scene:
    """One bar for each taxon. Of many taxa, those that moved and those with the most tilt."""
    telling = sorted(tilt, key=lambda label: (label not in list(moved)[:8], -abs(tilt[label])))[:MOST_BARS]
    labels = sorted(telling, key=tilt.__getitem__)
    short = short_names(labels, 220, 15)
    middle, reach = 530, 210
    scale = reach / (max(map(abs, tilt.values())) or 1)

    title = f"The tilt of {outgroup}" + (f", for {len(labels)} of {len(tilt)} taxa" if len(tilt) > len(labels) else "")
    marks: list[Mark] = [
        Text("title", (10, 16), fitted(title, WIDTH - 40), bold=True),
        Text("nearer", (middle - 10, 42), "← nearer than the tree predicts", 15, "end", colour="soft"),
        Text("farther", (middle + 10, 42), "farther →", 15, colour="soft"),
    ]
    for row, label in enumerate(labels):
        y, end = 66 + 21 * row, middle + scale * tilt[label]
        colour, leftwards = "moved" if label in moved else "ink", tilt[label] < 0
        extent = Box(min(middle, end), y - 7, abs(end - middle), 14)
        number_at = (end - 6, y) if leftwards else (end + 6, y)
        marks += [
            Text(f"name/{label}", (235, y), short[label], 15, "end", label in moved, colour=colour, tooltip=label),
            bar(f"bar/{label}", extent, "moved" if label in moved else "soft", 1),
            Text(f"value/{label}", number_at, figure(tilt[label]), 14, "end" if leftwards else "start", colour="soft"),
        ]
    bottom = 58 + 21 * len(labels)
    marks.append(Line("zero", [(middle, 54), (middle, bottom)], 1))
    return Scene(WIDTH, bottom + 8, marks, f"{title}, as bars. It leans most towards {labels[0]}.")


def paper_figure(report: Comparison, **style: Any) -> Figure:
    """Both trees unfolded, rooted on the outgroup, with their support and with the lost and new edges in colour."""
    before, after = sides_of(report, captions=False)
    outgroup = next(label for label in after.tree.labels if label in report.outgroup)
    rooted_after = root_above(after.tree, after.tree.labels.index(outgroup), share=0.9)
    rooted_before = rooted_to_match(before.tree, rooted_after.restrict(before.tree.taxa))
    first, second = titles_of(report)
    trees = {first: (rooted_before, before.look), second: (rooted_after, after.look)}
    return draw_with_toytree(trees, f"Two trees. {first}. {second}.", **style)
