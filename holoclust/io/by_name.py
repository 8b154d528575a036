"""A matrix whose rows and columns both carry names, so that each cell is found by its two names."""

import re

import numpy as np

from ..core.errors import InputError
from ..core.labels import checked_labels
from ..core.tolerance import Matrix
from .by_position import disagreement, is_bare_square, is_numbering
from .cells import is_missing, is_number, limit_taxa
from .matrices import Square
from .rows import MOST_TITLE_ROWS, Row, restored


def header_place(rows: list[Row]) -> int | None:
    """The row whose cells best match the first cells of the rows under it."""
    first_cells = [_plain(row.name) for row in rows]
    best, most = None, 0
    for place, row in enumerate(rows[:MOST_TITLE_ROWS]):
        later = set(first_cells[place + 1 :]) - {""}
        cells = row.cells[1:]
        if all(is_number(cell) or is_missing(cell) for cell in cells[:50]):
            # Distances can look like numbered names by chance, so a row of numbers must match in full.
            is_header = len(set(cells)) == len(cells) and all(_plain(cell) in later for cell in cells)
            # The first row of any symmetric square matches its first column.
            is_first_row = is_bare_square(rows[place:]) and (bool(row.name) or not is_numbering(cells))
            if not is_header or is_first_row:
                continue
        shared = len(later.intersection(map(_plain, cells)))
        if shared > most:
            best, most = place, shared
    return best


def _plain(name: str) -> str:
    """What is left of a name when case is ignored, and when R has made a column name of it."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]", ".", restored(name).casefold()))


def by_name(titles: list[Row], header: Row, body: list[Row]) -> Square:
    columns = _column_names(header, body)
    known = set(columns)
    body = [row for row in body if len(row.cells) > 1 or row.name in known]  # Any other lone cell is a note.
    if nameless := [row.line for row in body if not row.name]:
        raise InputError(f"Line {nameless[0]} has no name in its first cell. Name the taxon, or remove the row.")
    names = [row.name for row in body]
    labels = _all_names(header, columns, names)

    values = _cells(labels, columns, body)
    if set(names) != known and _has_both_triangles(values):
        raise disagreement(header, columns, names)  # Not a trimmed triangle after all: a row or column is missing.
    corner = header.cells[: len(header.cells) - len(columns)]
    return Square(labels, values, {row.line: " ".join(row.cells) for row in [*titles, Row(header.line, corner)]})


def _column_names(header: Row, body: list[Row]) -> list[str]:
    """The header without its corner, and spelled as the rows are."""
    exact = {row.name for row in body}
    spelling = {_plain(row.name): row.name for row in body}
    cells = [name if name in exact else spelling.get(_plain(name), name) for name in map(restored, header.cells)]
    first, others = cells[0], cells[1:]
    # R leaves the corner out. Then the first cell is a taxon, or the rows of its printed triangle outgrow the header.
    is_printed_triangle = body[0].width == 2 and body[-1].width > len(cells)
    has_no_corner = bool(first) and first not in others and (first in exact or is_printed_triangle)
    return cells if has_no_corner else others


def _all_names(header: Row, columns: list[str], names: list[str]) -> list[str]:
    """A printed triangle may leave out its empty row and its empty column, so each side may lack one taxon."""
    checked_labels(columns)
    checked_labels(names)
    starts_with_column = bool(columns) and columns[0] not in names
    labels = list(dict.fromkeys(columns + names if starts_with_column else names + columns))
    limit_taxa(len(labels))
    if set(names) != set(columns):
        all_or_all_but_an_end = (labels, labels[1:], labels[:-1])
        if names == labels or names not in all_or_all_but_an_end or columns not in all_or_all_but_an_end:
            raise disagreement(header, columns, names)
    return labels


def _cells(labels: list[str], columns: list[str], body: list[Row]) -> Matrix:
    place = {label: k for k, label in enumerate(labels)}
    targets = np.array([place[name] for name in columns], int)
    values = np.full((len(labels), len(labels)), np.nan)
    lengths = [row.width - 1 for row in body]
    # An upper triangle without its empty cells: each row is one shorter than the last, and ends in the last column.
    ends_align = lengths[0] > 1 and all(length == lengths[0] - k for k, length in enumerate(lengths))
    for row, length in zip(body, lengths):
        if length > len(columns):
            raise InputError(f"Line {row.line} has {length} cells for {len(columns)} columns. Check its separators.")
        filled = targets[len(targets) - length :] if ends_align else targets[:length]
        values[place[row.name], filled] = row.numbers(1)
    return values


def _has_both_triangles(values: Matrix) -> bool:
    given = np.isfinite(values)
    return bool(np.triu(given & given.T, 1).any())
