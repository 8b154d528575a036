"""Delimited text as rows of words. Of a long row only the start is cut into cells, until its numbers are wanted."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..core.errors import InputError, refuse_above
from ..core.tolerance import Matrix
from .cells import MOST_TAXA, is_number, is_value, lines_of, numbers, numbers_in

# A spreadsheet would run such a label as a formula; an apostrophe in front makes it text.
FORMULA = re.compile(r"'*[=+\-@]")
#: Titles and the header must lie within this many rows, which are cut up in full.
MOST_TITLE_ROWS = 30


class Row(NamedTuple):
    line: int
    cells: list[str]
    #: The rest of a long line, uncut, and what separates its cells: None stands for spaces.
    rest: str = ""
    separator: str | None = None

    @property
    def name(self) -> str:
        return restored(self.cells[0])

    @property
    def width(self) -> int:
        if not self.rest:
            return len(self.cells)
        return len(self.cells) + (self.rest.count(self.separator) + 1 if self.separator else len(self.rest.split()))

    @property
    def holds_numbers(self) -> bool:
        """Whether the cells after the first are numbers, with perhaps some missing."""
        later = self.cells[1:]
        return all(map(is_value, later)) and (bool(self.rest) or any(map(is_number, later)))

    def all_cells(self) -> list[str]:
        return self.cells + [cell.strip() for cell in self.rest.split(self.separator)] if self.rest else self.cells

    def numbers(self, start: int) -> Matrix:
        """The cells from `start` on, with NaN for a missing one."""
        place = f"Line {self.line}"
        values = numbers(self.cells[start:], place)
        if not self.rest:
            return values
        filled = self.rest.lstrip(self.separator)  # An upper triangle begins with many empty cells.
        empty = np.full(len(self.rest) - len(filled) if self.separator else 0, np.nan)
        return np.concatenate([values, empty, numbers_in(filled, place, self.separator)])


def defused(label: str) -> str:
    return "'" + label if FORMULA.match(label) else label


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def tidied(rows: Iterable[Row]) -> list[Row]:
    """Without empty rows, empty cells at the ends of rows, or empty columns on the left."""
    kept = []
    for row in rows:
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1] and not row.rest:
            cells.pop()
        if cells:
            refuse_above(MOST_TAXA + 2, len(cells) - cells.count(""), "columns")
            kept.append(row._replace(cells=cells))
    indents = [next((k for k, cell in enumerate(row.cells) if cell), len(row.cells) - 1) for row in kept]
    # A title, which is one cell, may stand to the left of the table.
    shared = min((indent for indent, row in zip(indents, kept) if len(row.cells) > indent + 1), default=0)
    if not shared:
        return kept
    return [row._replace(cells=row.cells[min(shared, indent) :]) for indent, row in zip(indents, kept)]


def text_rows(text: str) -> list[Row]:
    try:
        return tidied(_rows(text, _separator(text)))
    except csv.Error as error:
        raise InputError(f"This is not a readable table ({error}). Check for a quotation mark left open.") from None


def _rows(text: str, separator: str) -> Iterator[Row]:
    line_number, rest = 0, ""

    def starts_of_lines() -> Iterator[str]:
        nonlocal line_number, rest
        filled = 0
        for line_number, line in lines_of(text):  # noqa: B007 (the rows below report it)
            line = line.strip() if separator == " " else line
            filled += bool(line.strip(separator))
            cut = line.find(separator, max(line.rfind('"'), 80)) if filled > MOST_TITLE_ROWS else -1
            if cut < 0 or len(line) < 400 or line.count('"', 0, cut) % 2:
                cut = len(line)
            rest = line[cut + 1 :].rstrip(separator + " ")
            yield line[:cut].rstrip(" ") + "\n"

    for cells in csv.reader(starts_of_lines(), delimiter=separator, skipinitialspace=True):
        yield Row(line_number, cells, rest, None if separator == " " else separator)


def _separator(text: str) -> str:
    """The one that sets the most numbers free, in the first and last lines. Spaces count only if no other does."""
    first = islice((line for _, line in lines_of(text) if line.strip()), 2 * MOST_TITLE_ROWS)
    sample = [line[:2000] for line in [*first, *text[-2000:].split("\n")[1:]]]

    def numbers_freed(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in sample)
        return sum(is_number(cell.strip()) for row in rows if len(row) > 1 for cell in row)

    scores = {separator: numbers_freed(separator) for separator in "\t;,|"}
    best = max(scores, key=scores.__getitem__)
    if best == "," and scores[","] < sum(is_number(word) for line in sample for word in line.split()) / 2:
        return " "  # The commas are decimal ones, or lie inside names.
    return best if scores[best] else " "
