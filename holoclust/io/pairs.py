"""Tables with one pair a row: name, name, distance."""

import re
from itertools import combinations

import numpy as np

from ..core.errors import InputError, listed_pairs
from .cells import is_number, is_value, limit_taxa, number
from .matrices import Square
from .rows import Row, restored


def in_pair_order(rows: list[Row]) -> list[Row]:
    """If a header calls one column the distance, keep it and the two columns that share the most names."""
    top = next((place for place, row in enumerate(rows) if len(row.cells) > 2), 0)
    header = rows[top].cells if rows else []
    values = [k for k, cell in enumerate(header) if re.fullmatch("dist(ance)?|ani|identity", cell, re.IGNORECASE)]
    others = [k for k, cell in enumerate(header) if cell and k not in values]
    # In a matrix the word would be the corner, and the columns' names would come back as rows.
    if len(values) != 1 or len(others) < 2 or not set(header[1:]).isdisjoint(row.cells[0] for row in rows):
        return rows
    table = [Row(row.line, row.all_cells() + [""] * len(header)) for row in rows[top:] if len(row.cells) > 1]
    words = {k: {row.cells[k] for row in table[1:]} for k in others[:20]}
    names = max(combinations(words, 2), key=lambda two: len(words[two[0]] & words[two[1]]))
    return rows[:top] + [Row(row.line, [row.cells[k] for k in (*names, *values)]) for row in table]


def holds_pairs(rows: list[Row]) -> bool:
    """Names in the second column give it away, and so do many more rows than columns."""
    data = [row.cells for row in rows if len(row.cells) >= 3 and any(map(is_number, row.cells[2:5]))]
    named = sum(not is_value(cells[1]) for cells in data)
    widths = set(map(len, data))
    is_narrow = len(widths) == 1 and max(widths) <= 4 and len(data) > max(widths) + 1
    return 2 * named > len(data) or is_narrow


def parse_pairs(table: list[Row]) -> Square:
    rows = _three_columns([Row(row.line, row.all_cells()) for row in table if len(row.cells) > 1])
    start = _first_pair(rows)
    headings = {row.line: " ".join(row.cells) for row in table if row.line < rows[start].line}

    place: dict[str, int] = {}
    for row in rows[start:]:
        if len(row.cells) != 3:
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells. Give each row just two names and a distance, "
                "or head the column that you mean 'distance' or 'ANI'."
            )
        if not all(row.cells[:2]):
            raise InputError(f"Line {row.line} lacks a name. Give each row two names and a distance.")
        for name in row.cells[:2]:
            place.setdefault(name, len(place))
        limit_taxa(len(place))

    values = np.full((len(place), len(place)), np.nan)
    for row in rows[start:]:
        a, b, word = row.cells
        value, earlier = number(word, f"Line {row.line}"), values[place[a], place[b]]
        if not np.isnan(earlier) and earlier != value:
            raise InputError(f"Line {row.line} gives {a} to {b} as {word}, but another says {earlier:g}. Keep one.")
        values[place[a], place[b]] = value
    labels, values = list(map(restored, place)), np.where(np.isnan(values), values.T, values)
    if lacking := listed_pairs(np.triu(np.isnan(values), 1), labels, "to"):
        raise InputError(f"Missing from the list: {lacking}. Add those pairs, or spell each name in one way.")
    return Square(labels, values, headings)


def _three_columns(rows: list[Row]) -> list[Row]:
    last = rows[-1].cells
    if re.fullmatch(r"\d+/\d+", last[-1]):  # Mash adds a p-value and its shared hashes.
        return [Row(row.line, row.cells[:3]) for row in rows]
    numbering = [row.cells[0] for row in rows if row.cells[0].isdigit()]
    if len(last) == 4 and last[0].isdigit() and len(set(numbering)) == len(numbering):  # As R and pandas write.
        return [Row(row.line, row.cells[1:]) for row in rows]
    return rows


def _first_pair(rows: list[Row]) -> int:
    start = next((k for k, row in enumerate(rows) if len(row.cells) > 2 and is_number(row.cells[2])), 0)
    later_names = {name for row in rows[start + 1 :] for name in row.cells[:2]}
    # pandas heads an unnamed column with 0; then the names beside it occur nowhere else.
    if later_names and rows[start].cells[2:] == ["0"] and later_names.isdisjoint(rows[start].cells[:2]):
        return start + 1
    taxa = later_names | set(rows[start].cells[:2])
    while start and set(rows[start - 1].cells[:2]) <= taxa:
        start -= 1  # Two known taxa are no header, whatever stands beside them.
    return start
