"""The lab for lesson 10: one outgroup under four methods."""

from ..check.outgroup import check_outgroup
from ..core.distances import Distances
from ..core.errors import InputError, listed, refuse_above
from ..core.inputs import as_distances, divide
from ..core.splits import Split
from ..datasets import load
from ..draw.grids import cell_marks
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, fitted, heading
from ..holistic.survival import check_survival
from .controls import choice, slider
from .lab import Frame, Lab

COLOURS = {"kept": "good", "erased": "soft", "contradicted": "lost", "gained": "gained"}


def fates(d: Distances, outgroup: str) -> dict[str, dict[Split, str]]:
    """For each method, what became of each inner split that it has with or without the outgroup."""
    found: dict[str, dict[Split, str]] = {}
    for method in ("nj", "upgma"):
        report = check_outgroup(d, outgroup, method)
        words = {"kept": report.kept, "contradicted": report.lost, "erased": report.collapsed, "gained": report.gained}
        found[report.method] = {split: word for word, splits in words.items() for split in splits}
    for name, method in (("Buneman", "buneman"), ("d-splits", "split_decomposition")):
        survival = check_survival(d, outgroup, method)
        found[name] = {split: word for word in COLOURS for split in getattr(survival, word)}
    return found


def survival(d: Distances | None = None, outgroup: str | None = None) -> Lab:
    """Lean the `outgroup` of `d` towards one taxon, and follow every split. By default it is the last taxon.

    Returns a Lab with the settings lean and towards. It gives distances and fates.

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

    def view(lean: float, towards: str) -> Frame:
        # A blend of the real outgroup with one that hangs from `towards` by an equally long branch.
        row = [(1 - lean) * given[name, x] + lean * (given[name, towards] + alone[towards, x]) for x in ingroup]
        leaning = alone.with_taxon(name, row)
        found = fates(leaning, name)
        # The ingroup's own splits come first and never move; the outgroup's additions follow.
        own = sorted({split for column in found.values() for split, word in column.items() if word != "gained"})
        rows = own + sorted({split for column in found.values() for split in column} - set(own))
        marks: list[Mark] = [heading("splits", Box(10, 4, 380, 20), "Split, by its smaller side")]
        marks += [
            Text(method, (455 + 108 * k, 15), method, anchor="middle", bold=True) for k, method in enumerate(found)
        ]
        for place, split in enumerate(rows):
            y, words = 30 + 25 * place, ", ".join(sorted(split.sides[0]))
            marks.append(Text(f"{split.mask}", (10, y + 12), fitted(words, 385, 16), 16, tooltip=words))
            for k, column in enumerate(found.values()):
                if word := column.get(split):
                    marks += cell_marks(
                        f"{split.mask}/{k}", Box(401 + 108 * k, y, 108, 25), word, COLOURS[word], size=15
                    )
        parts = [f"{word.capitalize()} under {listed(methods)}." for word in ("contradicted", "erased")
                 if (methods := [method for method, column in found.items() if word in column.values()])]  # fmt: skip
        verdict = " ".join(parts) or "Every method kept every split."
        scene = Scene(WIDTH, 36 + 25 * max(len(own) + 3, len(rows)), marks, f"Splits by methods. {verdict}")
        return Frame(scene, verdict, {"distances": leaning, "fates": found})

    return Lab(view, {"lean": slider("Lean the outgroup", 0, 1, 0, 0.01), "towards": choice("towards", ingroup)})
