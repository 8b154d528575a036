"""Pictures made of cells: a matrix, a scan of outgroups, a table of properties."""

from collections.abc import Sequence

from ..core.tolerance import Matrix
from .scene import WIDTH, Box, Line, Mark, Scene, Text, figure, fitted, text_width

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
        Text(f"{key}/text", box.centre, words, size, "middle", not quiet, colour="soft" if quiet else colour),
    ]


def matrix_marks(
    key: str, names: Sequence[str], values: Matrix, box: Box, highlight: dict[tuple[int, int], str] | None = None
) -> list[Mark]:
    """The upper triangle of a symmetric matrix, with some cells in colour."""
    n = len(names)
    width, height = min(box.width / n, 76), min(box.height / n, 34)
    size = min(16, height * 0.7, width * 0.33)
    marks: list[Mark] = []
    for k, name in enumerate(names):
        short = fitted(name, width - 4, size)
        if k:
            marks.append(
                Text(
                    f"{key}/column/{name}",
                    (box.left + width * (k + 0.5), box.top + height / 2),
                    short,
                    size,
                    "middle",
                    True,
                )
            )
        if k < n - 1:
            marks.append(
                Text(
                    f"{key}/row/{name}",
                    (box.left + width * (k + 1) - 6, box.top + height * (k + 1.5)),
                    short,
                    size,
                    "end",
                    True,
                )
            )
        for j in range(k + 1, n):
            cell = Box(box.left + width * j, box.top + height * (k + 1), width, height)
            colour = (highlight or {}).get((k, j), "faint")
            marks += cell_marks(f"{key}/{name}/{names[j]}", cell, figure(values[k, j]), colour, size=size)
    return marks


def grid_scene(
    rows: Sequence[str], columns: Sequence[Sequence[str]], cells: Sequence[Sequence[Cell]], about: str
) -> Scene:
    """`columns` holds the lines of each heading."""
    left = min(max(text_width(row, 16) for row in rows), 220) + 22
    width, height = min((WIDTH - left - 8) / len(columns), 140), 30 if len(rows) <= 14 else 22
    top = 10 + 18 * max(map(len, columns))
    marks: list[Mark] = []
    for j, lines in enumerate(columns):
        for k, line in enumerate(reversed(lines)):
            at = (left + width * (j + 0.5), top - 12 - 18 * k)
            marks.append(Text(f"column/{j}/{k}", at, fitted(line, width, 15), 15, "middle"))
    for i, row in enumerate(rows):
        marks.append(Text(f"row/{i}", (left - 8, top + height * (i + 0.5)), fitted(row, 220, 16), 16, "end"))
        for j, (text, colour) in enumerate(cells[i]):
            marks += cell_marks(
                f"{i}/{j}", Box(left + width * j, top + height * i, width, height), text, colour, size=15
            )
    return Scene(left + width * len(columns) + 8, top + height * len(rows) + 8, marks, about)
