"""The one sheet of an xlsx workbook that holds a table of numbers, as rows of words."""

import io
import warnings
import zipfile
from typing import Any

from ..core.errors import InputError, listed, refuse_above
from .cells import MOST_BYTES, is_number
from .rows import Row, tidied

#: The values of a sheet's cells, row by row.
Grid = list[list[Any]]


def sheet_rows(content: bytes) -> list[Row]:
    try:
        unpacked = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(content)).infolist())
        refuse_above(MOST_BYTES, unpacked, "bytes in an unpacked workbook", "Save the sheet as CSV.")
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which we do not read.
            title, grid = _table(content)
            if len(grid) > 2 and max(map(len, grid)) <= 10:  # Narrow enough for a list of pairs.
                _fill_merged_cells(grid, _open(content, read_only=False)[title])
    except InputError:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged workbook.
        raise InputError(f"This is not a readable xlsx workbook ({error}). Save it again as .xlsx or CSV.") from None
    words = (["" if value is None else str(value) for value in row] for row in grid)
    return tidied(Row(line, cells) for line, cells in enumerate(words, start=1))


def _open(content: bytes, *, read_only: bool = True, data_only: bool = False) -> Any:
    import openpyxl

    return openpyxl.load_workbook(io.BytesIO(content), read_only=read_only, data_only=data_only)


def _grid(sheet: Any) -> Grid:
    sheet.reset_dimensions()  # Some programs record them wrongly.
    return [list(row) for row in sheet.iter_rows(values_only=True)]


def _is_formula(value: Any) -> bool:
    return (isinstance(value, str) and value.startswith("=")) or hasattr(value, "ref")  # The latter covers a range.


def _table(content: bytes) -> tuple[str, Grid]:
    """The title and values of the visible sheet with numbers in several rows."""

    def rows_with_numbers(grid: Grid) -> int:
        return sum(any(_is_formula(value) or is_number(str(value).strip()) for value in row[1:]) for row in grid)

    grids = {sheet.title: _grid(sheet) for sheet in _open(content).worksheets if sheet.sheet_state == "visible"}
    tables = [title for title, grid in grids.items() if rows_with_numbers(grid) > 1]
    if len(tables) > 1:
        raise InputError(f"The sheets {listed(map(repr, tables))} all hold numbers. Save the one you mean on its own.")
    title = tables[0] if tables else max(grids, key=lambda title: len(grids[title]))
    formulas = [(i, j) for i, row in enumerate(grids[title]) for j, value in enumerate(row) if _is_formula(value)]
    return title, _calculated(content, title, formulas) if formulas else grids[title]


def _calculated(content: bytes, title: str, formulas: list[tuple[int, int]]) -> Grid:
    """A workbook stores the last result of each formula. A script that writes one leaves none, or zeros."""
    book = _open(content, data_only=True)
    grid = _grid(book[title])
    if not any(grid[i][j] for i, j in formulas) and book.calculation and book.calculation.fullCalcOnLoad:
        raise InputError(
            f"The formulas in it, such as that in row {formulas[0][0] + 1}, have never been calculated. "
            "Open the workbook in Excel or LibreOffice, and save it again."
        )
    return grid


def _fill_merged_cells(grid: Grid, sheet: Any) -> None:
    """A name merged down several rows belongs to each of them."""
    for area in sheet.merged_cells.ranges:
        column, name = area.min_col - 1, sheet.cell(area.min_row, area.min_col).value
        if area.min_col == area.max_col:
            for row in grid[area.min_row : area.max_row]:
                row[column : column + 1] = [name]
