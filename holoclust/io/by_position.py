"""A matrix with names on one side only, or on neither, so that each cell is found by its place.

Every layout is tried, and exactly one must fit.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import numpy as np

from ..core.errors import InputError, listed
from ..core.labels import default_labels
from ..core.tolerance import Matrix
from .cells import is_missing, is_number, is_value, limit_taxa
from .matrices import SHAPES, Square, square_of
from .rows import Row, restored


class Layout(NamedTuple):
    """The matrix is in `rows[start:stop]`. If it is `named`, each row begins with its taxon."""

    start: int
    stop: int
    named: bool
    shape: str


def by_position(rows: list[Row]) -> Square:
    first, last = _numeric_rows(rows)
    limit_taxa(last - first - 1)
    readings = {layout: _values(rows, layout) for layout in _layouts(rows, first, last)}
    fitting = {layout: values for layout, values in readings.items() if values is not None}
    if not fitting:
        raise _misfit(rows[first:last])
    layout = _only_layout(fitting, rows)
    labels = _labels(rows, layout, len(fitting[layout]))
    headings = {row.line: " ".join(cell for cell in row.cells if cell not in labels) for row in rows[: layout.start]}
    return Square(labels, fitting[layout], headings)


def is_bare_square(rows: list[Row]) -> bool:
    """Whether the rows are nothing but a square of numbers, with one value all down its diagonal."""
    n = len(rows)
    if n < 2 or any(row.width != n for row in rows[:-1]) or rows[-1].width not in (n - 1, n):
        return False
    diagonal = {"".join(row.cells[k : k + 1]) for k, row in enumerate(rows[:4])}
    return len(diagonal) == 1 and all(is_value(cell) for row in rows[:4] for cell in row.cells[:4])


def is_numbering(cells: list[str]) -> bool:
    """Whether the cells count up from 0 or 1, perhaps as R's V1, V2..."""
    return [cell.lstrip("VX") for cell in cells] in ([str(k + start) for k in range(len(cells))] for start in (0, 1))


def _numeric_rows(rows: list[Row]) -> tuple[int, int]:
    """The run of rows that hold numbers after their first cell."""
    numeric = [k for k, row in enumerate(rows) if row.holds_numbers]
    if not numeric:
        next(row for row in rows if any(map(is_number, row.cells[1:]))).numbers(1)  # This names the bad cell.
    first, last = numeric[0], numeric[-1] + 1
    # A row with a bad cell, just before or after the rest, is a taxon and not a note.
    neighbours = rows[last : last + 1]
    if first and rows[first - 1].width == rows[first].width + 1 and any(map(is_number, rows[first - 1].cells[1:])):
        neighbours.append(rows[first - 1])
    for row in neighbours:
        continues = row.width == rows[last - 1].width + 1 or any(map(is_number, row.cells[1:]))
        if continues and any(map(is_value, row.cells[1:])):
            row.numbers(1)
            raise InputError(f"Line {row.line}: {row.name} has no distances. Fill them in, or remove the taxon.")
    return first, last


def _layouts(rows: list[Row], first: int, last: int) -> Iterator[Layout]:
    starts, stops = [first], [last]
    if first and rows[first - 1].width == 1:  # A triangle begins or ends with a row of one cell.
        starts.append(first - 1)
    if last < len(rows) and rows[last].width == 1:
        stops.append(last + 1)
    top = [cell for cell in rows[first].cells if cell]
    if (is_numbering(top) or is_bare_square(rows[first + 1 : last])) and not is_bare_square(rows[first:last]):
        starts.append(first + 1)  # The first row of numbers may be the header.
    for start, stop, named, shape in product(starts, stops, (True, False), SHAPES):
        yield Layout(start, stop, named, shape)


def _values(rows: list[Row], layout: Layout) -> Matrix | None:
    """The matrix, if the rows have this layout."""
    start, stop, named, shape = layout
    body = rows[start:stop]
    # With no names and no diagonal, one taxon has no row at all.
    skipped = 0 if named or shape not in ("lower", "upper") else 1
    n = len(body) + skipped
    spans = [SHAPES[shape](n, k + skipped * (shape == "lower")) for k in range(len(body))]
    if n < 2 or not all(_fits(row, named, span, shape) for row, span in zip(body, spans)):
        return None
    first_cells = [row.name for row in body]
    all_values = all(map(is_value, first_cells))
    if not named and not all_values:
        return None  # Words must be names.
    if named and all_values and len({cell for cell in first_cells if cell.isalnum()}) < n:
        return None  # Numbers can be names only if they are whole, and each occurs once.
    above = _above(rows, layout)
    if all_values and any(row.width == 1 and is_number(row.name) for row in [above, *rows[stop : stop + 1]]):
        return None  # Among numbers, a lone one is no title or note.
    if above.holds_numbers and not n <= above.width <= n + named:
        return None  # A row of numbers is a header only if it has just the right length.
    cells = [_cells(row, named, span) for row, span in zip(body, spans)]
    if skipped and shape == "lower":
        cells.insert(0, np.zeros(0))
    values = square_of(default_labels(n), cells, shape).values
    return values if "diagonal" not in shape or _is_diagonal(values) else None


