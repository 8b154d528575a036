"""The DATA or CHARACTERS block."""

import re
from collections.abc import Iterator

from ...core.alignment import SEVERAL_STATES, Alignment
from ...core.errors import InputError
from ..alignments import Marks, Records, alignment_of, joined_rows
from ..cells import limit_taxa
from .blocks import WORD, Block, declared_taxa, matched_names, only_block, refusal, unquoted
from .exclusions import excluded_sites, kept_taxa

KINDS: dict[str, dict[str, bool | None]] = {
    "": {},
    **{name: {"protein": False} for name in ("dna", "rna", "nucleotide")},
    "protein": {"protein": True},
    **{name: {"characters": True} for name in ("standard", "restriction", "binary")},
}
HONOURED = {"datatype", "missing", "gap", "matchchar", "symbols", "labels", "interleave", "respectcase"}
#: Options that are harmless with just this value.
USUAL = {"transpose": "no", "tokens": "no", "items": "states", "statesformat": "statespresent", "diploid": "no"}
_PIECE = re.compile(r"\s*((?:\{[^{}]*\}|\([^()]*\)|[^\s{(])++)")


def read_characters(blocks: list[Block]) -> Alignment:
    block = only_block(blocks, "data", "characters")
    form = _format(block)
    declared = declared_taxa(blocks, block)
    taxa, sites = block.dimension("ntax") or len(declared), block.dimension("nchar")
    limit_taxa(taxa)
    if sites is None:
        raise InputError("DIMENSIONS does not give NCHAR, the number of sites. Add it.")

    records = _records(block.matrix(), form, declared, sites)
    if taxa and len(records) != taxa:
        raise InputError(f"NTAX promises {taxa} taxa, but the MATRIX has {len(records)}. Correct one of them.")
    for name, sequence in records:
        if len(sequence) != sites:
            raise _wrong_length(name, len(sequence), sites)
    labels = matched_names([name for name, _ in records], declared)
    marks = Marks(form.get("gap", "-"), form.get("missing", "?"), form.get("matchchar", ""))
    alignment = alignment_of(list(zip(labels, (text for _, text in records))), marks, **KINDS[form.get("datatype", "")])
    alignment = alignment.restrict(kept_taxa(blocks, labels, declared))
    excluded = excluded_sites(blocks, sites)
    if len(excluded) == sites:
        raise InputError("The file excludes every site. Remove its EXSET or EXCLUDE command.")
    return alignment.with_sites([site for site in range(sites) if site not in excluded]) if excluded else alignment


def _format(block: Block) -> dict[str, str]:
    form = block.settings("format")
    kind = form.get("datatype", "")
    if kind not in KINDS:
        name = kind.partition("(")[0].upper()
        raise refusal(f"DATATYPE={name}", "Export the DNA, the protein or the discrete characters on their own.")
    for key, value in form.items():
        if key not in HONOURED and USUAL.get(key) != value.strip("()"):
            raise refusal(f"{key.upper()} in FORMAT", "Export the matrix without that option, or as FASTA.")
    if kind == "standard" and form.get("respectcase") == "yes" and re.search("[a-z]", form.get("symbols", "")):
        raise refusal("RESPECTCASE on states that are letters", "Write the states as digits.")
    if extra := set(form.get("symbols", "")) - set('acgtu "rykmswbdhvnx?-') if kind in ("dna", "rna") else None:
        raise refusal(f"extra SYMBOLS among nucleotides ({''.join(sorted(extra))})", "Export the DNA on its own.")
    return form


def _records(matrix: str, form: dict[str, str], declared: list[str], sites: int) -> Records:
    named = form.get("labels") != "no"
    if not named and not declared:
        raise InputError("FORMAT says NOLABELS, but there are no TAXLABELS to name the rows. Add them.")
    if form.get("interleave", "no") == "no":
        return list(_in_sequence(matrix, None if named else declared, sites))
    lines = [line.strip() for line in matrix.split("\n") if line.strip()]
    if not named:
        return joined_rows((declared[k % len(declared)], _states(line)) for k, line in enumerate(lines))
    names = [WORD.match(line) or re.match("'", line) for line in lines]
    return joined_rows((unquoted(name[0]), _states(line[name.end() :])) for name, line in zip(names, lines) if name)


def _states(text: str) -> str:
    return "".join(SEVERAL_STATES.sub("?", text).split())


def _in_sequence(matrix: str, names: list[str] | None, sites: int) -> Iterator[tuple[str, str]]:
    """Each row is a name and then NCHAR states, over as many lines as it likes."""
    if names is not None:
        states = _states(matrix)
        if len(states) != len(names) * sites:
            raise InputError(f"The MATRIX has {len(states)} states, but NTAX and NCHAR call for {len(names) * sites}.")
        yield from ((name, states[k * sites : (k + 1) * sites]) for k, name in enumerate(names))
        return
    position = 0
    while word := WORD.search(matrix, position):
        name, position = unquoted(word[0]), word.end()
        pieces, length = [], 0
        while length < sites and (piece := _PIECE.match(matrix, position)):
            states = _states(piece[1])
            if length + len(states) > sites:  # Past its end, or into the next taxon's name.
                raise _wrong_length(name, length if "\n" in piece[0] and length else length + len(states), sites)
            pieces.append(states)
            length, position = length + len(states), piece.end()
        yield name, "".join(pieces)


def _wrong_length(name: str, length: int, sites: int) -> InputError:
    return InputError(
        f"The row of {name} has {length} sites, but NCHAR is {sites}. Correct the row or NCHAR, "
        "quote any name with a space, and say INTERLEAVE if the names come round again."
    )
