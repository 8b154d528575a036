"""The lab that tests one group against every challenger."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from ..core.distances import Distances
from ..core.errors import InputError, counted, listed, refuse_above
from ..core.inputs import as_distances
from ..core.labels import as_set, positions
from ..datasets import load
from ..draw.grids import cell_marks
from ..draw.scene import WIDTH, Box, Mark, Point, Scene, Text, heading
from ..draw.words import column_format, short_names
from .controls import choice
from .lab import Frame, Lab, State

#: Of a challenger's distances to two members, the one that their own distance has to beat.
RULES = {"strong": min, "weak": max}
COLUMNS = ["Challenger", "Margin", "Hardest pair", "Apart", "To each"]
TABLE_LEFT = 262
#: Where each column sits in its row. In a narrow window, the distances go on a second line, under their pair.
ONE_LINE = [(8, 0), (108, 0), (198, 0), (384, 0), (446, 0)]
TWO_LINES = [(8, 0), (108, 0), (198, 0), (198, 20), (260, 20)]


class Contest(NamedTuple):
    margin: float
    pair: tuple[str, str]


def closest_contest(d: Distances, group: Collection[str], challenger: str, rule: str) -> Contest:
    """The pair of members that does worst against this challenger."""
    contests = []
    for a, b in combinations(sorted(group), 2):
        to_beat = RULES[rule](d[a, challenger], d[b, challenger])
        margin = to_beat - d[a, b]
        contests.append(Contest(margin, (a, b)))
    return min(contests)  # The one with the smallest margin.


def challenge(d: Distances | None = None, group: Collection[str] | None = None) -> Lab:
    """Pick a `group` of the taxa of `d`, by default the rodents, and test it against each of the others.

    Returns a Lab with the settings group and rule, "strong" or "weak". It gives margins, by challenger.

    >>> round(hc.labs.challenge(group=["Squirrel", "Dormouse"]).margins["Rabbit"], 3)
    -0.003
    """
    d = load("rodents").without("Platypus") if d is None else as_distances(d)
    refuse_above(14, len(d), "taxa in this lab")
    if len(d) < 3:
        raise InputError("This lab needs at least three taxa.")
    start = set(d.labels[:2] if group is None else as_set(group, d.labels))
    positions(start, d.labels)
    short = short_names(d.labels, 88, 15)
    number = column_format(d.diameter)

    def view(rule: str, group: set[str], width: float) -> Frame:
        marks: list[Mark] = [heading("pick", Box(10, 6, 240, 20), "Press to pick a group")]
        for k, taxon in enumerate(d.labels):
            cell, colour = Box(8 + 116 * (k % 2), 36 + 46 * (k // 2), 114, 44), "gained" if taxon in group else "faint"
            marks += cell_marks(f"pick/{k}", cell, short[taxon], colour, press=taxon, tooltip=taxon)
        outsiders = [taxon for taxon in d.labels if taxon not in group] if len(group) > 1 else []
        contests = {taxon: closest_contest(d, group, taxon, rule) for taxon in outsiders}
        vetoes = [taxon for taxon, contest in contests.items() if contest.margin <= d.tolerance]

        places, row_height, right = (TWO_LINES, 52, TABLE_LEFT + 400) if width < WIDTH else (ONE_LINE, 29, WIDTH)
        marks += _row_marks("head", COLUMNS, places, 17, "soft")
        for row, (taxon, (margin, (a, b))) in enumerate(contests.items(), start=1):
            words = [short[taxon], number(margin) + " ✗" * (taxon in vetoes), f"{short[a]}, {short[b]}"]
            words += [number(d[a, b]), f"{number(d[taxon, a])}, {number(d[taxon, b])}"]
            colour = "lost" if taxon in vetoes else "ink"
            marks += _row_marks(f"row/{row}", words, places, 19 + row_height * row, colour)

        margins = {taxon: contest.margin for taxon, contest in contests.items()}
        if not margins:
            verdict = "Pick at least two taxa, and leave at least one out."
        elif vetoes:
            verdict = f"The group fails. It is vetoed by {listed(vetoes)}."
        else:
            verdict = f"The group beats {counted(len(margins), 'challenger')}, with no veto. "
            verdict += f"Its smallest margin is {number(min(margins.values()))}."
        height = max(44 + 46 * ((len(d) + 1) // 2), 11 + row_height * (len(d) - 1))
        scene = Scene(right, height, marks, f"Taxa to pick, and a table of contests. {verdict}", folds=(TABLE_LEFT,))
        return Frame(scene, verdict, {"margins": margins})

    def on_press(state: State, taxon: str) -> State:
        return {"group": set(state["group"]) ^ {taxon}}

    rules = {"be the closest of the three": "strong", "not be the farthest": "weak"}
    return Lab(view, {"rule": choice("A pair must", rules), "group": start}, on_press=on_press, takes_width=True)


def _row_marks(key: str, words: list[str], places: Sequence[Point], top: float, colour: str) -> list[Mark]:
    return [
        Text(f"{key}/{k}", (TABLE_LEFT + x, top + y), text, 15, bold=colour != "ink", colour=colour)
        for k, (text, (x, y)) in enumerate(zip(words, places))
    ]
