"""The DISTANCES block."""

from collections.abc import Iterator

import numpy as np

from ...core.errors import InputError
from ...core.tolerance import Matrix
from ..cells import limit_taxa, lines_of, numbers_in
from ..matrices import SHAPES, Square, square_of
from .blocks import WORD, Block, declared_taxa, matched_names, only_block, refusal, unquoted
from .exclusions import kept_taxa

HONOURED = {"triangle", "diagonal", "labels", "missing", "interleave"}
ADVICE = "Check TRIANGLE and DIAGONAL, and quote names that hold spaces."


def read_square(blocks: list[Block]) -> Square:
    block = only_block(blocks, "distances")
    form, declared = _format(block), declared_taxa(blocks, block)
    n = block.dimension("ntax") or len(declared)
    limit_taxa(n)
    if not n:
        raise InputError("Neither NTAX nor TAXLABELS says how many taxa there are. Add DIMENSIONS NTAX=...")

    triangle, has_diagonal = form.get("triangle", "lower"), form.get("diagonal") != "no"
    shape = "square" if triangle == "both" else triangle + " with diagonal" * has_diagonal
    skips_diagonal = shape == "square" and not has_diagonal
    counts = [len(SHAPES[shape](n, k)) - skips_diagonal for k in range(n)]
    names, rows = _rows(block.matrix(), form, counts)
    labels = matched_names(names, declared)
    if len(labels) != n:
        raise InputError(f"The DISTANCES block promises {n} taxa, but names {len(labels)}. Correct NTAX or the matrix.")
    for label, row, count in zip(labels, rows, counts):
        if len(row) != count:
            raise InputError(f"In the MATRIX, {label} has {len(row)} distances, not {count}. {ADVICE}")
    if skips_diagonal:
        rows = [np.insert(row, k, np.nan) for k, row in enumerate(rows)]

    square = square_of(labels, rows, shape, " ".join(block.bodies("title")))
    kept = kept_taxa(blocks, labels, declared)
    if len(kept) == n:
        return square
    places = [labels.index(label) for label in kept]
    return square._replace(labels=kept, values=square.values[np.ix_(places, places)])


def _format(block: Block) -> dict[str, str]:
    form = block.settings("format")
    if strangers := form.keys() - HONOURED:
        raise refusal(f"{min(strangers).upper()} in the FORMAT of DISTANCES", "Export them as CSV.")
    if form.get("triangle", "lower") not in ("lower", "upper", "both"):
        raise InputError(f"TRIANGLE must be LOWER, UPPER or BOTH, not {form['triangle']!r}.")
    return form


def _rows(matrix: str, form: dict[str, str], counts: list[int]) -> tuple[list[str], list[Matrix]]:
    """The names, if the matrix has them, and each taxon's numbers."""
    named = form.get("labels") != "no"
    lines = (line for _, line in lines_of(matrix) if line.strip())
    if (missing := form.get("missing", "?")) != "?":
        lines = (" ".join("?" if word.lower() == missing else word for word in WORD.findall(line)) for line in lines)
    if form.get("interleave", "no") != "no":
        if not named:
            raise refusal("distances that are both INTERLEAVE and NOLABELS", "Export them without one of the two.")
        return _interleaved(lines)
    if named:
        return _named_rows(lines, counts)
    values = np.concatenate([np.zeros(0), *(numbers_in(line, "In the MATRIX") for line in lines)])
    if len(values) != sum(counts):
        raise InputError(f"The MATRIX has {len(values)} distances, but its FORMAT calls for {sum(counts)}. {ADVICE}")
    return [], np.split(values, np.cumsum(counts)[:-1])


def _name_and_rest(line: str) -> tuple[str, str]:
    name = WORD.search(line)
    return (unquoted(name[0]), line[name.end() :]) if name else (line.strip(), "")


def _named_rows(lines: Iterator[str], counts: list[int]) -> tuple[list[str], list[Matrix]]:
    """Line breaks mean nothing: a row may take several lines, or share one."""
    names, rows = [], []
    text = ""
    for count in counts:
        name, text = _name_and_rest(text if text.strip() else next(lines, ""))
        pieces, length = [np.zeros(0)], 0
        while length < count and (text := text if text.strip() else next(lines, "")):
            piece, text = _leading_numbers(text, count - length, name)
            pieces.append(piece)
            length += len(piece)
        if name:
            names.append(name)
            rows.append(np.concatenate(pieces))
    if text.strip() or next(lines, None):
        raise InputError(f"The MATRIX goes on after the {len(counts)} rows that NTAX and FORMAT call for. {ADVICE}")
    return names, rows


def _leading_numbers(text: str, most: int, name: str) -> tuple[Matrix, str]:
    """Up to `most` numbers from the start of the text, and what is left of it."""
    try:
        values = numbers_in(text, "")
        if len(values) <= most:
            return values, ""
    except InputError:
        pass  # The next row's name may share the line.
    words = text.split(maxsplit=most)
    try:
        return numbers_in(" ".join(words[:most]), f"In the row of {name}"), "".join(words[most:])
    except InputError as error:
        raise InputError(f"{error} {ADVICE}") from None


def _interleaved(lines: Iterator[str]) -> tuple[list[str], list[Matrix]]:
    rows: dict[str, list[Matrix]] = {}
    for name, rest in map(_name_and_rest, lines):
        rows.setdefault(name, []).append(numbers_in(rest, f"In the row of {name}"))
    return list(rows), [np.concatenate(pieces) for pieces in rows.values()]
