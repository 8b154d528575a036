"""Pictures made of cells: a matrix, a scan of outgroups, a table of properties."""

from collections.abc import Sequence
from itertools import combinations

from ..core.tolerance import Matrix
from .scene import WIDTH, Box, Line, Mark, Scene, Text
from .words import fitted, in_full, short_names, text_width

Cell = tuple[str, str]  # Its text and its colour.


def cell_marks(
    key: str, box: Box, text: str, colour: str, *, size: float = 16, press: str = "", tooltip: str = ""
) -> list[Mark]:
    """A tinted rectangle with a word in it. "faint" makes a quiet cell."""
    inner, quiet = box.inset(1.5, 1.5, 1.5, 1.5), colour == "faint"
    shape = Line(key, inner.corners, 1, fill=colour, fill_opacity=0.2, colour=colour if press else None)
    shape.press, shape.tooltip = press, tooltip
    words = fitted(text, inner.width - 2, size)
    return [
        shape,
        Text(f"{key}/text", box.centre, words, size, "middle", not quiet, colour="ink" if quiet else colour),
    ]


def matrix_marks(
    key: str, names: Sequence[str], values: Matrix, box: Box, highlight: dict[tuple[int, int], str] | None = None
) -> list[Mark]:
    """The upper triangle of a symmetric matrix, with some cells in colour. Names may be cut, but numbers never."""
    n = len(names)
    pairs = list(combinations(range(n), 2))
    numbers = {pair: in_full(values[pair]) for pair in pairs}
    left = min(max(text_width(name, 16) for name in names) + 10, box.width / 4)
    width, height = min((box.width - left) / max(n - 1, 1), 84), min(box.height / n, 34)
    widest = max((text_width(number, 1) for number in numbers.values()), default=1)
    size = min(16, height * 0.7, (width - 6) / widest)
    over, beside = short_names(names, width - 4, min(size, 14)), short_names(names, left - 8, size)

    def cell(i: int, j: int) -> Box:
        return Box(box.left + left + width * (j - 1), box.top + height * (i + 1), width, height)

    marks: list[Mark] = []
    for k, name in list(enumerate(names))[1:]:
        shown_size = size if text_width(name, size) <= width - 4 else min(size, 14)
        marks.append(Text(f"{key}/column/{name}", cell(-1, k).centre, over[name], shown_size, "middle", True))
    for k, name in enumerate(names[:-1]):
        at = cell(k, k + 1).left - 6, cell(k, k + 1).centre[1]
        marks.append(Text(f"{key}/row/{name}", at, beside[name], size, "end", True))
    for i, j in pairs:
        colour = (highlight or {}).get((i, j), "faint")
        marks += cell_marks(f"{key}/{names[i]}/{names[j]}", cell(i, j), numbers[i, j], colour, size=size)
    return marks


def grid_scene(
    rows: Sequence[str],
    columns: Sequence[Sequence[str]],
    cells: Sequence[Sequence[Cell]],
    about: str,
    key: Sequence[str] = (),
) -> Scene:
    """`columns` holds the lines of each heading, and `key` some lines to go underneath."""
    left = min(max(text_width(row, 16) for row in rows), 220) + 22
    width, height = min((WIDTH - left - 8) / len(columns), 140), 30 if len(rows) <= 14 else 22
    top = 10 + 18 * max(map(len, columns))
    short = short_names(rows, 220, 16)
    marks: list[Mark] = []
    for j, lines in enumerate(columns):
        for k, line in enumerate(reversed(lines)):
            at = (left + width * (j + 0.5), top - 12 - 18 * k)
            marks.append(Text(f"column/{j}/{k}", at, fitted(line, width, 15), 15, "middle"))
    for i, row in enumerate(rows):
        marks.append(Text(f"row/{i}", (left - 8, top + height * (i + 0.5)), short[row], 16, "end"))
        for j, (text, colour) in enumerate(cells[i]):
            marks += cell_marks(
                f"{i}/{j}", Box(left + width * j, top + height * i, width, height), text, colour, size=15
            )
    bottom = top + height * len(rows)
    marks += [
        Text(f"key/{k}", (8, bottom + 18 + 20 * k), fitted(line, WIDTH - 16, 14), 14) for k, line in enumerate(key)
    ]
    return Scene(WIDTH if key else left + width * len(columns) + 8, bottom + 12 + 20 * len(key), marks, about)


def letter_marks(key: str, letters: str, box: Box, colours: Sequence[str]) -> list[Mark]:
    """A sequence as a row of cells, with a colour for each."""
    marks: list[Mark] = []
    for site, (letter, cell, colour) in enumerate(zip(letters, box.columns(len(letters), gap=0), colours)):
        marks += cell_marks(f"{key}/{site}", cell, letter, colour, size=15)
    return marks