def _above(rows: list[Row], layout: Layout) -> Row:
    return rows[layout.start - 1] if layout.start else Row(0, [])


def _fits(row: Row, named: bool, columns: range, shape: str) -> bool:
    count = row.width - named
    if count == len(columns):
        return True
    if shape == "square":  # An empty diagonal shortens the last row.
        return count == len(columns) - 1 and row.cells[-1] != "" and not _is_zero_somewhere(row)
    # Empty cells on the left may hold an upper triangle in its place. Its first column may have been dropped.
    held_in_place = count == columns.stop or (not named and shape == "upper" and count == columns.stop - 1)
    return held_in_place and all(map(is_missing, row.cells[named : row.width - len(columns)]))


def _is_zero_somewhere(row: Row) -> bool:
    return bool((row.numbers(1) == 0).any())


def _cells(row: Row, named: bool, columns: range) -> Matrix:
    values = row.numbers(named)
    if len(values) < len(columns):
        return np.append(values, np.nan)
    return values[len(values) - len(columns) :]


def _is_diagonal(values: Matrix) -> bool:
    """Whether the diagonal is what one should be: nothing for distances, or full marks for similarities."""
    diagonal = np.nan_to_num(values.diagonal())
    score = float(diagonal[0])
    is_full_marks = score in (1, 100) and score == np.nanmax(values)
    return bool((diagonal == score).all() and (score == 0 or is_full_marks))


def _only_layout(readings: dict[Layout, Matrix], rows: list[Row]) -> Layout:
    """Where several layouts fit, these signs can settle it, because none comes about by chance."""

    def has_diagonal(layout: Layout) -> bool:
        values = readings[layout]
        is_there = not np.isnan(values.diagonal()).any()
        return is_there and _is_diagonal(values) and bool(np.nanmin(values) < np.nanmax(values))

    def has_header(layout: Layout) -> bool:
        n, above = len(readings[layout]), _above(rows, layout)
        with suppress(InputError):
            _labels(rows, layout, n)
            return len([cell for cell in above.cells if cell]) >= n
        return False

    layouts = list(readings)
    for sign in (has_diagonal, lambda layout: _is_diagonal(readings[layout]), has_header):
        layouts = list(filter(sign, layouts)) or layouts
    layout, last = layouts[0], rows[layouts[0].stop - 1]
    if any(other.named != layout.named for other in layouts):
        raise InputError(
            f"The first cell of line {last.line}, {last.name!r}, could be a name or a distance. "
            "Put a row of names on top, or a name that is no number before each row."
        )
    if len({(other.start, other.stop, len(readings[other])) for other in layouts}) > 1:
        raise InputError("It is not clear which rows are taxa, and which are notes. Put a row of names on top.")
    return layout


def _labels(rows: list[Row], layout: Layout, n: int) -> list[str]:
    if layout.named:
        return _names([row.name for row in rows[layout.start : layout.stop]], _above(rows, layout))
    return _names_on_top(_above(rows, layout), n)


def _names_on_top(above: Row, n: int) -> list[str]:
    """For rows without names of their own."""
    cells = [restored(cell) for cell in above.cells if cell not in ("", "#")]  # NumPy puts # before a header.
    if len(cells) <= 1:
        return list(default_labels(n))
    if len(cells) != n:
        raise InputError(
            f"Line {above.line} has {len(cells)} cells, over the numbers of {n} taxa. "
            "If it holds their names, give one for each. If it is a title, remove it."
        )
    return [cells[0].removeprefix("# "), *cells[1:]]


def _names(row_names: list[str], above: Row) -> list[str]:
    """The names, where a header may stand over the columns and one of the two sides may be mere numbering."""
    headings = [restored(cell) for cell in above.cells[-len(row_names) :] if cell]
    if len(headings) < len(row_names) or is_numbering(headings):
        return row_names
    if not is_numbering(row_names):
        raise disagreement(above, headings, row_names)
    return headings


def _misfit(body: list[Row]) -> InputError:
    usual = Counter(row.width for row in body).most_common(1)[0][0]
    odd = next((row for row in body if row.width != usual), None)
    where = f"Line {odd.line} has {odd.width}." if odd else "A row or a column may be missing."
    return InputError(f"{len(body)} rows of {usual} cells make neither a square nor a triangle. {where}")


def disagreement(header: Row, columns: list[str], names: list[str]) -> InputError:
    sides = []
    for where, own, other in ((f"columns (line {header.line})", columns, set(names)), ("rows", names, set(columns))):
        if odd := [repr(name) for name in own if name not in other]:
            sides.append(f"only the {where} have {listed(odd)}")
    return InputError(f"Row and column names disagree: {', and '.join(sides)}. Use the same names for both.")
