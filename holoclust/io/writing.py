"""Saving a noun: under names that other programs can read, and never over other data."""

import re
import warnings
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.alignment import Alignment
from ..core.distances import Distances
from ..core.errors import InputError, listed
from ..core.labels import checked_labels
from ..core.systems import SplitSystem
from ..core.tree import Tree
from .newick import NEEDS_QUOTES
from .nexus.blocks import read_blocks
from .reading import read_alignment, read_distances, read_tree
from .texts import WRITERS

Writable = Distances | Tree | SplitSystem | Alignment


def write(thing: Writable, path: str | PathLike[str], *, plain_names: bool = False) -> None:
    """Save a `thing` at `path`, in the format that the ending of the name asks for.

    Distances: .csv, .tsv, .phy, .nex. Tree: .nwk, .newick, .tre, .nex. SplitSystem: .nex. Alignment: .fasta, .fa.

    Many programs misread a name with a space or a bracket, so that brings a warning. With `plain_names`,
    such marks become underscores. A file that holds other data is never replaced. Returns nothing.

    >>> hc.write(hc.build_tree(hc.datasets.load("monkeys")), "monkeys.nwk", plain_names=True)
    >>> "Jpn_Macaq" in hc.read_tree("monkeys.nwk").labels
    True
    """
    target = Path(path).expanduser()
    writers, ending = WRITERS.get(type(thing), {}), target.suffix.lower()
    if ending not in writers:
        remedy = f"End the name with {' or '.join(writers)}." if writers else "Pictures and reports have save()."
        raise InputError(f"Cannot write this {type(thing).__name__} as {target.name!r}. {remedy}")
    thing = _with_plain_names(thing) if plain_names else thing
    text = writers[ending](thing)
    if target.is_file() and target.stat().st_size and not _may_replace(target, thing, text):
        raise InputError(f"{path} holds other data, which would be lost. Choose another name, or delete it first.")
    target.write_text(text, encoding="utf-8", newline="\n")
    if ending not in (".csv", ".tsv"):
        _warn_of_awkward_names(thing)


def _with_plain_names(thing: Any) -> Writable:
    names = checked_labels(re.sub(r"[^\w.|]+", "_", label) for label in thing.labels)
    plain = dict(zip(thing.labels, names))
    if isinstance(thing, Distances):
        return Distances(thing, names)
    if isinstance(thing, Tree):
        return Tree(names, thing.edges, thing.rooted)
    if isinstance(thing, Alignment):
        return Alignment({plain[label]: thing[label] for label in thing.labels})
    splits = {tuple(map(plain.get, split.sides[0])): weight for split, weight in thing.items()}
    order = tuple(plain[label] for label in thing.order) if thing.order else None
    return SplitSystem(names, splits, order=order, fit=thing.fit)


def _warn_of_awkward_names(thing: Writable) -> None:
    written = [label.replace(" ", "_") if isinstance(thing, SplitSystem) else label for label in thing.labels]
    if awkward := [repr(label) for label, name in zip(thing.labels, written) if NEEDS_QUOTES.search(name)]:
        warnings.warn(
            f"ape, toytree, IQ-TREE and PHYLIP misread names with spaces or punctuation, such as "
            f"{listed(awkward, most=2)}. For those programs, write the file with plain_names=True.",
            stacklevel=3,
        )


def _may_replace(target: Path, thing: Writable, text: str) -> bool:
    """Only a file of the same kind. A matrix or an alignment must also be of these taxa, or one that we wrote."""
    old_text = target.read_text(encoding="utf-8-sig", errors="replace")
    if old_text == text:
        return True
    is_nexus = old_text.lstrip()[:6].lower() == "#nexus"
    try:
        if is_nexus and not _block_names(old_text) <= (_block_names(text) if text.startswith("#NEXUS") else set()):
            return False
        if isinstance(thing, SplitSystem):
            return is_nexus
        if isinstance(thing, Tree):
            return bool(read_tree(target))
        old = read_alignment(target) if isinstance(thing, Alignment) else read_distances(target)
    except InputError:
        return False
    ours, theirs = set(thing.labels), set(old.labels)
    return ours <= theirs or theirs <= ours or WRITERS[type(old)][target.suffix.lower()](old) == old_text


def _block_names(text: str) -> set[str]:
    return {block.name for block in read_blocks(text)}
