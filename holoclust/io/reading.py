"""Open a file, recognise its format from its content, and name the file in every complaint."""

import re
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.alignment import Alignment
from ..core.distances import Distances
from ..core.errors import InputError, refuse_above
from ..core.tree import Tree
from . import alignments, mega, newick, nexus, phylip, spreadsheets, tables
from .cells import MOST_BYTES

FilePath = str | PathLike[str]
Readers = dict[type, Callable[[], Any]]

KINDS = {Distances: "a distance matrix", Alignment: "an alignment", Tree: "a tree"}
REMEDIES = {
    Distances: "Read it with read_distances.",
    Alignment: "Read it with read_alignment, and take its distances().",
    Tree: "Give the matrix or alignment that the tree was built from, or read the tree with read_tree.",
}


def read_distances(path: FilePath) -> Distances:
    """Read a distance matrix from the file at `path`: CSV, TSV, xlsx, PHYLIP, NEXUS or MEGA.

    Returns Distances.

    >>> hc.write(hc.datasets.load("box"), "box.csv")
    >>> hc.read_distances("box.csv")["A", "B"]
    4.0
    """
    return _read_file(path, Distances)


def read_alignment(path: FilePath) -> Alignment:
    """Read aligned sequences from the file at `path`: FASTA, PHYLIP, NEXUS or Clustal.

    Returns an Alignment.

    >>> hc.write(hc.datasets.load_alignment("apes"), "apes.fasta")
    >>> hc.read_alignment("apes.fasta")
    <Alignment of 6 nucleotide sequences, 898 sites>
    """
    return _read_file(path, Alignment)


def read_tree(path: FilePath) -> Tree:
    """Read the one tree in the Newick or NEXUS file at `path`.

    Returns a Tree.

    >>> hc.write(hc.Tree.from_newick("((A,B)95,C,D);"), "tree.nwk")
    >>> hc.read_tree("tree.nwk").support()
    {A B | C D: 95.0}
    """
    return _read_file(path, Tree)


def read_data(path: FilePath) -> Distances | Alignment:
    """Whichever the file holds. From a NEXUS file with both, the distances."""
    return _read_file(path, Distances, Alignment)


def read_upload(name: str, content: bytes, size: int = 0) -> Distances | Alignment:
    """`size` is that of the whole file, in case it was too large to send."""

    def checked() -> bytes:
        _limit_bytes(size)
        return content

    return _read(name, checked, Distances, Alignment)


def _limit_bytes(size: int) -> None:
    refuse_above(MOST_BYTES, size, "bytes in a file", "Use fewer taxa or sites.")


def _read_file(path: FilePath, *wanted: type) -> Any:
    if not isinstance(path, str | PathLike):
        raise InputError(f"Expected the name of a file, but got a {type(path).__name__}.")

    def content() -> bytes:
        try:
            source = Path(path).expanduser()
            _limit_bytes(size := source.stat().st_size)
            with source.open("rb") as file:
                return file.read(size or MOST_BYTES + 1)  # A pipe does not know its size.
        except OSError as error:
            raise InputError(f"Cannot open it: {error.strerror}. Check the name and the folder.") from None

    return _read(str(path), content, *wanted)


def _read(name: str, content: Callable[[], bytes], *wanted: type) -> Any:
    try:
        readers = _readers(content())
        if kind := next((kind for kind in wanted if kind in readers), None):
            return readers[kind]()
        found, needed = next(iter(readers)), " or ".join(KINDS[kind] for kind in wanted)
        if found is Distances and len(readers) == 1:
            _confirm(readers[found], needed)
        raise InputError(f"This is {KINDS[found]}, not {needed}. {REMEDIES[found]}")
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _confirm(reader: Callable[[], Any], needed: str) -> None:
    """Any unknown text is taken for a table, so see that it is one before saying so."""
    try:
        reader()
    except InputError:
        raise InputError(f"This is not {needed} in a known format: FASTA, PHYLIP, NEXUS, Clustal or Newick.") from None


def _readers(content: bytes) -> Readers:
    """For each kind of thing that the content holds, the way to read it."""
    _limit_bytes(len(content))
    if content.startswith(b"PK\x03\x04"):
        return {Distances: lambda: tables.parse_table(spreadsheets.sheet_rows(content))}
    text = _decoded(content)
    start = text.lstrip()[:20_000]
    if start[:6].lower() == "#nexus":
        return _nexus_readers(text)
    if start[:5].lower() == "#mega":
        return {Distances: lambda: mega.parse_mega(text)}
    if re.match(r"(CLUSTAL|MUSCLE)\b[^\t;]*?(align.*|[ WOX]*)\n", start):
        return {Alignment: lambda: alignments.parse_clustal(text)}
    if re.search(r"\A>|^>.*\n\s*[A-Za-z\-.?*]+ *$", start, re.MULTILINE):
        return {Alignment: lambda: alignments.parse_fasta(text)}
    if re.match(r"(\[[^\]]*\]\s*)*\(", start) and re.search(r"\)[^\n\t,]*$", text[-2000:].rstrip()):
        return {Tree: lambda: newick.parse_newick(text)}
    if re.match(r"\d{1,9}[ \t]+\d{1,12}([ \t][ A-Za-z]*)?\n\s*.*[A-Za-z\-?]", start):
        return {Alignment: lambda: alignments.parse_phylip_alignment(text)}
    if phylip.count_line(text) is not None:
        return {Distances: lambda: phylip.parse_phylip(text)}
    return {Distances: lambda: tables.parse_table(spreadsheets.text_rows(text))}


def _nexus_readers(text: str) -> Readers:
    blocks = nexus.block_names(text)
    readers: Readers = {}
    if "distances" in blocks:
        readers[Distances] = lambda: nexus.parse_distances(text)
    if blocks & {"data", "characters"}:
        readers[Alignment] = lambda: alignments.parse_nexus_alignment(text)
    if "trees" in blocks:
        readers[Tree] = lambda: newick.parse_nexus_tree(text)
    if not readers:
        raise InputError("This NEXUS file has no DISTANCES, DATA, CHARACTERS or TREES block. Export one of those.")
    return readers


def _decoded(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} is not UTF-8 text: the file is binary, compressed or in another encoding. "
            'Save it as UTF-8 text ("CSV UTF-8" in Excel) or as .xlsx.'
        ) from None
    if "\0" in text:
        raise InputError("The file is binary, or text in an encoding such as UTF-16. Save it as UTF-8 text.")
    if not text.strip():
        raise InputError("The file is empty. Check that it was saved or copied completely.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
