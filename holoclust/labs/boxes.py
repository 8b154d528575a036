"""Labs on four taxa: from a box to its distances, and from any six distances back to a box."""

from itertools import combinations

from ..core.distances import Distances
from ..core.geometry import is_metric
from ..core.splits import Split
from ..core.systems import SplitSystem
from ..draw.figures import Look
from ..draw.networks import network_figure
from ..draw.palette import series
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, bar, heading, lines_of
from ..draw.styles import Style
from ..draw.words import figure
from ..holistic.buneman import buneman_splits
from ..holistic.decomposition import split_decomposition, split_distances
from ..holistic.quartets import quartet_sums
from .controls import slider
from .lab import Frame, Lab, State

COLOURS = {Split("AB", "CD"): series(0), Split("AD", "BC"): series(1), Split("AC", "BD"): series(2)}
LEFT, RIGHT = Box(10, 6, 400, 290), Box(440, 6, 390, 290)


def _box_marks(system: SplitSystem, box: Box) -> list[Mark]:
    styles = {split: Style(colour, 5) for split, colour in COLOURS.items()}
    look = Look(styles, captions={split: figure(length) for split, length in system.items()})
    # Seat the taxa so that no side of the box has to part two from the two between them.
    order = next(seats for seats in ("ABCD", "ABDC", "ACBD") if set(seats[::2]) not in system)
    drawn = network_figure("box", system, box.inset(top=26), look, order=tuple(order))
    return [heading("box", box, "The box"), *drawn.marks]


def _sum_marks(d: Distances, box: Box, step: float) -> list[Mark]:
    marks: list[Mark] = [heading("sums", box, "The three sums")]
    for k, (split, total) in enumerate(quartet_sums(d, "ABCD").items()):
        (a, b), (x, y) = (sorted(side) for side in split.sides)
        top = 46 + step * k
        words = f"{split}:  {figure(d[a, b])} + {figure(d[x, y])} = {figure(total)}"
        marks.append(Text(f"sum/{k}", (box.left, top), words))
        marks.append(bar(f"bar/{k}", Box(box.left, top + 14, total * box.width / 20, 20), COLOURS[split]))
    return marks


def quartet_box() -> Lab:
    """Stretch the box that any four taxa make.

    Returns a Lab with the settings width and height. It gives distances.

    >>> hc.labs.quartet_box().set(width=2, height=1).distances["A", "C"]
    5.0
    """

    def view(width: float, height: float) -> Frame:
        sides = {split: length for split, length in zip(COLOURS, (width, height)) if length > 0}
        system = SplitSystem("ABCD", {**{(label,): 1 for label in "ABCD"}, **sides})
        d = Distances(split_distances(system))
        winners = buneman_splits(d).inner()
        verdict = "".join(f"{split} has the smallest sum." for split in winners) or "No sum is strictly the smallest."
        is_tree = len(sides) < 2
        verdict += " The two largest sums are equal: a tree fits exactly." if is_tree else " No tree fits exactly."
        marks = _box_marks(system, LEFT) + _sum_marks(d, RIGHT, 80)
        scene = Scene(WIDTH, 302, marks, f"A box with four legs, and three bars. {verdict}", folds=(425,))
        return Frame(scene, verdict, {"distances": d})

    state = {"width": slider("A B | C D", 0, 4, 3, 0.1, ".1f"), "height": slider("A D | B C", 0, 4, 2, 0.1, ".1f")}
    presets: dict[str, State] = {"A box": {}, "A tree": {"height": 0}, "A square": {"width": 3, "height": 3}}
    return Lab(view, state, presets=presets)


def six_distances() -> Lab:
    """Set the six distances among four taxa, and see the arithmetic that turns them into a box.

    Returns a Lab with the settings AB, AC, AD, BC, BD and CD. It gives distances and splits.

    >>> hc.labs.six_distances().splits.inner()
    {A B | C D: 3; A D | B C: 2}
    """

    def view(**six: int) -> Frame:
        d = Distances(list(six.values()))
        sums, splits = quartet_sums(d, "ABCD"), split_decomposition(d)
        largest = max(sums.values())
        lines = [f"{s}:  ({figure(largest)} − {figure(x)}) / 2 = {figure((largest - x) / 2)}" for s, x in sums.items()]
        marks = _sum_marks(d, LEFT, 52)
        marks.append(heading("sides", Box(LEFT.left, 196, LEFT.width, 20), "The sides: (largest sum − own sum) / 2"))
        marks += lines_of("side", (LEFT.left, 234), lines, 17)
        if metric := is_metric(d):
            marks += _box_marks(splits, RIGHT)
            sides = [figure(length) for length in sorted(splits.inner().values(), reverse=True)]
            shapes = [
                "All three sums are equal: a star.",
                "The box is flat: a tree.",
                f"The box is {' by '.join(sides)}.",
            ]
            words = shapes[len(sides)]
        else:
            marks.append(Text("none", RIGHT.centre, "No drawing has these distances.", anchor="middle", colour="lost"))
            words = f"A detour would be shorter than the direct way: {metric.reason}."
        scene = Scene(WIDTH, 302, marks, f"Three sums, and a box. {words}", folds=(425,))
        return Frame(scene, words, {"distances": d, "splits": splits})

    pairs = map("".join, combinations("ABCD", 2))
    state = {pair: slider(" to ".join(pair), 2, 10, value) for pair, value in zip(pairs, (4, 7, 5, 5, 7, 4))}
    return Lab(view, state, presets={"Start again": {}})
