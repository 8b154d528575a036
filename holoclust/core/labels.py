"""Taxon labels: checking them, inventing them and looking them up."""

import difflib
import itertools
import re
import string
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from .errors import InputError, listed

Labels = tuple[str, ...]

# Characters that no figure, page or one-line-per-taxon file can carry.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def checked_labels(labels: Iterable[object]) -> Labels:
    """The labels as text, once it is certain that each is visible and occurs once."""
    names = tuple(map(str, labels))
    for position, name in enumerate(names, start=1):
        if not name.strip():
            raise InputError(f"Taxon {position} has no name. Give every taxon a name.")
        if _UNPRINTABLE.search(name):
            raise InputError(f"The name {name!r} holds a line break or a control character. Remove it.")
    if len(set(names)) < len(names):
        repeated = [repr(name) for name, count in Counter(names).items() if count > 1]
        raise InputError(f"Duplicate names: {listed(repeated)}. Give every taxon its own name.")
    return names


def default_labels(count: int) -> Labels:
    """A, B, C... Past 26 taxa AA, AB, AC..., so that alphabetical order is always row order."""
    width = next(width for width in itertools.count(1) if 26**width >= count)
    words = itertools.product(string.ascii_uppercase, repeat=width)
    return tuple(map("".join, itertools.islice(words, count)))


def fresh_label(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, with as many primes as it takes to be new."""
    used = set(taken)
    while wanted in used:
        wanted += "′"
    return wanted


def as_labels(taxa: str | Iterable[str], known: Collection[str] = ()) -> Labels:
    """Accept "Mouse" as well as ["Mouse", "Vole"]. "AB" is short for A and B, if those are `known` and it is not."""
    return checked_labels(_spelled_out(taxa, known))


def as_set(taxa: str | Iterable[str], known: Collection[str]) -> frozenset[str]:
    """The same, where order and repeats do not matter."""
    return frozenset(_spelled_out(taxa, known))


def _spelled_out(taxa: str | Iterable[str], known: Collection[str]) -> Iterable[str]:
    if isinstance(taxa, str):
        is_shorthand = taxa not in known and all(letter in known for letter in taxa)
        return list(taxa) if is_shorthand else [taxa]
    return taxa if isinstance(taxa, Iterable) else [taxa]


def positions(wanted: Iterable[str], labels: Sequence[str]) -> list[int]:
    """Where each wanted label stands. An unknown one is refused, with the nearest names."""
    index = {label: position for position, label in enumerate(labels)}
    try:
        return [index[label] for label in wanted]
    except KeyError as missing:
        raise unknown("taxon", missing.args[0], labels) from None


def all_but(taxa: str | Iterable[str], labels: Labels) -> Labels:
    """The labels that are left without these taxa."""
    gone = set(positions(as_set(taxa, labels), labels))
    return tuple(label for place, label in enumerate(labels) if place not in gone)


def matching(patterns: Iterable[str], labels: Sequence[str]) -> Labels:
    """The labels that some names or patterns stand for. In a pattern, * is any text and ? is any one letter."""
    found: list[str] = []
    for pattern in patterns:
        wanted = re.compile(re.escape(pattern).replace(r"\*", ".*").replace(r"\?", "."))
        matches = [pattern] if pattern in labels else list(filter(wanted.fullmatch, labels))
        if not matches:
            raise unknown("taxon", pattern, labels)
        found += matches
    return tuple(dict.fromkeys(found))


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a mistyped name."""
    choices = list(known)
    typed = str(name).casefold()
    close = difflib.get_close_matches(typed, {choice.casefold() for choice in choices})
    nearest = [choice for match in close for choice in choices if choice.casefold() == match]
    nearest = nearest or [choice for choice in choices if typed in choice.casefold()]
    hint = f"Did you mean {' or '.join(map(repr, nearest[:3]))}? " if nearest else ""
    return InputError(f"There is no {kind} {name!r}. {hint}The choices are {listed(choices, most=16)}.")
