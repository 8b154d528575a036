"""Words to numbers, as people and spreadsheets write them."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from ..core.errors import InputError, refuse_above
from ..core.tolerance import Matrix

MOST_BYTES, MOST_TAXA = 250_000_000, 5000
MISSING = frozenset({"", "-", "–", "—", "?", "*", "na", "n/a", "#n/a", "nan", "-nan", "n/c", "null", "none"})
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?|[-+]?[iI]nf")


def limit_taxa(count: int) -> None:
    refuse_above(MOST_TAXA, count, "taxa in a file")


def is_number(word: str) -> bool:
    return NUMBER.fullmatch(word) is not None


def is_missing(word: str) -> bool:
    return word.lower() in MISSING


def is_value(word: str) -> bool:
    """Whether the word could stand in a cell of a matrix."""
    return is_number(word) or is_missing(word)


def number(word: str, place: str) -> float:
    """NaN stands for a missing cell. A comma is a decimal comma."""
    if is_number(word):
        return float(word.replace(",", ".").replace("−", "-"))
    if is_missing(word):
        return math.nan
    raise InputError(f"{place}: {word[:40]!r} is not a number. Put the distance there.")


def numbers(words: Sequence[str], place: str) -> Matrix:
    if "_" not in "".join(words):  # Python alone would read 1_0 as ten.
        with suppress(ValueError):
            return np.array(words, float)
    return np.array([number(word, place) for word in words], float)


def numbers_in(text: str, place: str, separator: str | None = None) -> Matrix:
    """The numbers in one line, between separators or else between spaces."""
    if len(text) > 200 and not text.isspace():
        pointed = text if separator == "," else text.replace(",", ".")
        with suppress(ValueError):  # NumPy's parser is quicker, but knows only plain numbers.
            return np.loadtxt([pointed], delimiter=separator, comments=None, ndmin=1)
    return numbers([word.strip() for word in text.split(separator)], place)


def lines_of(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Each line from a position on, with its number. One at a time, because a file may be large."""
    line = text.count("\n", 0, start) + 1
    while start <= len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        yield line, text[start:end]
        line, start = line + 1, end + 1


def refuse_thousands(words_with: Callable[[str], Iterable[tuple[int, str]]]) -> None:
    """1,234 is a decimal only if some other number shows that. So is 1.234, where whole hundreds stand beside it.

    `words_with(mark)` gives the cells, with their line numbers, of at least those lines that hold the mark.
    """
    for mark in ",.":
        suspect = ""
        for line, word in words_with(mark):
            if mark in word and is_number(word):
                if not re.fullmatch(rf"[1-9]\d{{0,2}}[{mark}]\d{{3}}", word):
                    suspect = ""
                    break
                suspect = suspect or f"Line {line}: {word!r}"
        if suspect and (mark == "," or any(re.fullmatch(r"[1-9]\d\d", word) for _, word in words_with(""))):
            raise InputError(f"{suspect} could be a decimal or a number of thousands. Save it without grouped digits.")
