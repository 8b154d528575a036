"""The one exception that bad input raises, and help in wording it."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray


class InputError(ValueError):
    """The input cannot be used. The message names the culprit and says what to do."""


def listed(items: Iterable[object], most: int = 6) -> str:
    """Join items for a sentence, cutting a long list short.

    >>> listed("ABC"), listed("ABCDE", most=2)
    ('A, B and C', 'A, B and 3 more')
    """
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def listed_pairs(marked: NDArray[np.bool_], labels: Sequence[str], word: str) -> str:
    """Name the first few marked cells of a matrix, as 'A to B'. Empty if none is marked."""
    found = np.argwhere(marked)
    named = [f"{labels[i]} {word} {labels[j]}" for i, j in found[:4]]
    return listed(named if len(found) <= 4 else [*named, f"{len(found) - 4:,} more pairs"])


def refuse_above(limit: int, size: int, what: str, remedy: str = "Use fewer taxa.") -> None:
    """Stop work that would explode, before it starts."""
    if size > limit:
        raise InputError(f"The limit is {limit:,} {what}, and this needs {size:,} or more. {remedy}")


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: '1 split', '2 splits'."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
