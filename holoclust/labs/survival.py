"""The lab that follows one outgroup under four methods."""

from ..check.outgroup import check_outgroup
from ..core.distances import Distances
from ..core.errors import InputError, listed, refuse_above
from ..core.inputs import as_distances, divide
from ..core.splits import Split
from ..datasets import load
from ..draw.grids import cell_marks
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, heading
from ..draw.words import short_names
from ..holistic.survival import check_survival
from .controls import choice, slider, tick
from .lab import Frame, Lab

TITLES = {"d-splits": "Split decomp."}
COLOURS = {"kept": "good", "erased": "soft", "contradicted": "lost", "gained": "gained"}


def fates(d: Distances, outgroup: str, with_neighbor_net: bool) -> dict[str, dict[Split, str]]:
    """For each method, what became of each inner split that it has with or without the outgroup."""
    found: dict[str, dict[Split, str]] = {}
    for method in ("nj", "upgma"):
        report = check_outgroup(d, outgroup, method)
        words = {"kept": report.kept, "contradicted": report.lost, "erased": report.collapsed, "gained": report.gained}
        found[report.method] = {split: word for word, splits in words.items() for split in splits}
    systems = {"Buneman": "buneman", "d-splits": "split_decomposition"}
    for name, method in (systems | {"NeighborNet": "neighbor_net"} if with_neighbor_net else systems).items():
        survival = check_survival(d, outgroup, method)
        found[name] = {split: word for word in COLOURS for split in getattr(survival, word)}
    return found


def survival(d: Distances | None = None, outgroup: str | None = None) -> Lab:
    """Lean the `outgroup` of `d` towards one taxon, and follow every split. By default it is the last taxon.

    Returns a Lab with the settings lean, towards and neighbor_net. It gives distances and fates.

    >>> list(hc.labs.survival().fates)
    ['NJ', 'UPGMA', 'Buneman', 'd-splits']
    """
    given = load("rodents") if d is None else as_distances(d)
    name = given.labels[-1] if outgroup is None else outgroup
    ingroup, _ = divide(given.labels, [name])
    refuse_above(14, len(ingroup), "ingroup taxa in this lab")
    if len(ingroup) < 4:
        raise InputError("This lab needs at least four ingroup taxa.")
    alone = given.restrict(ingroup)

    def view(lean: float, towards: str, neighbor_net: bool, width: float) -> Frame:
        # A blend of the real outgroup with one that hangs from `towards` by an equally long branch.
        row = [(1 - lean) * given[name, x] + lean * (given[name, towards] + alone[towards, x]) for x in ingroup]
        leaning = alone.with_taxon(name, row)
        found = fates(leaning, name, neighbor_net)
        sentences = []
        for word in ("contradicted", "erased"):
            if methods := [TITLES.get(method, method) for method, column in found.items() if word in column.values()]:
                sentences.append(f"A split is {word} under {listed(methods).rstrip('.')}.")
        verdict = " ".join(sentences) or "Every method kept every split."
        scene = _fates_scene(found, width, f"Splits by methods. {verdict}")
        return Frame(scene, verdict, {"distances": leaning, "fates": found})

    state = {
        "lean": slider("Lean the outgroup", 0, 1, 0, 0.01),
        "towards": choice("towards", ingroup),
        "neighbor_net": tick("NeighborNet too"),
    }
    return Lab(view, state, takes_width=True)


def _fates_scene(found: dict[str, dict[Split, str]], width: float, about: str) -> Scene:
    """The ingroup's own splits come first and never move; the outgroup's additions follow."""
    own = sorted({split for column in found.values() for split, word in column.items() if word != "gained"})
    rows = own + sorted({split for column in found.values() for split in column} - set(own))
    is_narrow = width < WIDTH  # Then each split's name gets a line of its own, above its cells.
    cell = (width - 20) / len(found) if is_narrow else 106
    left, step = width - 10 - cell * len(found), 46 if is_narrow else 25
    names = {split: ", ".join(sorted(split.sides[0])) for split in rows}
    short = short_names(names.values(), width - 20 if is_narrow else left - 18, 15)

    marks: list[Mark] = (
        [] if is_narrow else [heading("splits", Box(10, 4, left - 10, 20), "Split, by its smaller side")]
    )
    for k, method in enumerate(found):
        marks.append(Text(method, (left + cell * (k + 0.5), 15), TITLES.get(method, method), 14, "middle", bold=True))
    for place, split in enumerate(rows):
        top = 30 + step * place
        marks.append(Text(f"{split.mask}", (10, top + 12), short[names[split]], 15, tooltip=names[split]))
        for k, column in enumerate(found.values()):
            if word := column.get(split):
                box = Box(left + cell * k, top + step - 25, cell, 25)
                marks += cell_marks(f"{split.mask}/{k}", box, word, COLOURS[word], size=14)
    return Scene(width, 36 + step * max(len(own) + 3, len(rows)), marks, about)
