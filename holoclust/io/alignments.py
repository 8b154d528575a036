"""FASTA, Clustal and PHYLIP alignments, and what every format of sequences shares."""

import re
import string
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np

from ..core.alignment import SEVERAL_STATES, Alignment
from ..core.errors import InputError
from ..core.labels import checked_labels
from .cells import limit_taxa

#: Each taxon's name and sequence.
Records = list[tuple[str, str]]


class Marks(NamedTuple):
    """The symbols that a file declares for a gap, for an unknown, and for "the same as in the first sequence"."""

    gap: str = "-"
    missing: str = "?"
    same: str = ""


UNDECLARED = Marks()


def alignment_of(records: Records, marks: Marks = UNDECLARED, **kind: bool | None) -> Alignment:
    limit_taxa(len(records))
    labels = checked_labels(name for name, _ in records)
    texts = [SEVERAL_STATES.sub("?", text).upper() for _, text in records]
    gap, missing, same = (mark.upper() for mark in marks)
    usual = str.maketrans({missing[:1] or "?": "?", gap[:1] or "-": "-"})
    texts = [text.translate(usual) for text in texts]
    if len(set(map(len, texts))) == 1:  # Otherwise Alignment will say that they are not aligned.
        if same and same in texts[0]:
            raise InputError(f"{same!r} means 'as in the first row', but {labels[0]} has it. Put the reference first.")
        copying = [True] * len(texts) if same else _copy_with_dots(labels, texts)
        texts = [_copied(text, texts[0], same or ".") if copies else text for text, copies in zip(texts, copying)]
    return Alignment(dict(zip(labels, texts)), **kind)


def joined_rows(pieces: Iterable[tuple[str, str]]) -> Records:
    """In an interleaved file the names come round again, in the same order, each with more of its sequence."""
    rows: dict[str, list[str]] = {}
    for name, piece in pieces:
        rows.setdefault(name, []).append(piece)
    rounds = min(map(len, rows.values()), default=0)
    if twice := [name for name, parts in rows.items() if len(parts) >= 2 * rounds]:
        raise InputError(f"The name {twice[0]!r} occurs twice. Give every taxon its own name.")
    return [(name, "".join(parts)) for name, parts in rows.items()]


def _letters(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("ascii", "replace"), "S1")


def _copied(text: str, first: str, mark: str) -> str:
    if mark not in text:
        return text
    return np.where(_letters(text) == mark.encode(), _letters(first), _letters(text)).tobytes().decode()


def _copy_with_dots(labels: tuple[str, ...], texts: list[str]) -> list[bool]:
    """A dot is "as in the reference" to some programs, and a gap to others. For each sequence, is it the former?

    A sequence that writes dots for its agreements hardly ever spells out the reference's own letter.
    """
    dots = [text.count(".") for text in texts]
    reference = dots.index(min(dots))
    copying = []
    for label, text, count in zip(labels, texts, dots):
        if count == dots[reference]:
            copying.append(False)
            continue
        letters = _letters(text)
        spelled = np.strings.isalnum(letters) & (letters != b"N") & (letters != b"X")
        repeats, total = np.count_nonzero(spelled & (letters == _letters(texts[reference]))), spelled.sum()
        copies = not repeats or (repeats < total / 5 and count > total)
        if copies and (reference or dots[reference]):
            raise InputError(
                f"In {label}, a dot seems to mean 'as in {labels[reference]}'. Put that sequence first, "
                "and write its gaps as -."
            )
        if not copies and repeats < total / 2 and not dots[0]:
            raise InputError(f"In {label}, a dot could be a gap or a copy of the first row. Write - or the letter.")
        copying.append(bool(copies))
    return copying


def parse_fasta(text: str) -> Alignment:
    _, *entries = re.split(r"\n[ \t]*>", "\n" + text)
    records = []
    for entry in entries:
        title, _, sequence = entry.partition("\n")
        records.append((title.replace("\t", " ").strip(), "".join(sequence.split())))
    return alignment_of(records)


def parse_clustal(text: str) -> Alignment:
    """Under one line of heading come blocks of name, letters and perhaps a count, each with a line of stars."""
    pieces = []
    for line in text.strip().split("\n")[1:]:
        if line.strip(" \t*:."):
            row = re.fullmatch(r"(\S+)\s+(\D+?)(\s+\d+)?\s*", line)
            if not row:
                raise InputError(f"This is no line of a Clustal alignment: {line[:40]!r}. Export it again.")
            pieces.append((row[1], "".join(row[2].split())))
    if not pieces:
        raise InputError("The file ends after its Clustal header. Export the alignment again.")
    return alignment_of(joined_rows(pieces))


def parse_phylip_alignment(text: str) -> Alignment:
    """The format does not say whether names are strict or rows interleaved, so each way is tried."""
    header, *lines = (line.rstrip() for line in text.split("\n") if line.strip())
    n, sites = map(int, header.split()[:2])
    limit_taxa(n)
    for strict, interleaved in product((False, True), (False, True)):
        records = _phylip_records(lines, n, sites, strict, interleaved)
        if len(records) == n and all(len(sequence) == sites for _, sequence in records):
            return alignment_of(records)
    for names in ([line.split()[0] for line in lines[:n]], [line[:10].strip() for line in lines[:n]]):
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise InputError(
                f"The name {twice!r} occurs twice. PHYLIP may have cut names to 10 characters: shorten them."
            )
    raise InputError(
        f"Line 1 promises {n} sequences of {sites} sites, and the rest does not match. "
        "Check that the file is complete and aligned, or export it as FASTA."
    )


def _phylip_records(lines: list[str], n: int, sites: int, strict: bool, interleaved: bool) -> Records:
    import dendropy

    try:
        matrix = dendropy.StandardCharacterMatrix.get(
            data="\n".join([f"{n} {sites}", *lines, ""]),
            schema="phylip",
            strict=strict,
            interleaved=interleaved,
            default_state_alphabet=dendropy.StateAlphabet(
                string.ascii_uppercase + string.digits + "-.?*~", case_sensitive=False
            ),
            taxon_namespace=dendropy.TaxonNamespace(is_case_sensitive=True),
        )
    except Exception:  # DendroPy raises many kinds.
        return []
    return [(taxon.label.strip(), "".join(state.symbol for state in row)) for taxon, row in matrix.items()]
