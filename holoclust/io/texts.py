"""Nouns as the text of files. Numbers keep all their digits, and names stay as they are."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..core.alignment import Alignment
from ..core.distances import Distances
from ..core.systems import SplitSystem
from ..core.tree import Tree
from .newick import ROOT_NOTES, number, quoted
from .rows import defused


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


def nexus_word(label: str) -> str:
    """NEXUS takes more marks for punctuation than Newick does."""
    return label if re.fullmatch(r"[\w.|]+", label) else "'" + label.replace("'", "''") + "'"


def _nexus(names: Iterable[str], block: str, lines: list[str]) -> str:
    names = list(names)
    taxa = ["BEGIN TAXA;", f"DIMENSIONS ntax={len(names)};", "TAXLABELS", *names, ";", "END;"]
    return "\n".join(["#NEXUS", "", *taxa, "", f"BEGIN {block};", *lines, "END;", ""])


def newick_text(tree: Tree) -> str:
    text = tree.newick()
    for before, after in ROOT_NOTES.items():
        if text.startswith(before):
            text = text.removeprefix(before).removesuffix(";") + after
    return text + "\n"


def nexus_distances(d: Distances) -> str:
    rows = [f"{nexus_word(label)} {' '.join(map(number, row))}" for label, row in zip(d.labels, d.values.tolist())]
    commands = [f"DIMENSIONS ntax={len(d)};", "FORMAT labels diagonal triangle=both;", "MATRIX"]
    return _nexus(map(nexus_word, d.labels), "DISTANCES", [*commands, *rows, ";"])


def nexus_tree(tree: Tree) -> str:
    """With Newick's sparing quotes, because ape and toytree would keep any others as part of the name."""
    return _nexus(map(quoted, tree.labels), "TREES", [f"TREE tree = {tree.newick()}"])


def nexus_splits(system: SplitSystem) -> str:
    """As SplitsTree writes it: each split is its weight, then the numbers of the taxa on the first taxon's side."""
    rows = []
    for count, split in enumerate(sorted(split for split in system if split.size), start=1):
        side = next(side for side in split.sides if system.labels[0] in side)
        taxa = " ".join(str(k) for k, label in enumerate(system.labels, start=1) if label in side)
        rows.append(f"[{count}, size={split.size}]\t{float(system[split])!r}\t{taxa},")
    cycle = [] if system.fit is None else [f"PROPERTIES fit={100 * system.fit:.4f} cyclic;"]
    if system.order:
        cycle.append(f"CYCLE {' '.join(str(system.labels.index(label) + 1) for label in system.order)};")
    commands = [
        f"DIMENSIONS ntax={len(system.labels)} nsplits={len(rows)};",
        "FORMAT labels=no weights=yes confidences=no intervals=no;",
        *cycle,
        "MATRIX",
    ]
    # In NEXUS an underscore stands for a space. That is the one form of a space that phangorn can read.
    names = [nexus_word(label.replace(" ", "_")) for label in system.labels]
    return _nexus(
        names if len(set(names)) == len(names) else map(nexus_word, system.labels), "SPLITS", [*commands, *rows, ";"]
    )


WRITERS: dict[type, dict[str, Callable[[Any], str]]] = {
    Distances: {
        ".csv": csv_text,
        ".tsv": partial(csv_text, separator="\t"),
        ".phy": phylip_text,
        ".nex": nexus_distances,
    },
    Tree: {**dict.fromkeys((".nwk", ".newick", ".tre"), newick_text), ".nex": nexus_tree},
    SplitSystem: {".nex": nexus_splits},
    Alignment: {".fasta": fasta_text, ".fa": fasta_text},
}
