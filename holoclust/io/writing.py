"""Nouns as files. Numbers keep all their digits, and names stay as they are."""

import csv
import io
from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.alignment import Alignment
from ..core.distances import Distances
from ..core.errors import InputError
from ..core.labels import Labels
from ..core.systems import SplitSystem
from ..core.tree import Tree
from .newick import number, quoted
from .spreadsheets import defused


def csv_text(d: Distances, separator: str = ",") -> str:
    buffer = io.StringIO()
    # Quoted names keep a spreadsheet that expects another separator from cutting them up.
    writer = csv.writer(buffer, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["", *map(defused, d.labels)])
    writer.writerows([defused(label), *row] for label, row in zip(d.labels, d.values.tolist()))
    return buffer.getvalue()


def phylip_text(d: Distances) -> str:
    """Names are padded to ten characters but never cut. If any has a space, a tab ends each name."""
    gap = "\t" if any(len(label.split()) > 1 for label in d.labels) else " "
    rows = (f"{label:10}{gap}{' '.join(map(number, row))}\n" for label, row in zip(d.labels, d.values.tolist()))
    return f"{len(d)}\n" + "".join(rows)


def fasta_text(alignment: Alignment) -> str:
    return "".join(f">{label}\n{alignment[label]}\n" for label in alignment.labels)


def _nexus(labels: Labels, block: str, lines: list[str]) -> str:
    taxa = ["BEGIN TAXA;", f"DIMENSIONS ntax={len(labels)};", "TAXLABELS", *map(quoted, labels), ";", "END;"]
    return "\n".join(["#NEXUS", "", *taxa, "", f"BEGIN {block};", *lines, "END;", ""])


def nexus_distances(d: Distances) -> str:
    rows = [f"{quoted(label)} {' '.join(map(number, row))}" for label, row in zip(d.labels, d.values.tolist())]
    commands = [f"DIMENSIONS ntax={len(d)};", "FORMAT labels diagonal triangle=both;", "MATRIX"]
    return _nexus(d.labels, "DISTANCES", [*commands, *rows, ";"])


def nexus_tree(tree: Tree) -> str:
    return _nexus(tree.labels, "TREES", [f"TREE tree = {tree.newick()}"])


def nexus_splits(system: SplitSystem) -> str:
    """As SplitsTree writes it: each split is its weight, then the numbers of the taxa on the first taxon's side."""
    rows = []
    for count, split in enumerate(sorted(split for split in system if split.size), start=1):
        side = next(side for side in split.sides if system.labels[0] in side)
        taxa = " ".join(str(k) for k, label in enumerate(system.labels, start=1) if label in side)
        rows.append(f"[{count}, size={split.size}]\t{float(system[split])!r}\t{taxa},")
    commands = [
        f"DIMENSIONS ntax={len(system.labels)} nsplits={len(rows)};",
        "FORMAT labels=no weights=yes confidences=no intervals=no;",
        "MATRIX",
    ]
    return _nexus(system.labels, "SPLITS", [*commands, *rows, ";"])


WRITERS: dict[type, dict[str, Callable[[Any], str]]] = {
    Distances: {
        ".csv": csv_text,
        ".tsv": partial(csv_text, separator="\t"),
        ".phy": phylip_text,
        ".nex": nexus_distances,
    },
    Tree: {**dict.fromkeys((".nwk", ".newick", ".tre"), lambda tree: tree.newick() + "\n"), ".nex": nexus_tree},
    SplitSystem: {".nex": nexus_splits},
    Alignment: {".fasta": fasta_text, ".fa": fasta_text},
}


def write(thing: Distances | Tree | SplitSystem | Alignment, path: str | PathLike[str]) -> None:
    """Save a `thing` at `path`, in the format that the ending of the name asks for.

    Distances: .csv, .tsv, .phy, .nex. Tree: .nwk, .newick, .tre, .nex. SplitSystem: .nex. Alignment: .fasta,
    .fa. Returns nothing.

    >>> hc.write(hc.build_tree(hc.datasets.load("apes")), "apes.nwk")
    """
    writers, ending = WRITERS.get(type(thing), {}), Path(path).suffix.lower()
    if ending not in writers:
        remedy = f"End the name with {' or '.join(writers)}." if writers else "Pictures and reports have save()."
        raise InputError(f"Cannot write this {type(thing).__name__} as {Path(path).name!r}. {remedy}")
    Path(path).write_text(writers[ending](thing), encoding="utf-8", newline="\n")
