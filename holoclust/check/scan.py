"""Choosing an outgroup: every candidate, or group of candidates, under every method."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..build import MethodLike, as_method
from ..core.alignment import Alignment
from ..core.errors import InputError, counted, listed
from ..core.inputs import Data, as_distances
from ..core.labels import Labels, as_labels, positions
from ..core.progress import progress
from ..draw.grids import Cell, grid_scene
from ..draw.scene import Scene
from ..draw.tables import block, paragraph
from ..draw.words import figure
from .outgroup import check_outgroup
from .report import Report
from .roots import Root, root_share
from .wording import place_of

Candidates = str | Iterable[str | Iterable[str]] | Mapping[str, Iterable[str]]


@dataclass(frozen=True, repr=False)
class Scan:
    """`cells[outgroup, method name]` is a Report, or the InputError that prevented one."""

    outgroups: Labels
    methods: Labels
    cells: dict[tuple[str, str], Report | InputError]
    #: For an alignment, the share of its sites that each candidate has.
    coverage: dict[str, float]

    @property
    def reports(self) -> list[Report]:
        return [cell for cell in self.cells.values() if isinstance(cell, Report)]

    def changed(self, method: MethodLike = "nj") -> Labels:
        """The outgroups that changed the ingroup's tree under a method."""
        name = as_method(method).name
        positions([name], self.methods)
        cells = {outgroup: self.cells[outgroup, name] for outgroup in self.outgroups}
        return tuple(outgroup for outgroup, cell in cells.items() if isinstance(cell, Report) and cell.changed)

    @property
    def failed(self) -> dict[str, InputError]:
        """The candidates for which some check gave no answer, with the reason."""
        return {outgroup: cell for (outgroup, _), cell in self.cells.items() if isinstance(cell, InputError)}

    def report(self, outgroup: str) -> Report | None:
        """A candidate's check under the first method."""
        cell = self.cells[outgroup, self.methods[0]]
        return cell if isinstance(cell, Report) else None

    def distance(self, outgroup: str) -> float | None:
        """A candidate's mean distance to the ingroup."""
        for cell in (self.cells[outgroup, method] for method in self.methods):
            if isinstance(cell, Report):
                return float(cell.distances.values[len(cell.ingroup) :, : len(cell.ingroup)].mean())
        return None

    @property
    def roots(self) -> dict[Root, list[str]]:
        """Each root found under the first method, with the candidates that found it. The commonest comes first."""
        found: dict[Root, list[str]] = {}
        for outgroup in self.outgroups:
            if (report := self.report(outgroup)) and report.root:
                found.setdefault(report.root, []).append(outgroup)
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))

    @property
    def verdict(self) -> str:
        changed = sum(report.changed for report in self.reports)
        words = f"{changed} of {len(self.cells)} checks changed the ingroup's tree"
        if len(self.roots) > 1:
            words += f", and the candidates give {len(self.roots)} different roots under {self.methods[0]}"
        return words + (f"; no answer for {listed(self.failed)}." if self.failed else ".")

    @property
    def notes(self) -> list[str]:
        """What each numbered root is, why any check failed, and how to choose."""
        notes = [
            f"Root {number} lies {place_of(root)}: {counted(len(voters), 'candidate')}."
            for number, (root, voters) in enumerate(self.roots.items(), start=1)
        ]
        notes += [f"{outgroup}: {error}" for outgroup, error in self.failed.items()]
        return [*notes, "Prefer a near and complete outgroup that is surely outside, and whose root others confirm."]

    def _grid(self) -> tuple[list[str], list[list[Cell]]]:
        columns = ["distance", *["coverage"] * bool(self.coverage), *self.methods, f"{self.methods[0]} root"]
        rows = []
        for outgroup in self.outgroups:
            distance = self.distance(outgroup)
            row = [("–" if distance is None else figure(distance), "faint")]
            row += [(f"{self.coverage[outgroup]:.0%}", "faint")] if self.coverage else []
            row += [_change_cell(self.cells[outgroup, method]) for method in self.methods]
            rows.append([*row, self._root_cell(self.report(outgroup))])
        return columns, rows

    def _root_cell(self, report: Report | None) -> Cell:
        if report is None or report.root is None:
            return "scattered" if report else "–", "faint"
        share = root_share(report, report.root)
        return f"root {list(self.roots).index(report.root) + 1}" + ("" if share is None else f", {share:.0%}"), "faint"

    def scene(self) -> Scene:
        columns, rows = self._grid()
        return grid_scene(self.outgroups, [column.rsplit(" ", 1) for column in columns], rows, self.verdict, self._key)

    @property
    def _key(self) -> list[str]:
        return self.notes[: len(self.roots)]

    def __str__(self) -> str:
        columns, rows = self._grid()
        table = [["", *columns], *([name, *(words for words, _ in row)] for name, row in zip(self.outgroups, rows))]
        widths = [max(map(len, column)) for column in zip(*table)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join([self.verdict, "", *lines, "", *self.notes])

    def __repr__(self) -> str:
        return f"<Scan: {self.verdict}>"

    def _repr_html_(self) -> str:
        rest = map(paragraph, self.notes[len(self.roots) :])
        return block(paragraph(self.verdict), self.scene()._repr_html_(), *rest)


def _change_cell(report: Report | InputError) -> Cell:
    if isinstance(report, InputError):
        return "no answer", "outgroup"
    words, colour = (f"{len(report.lost)} lost", "lost") if report.changed else ("none lost", "faint")
    return words + ", tie" * report.tied, colour


def scan_outgroups(
    data: Data,
    ingroup: Iterable[str],
    *,
    candidates: Candidates | None = None,
    methods: Iterable[MethodLike] = ("nj", "bionj", "bme", "upgma"),
    model: str | None = None,
    gamma: float | None = None,
    sites: str = "auto",
    bootstrap: int = 0,
) -> Scan:
    """Try several outgroups on one `ingroup`, to see which of them change it and where each puts the root.

    The `candidates` are, by default, all the other taxa of `data`, one at a time. An entry may also be a list of
    names, which are then added together, and a dict gives such groups names. Each is tried under all the `methods`.
    `model`, `gamma`, `sites` and `bootstrap` are as for check_outgroup. Returns a Scan.

    >>> mammals, rodents = hc.datasets.load("mammals"), hc.datasets.load("rodents").labels[:-1]
    >>> hc.scan_outgroups(mammals, rodents, candidates=["Platypus", ["Cow", "Dog"]]).changed("nj")
    ('Platypus', 'Cow + Dog')
    """
    source = data if isinstance(data, Alignment) else as_distances(data, model)
    inside = as_labels(ingroup, source.labels)
    positions(inside, source.labels)
    if len(inside) < 4:
        raise InputError(
            f"A scan is given the ingroup, and needs four taxa or more in it, but got only {listed(inside) or 'none'}. "
            "If that is your outgroup, name the other taxa instead, or use check_outgroup."
        )
    groups = _groups(candidates, source.labels, inside)
    chosen = [as_method(method) for method in ([methods] if isinstance(methods, str) else methods)]
    names = tuple(method.name for method in chosen)
    if not names or len(set(names)) < len(names):
        raise InputError(f"The methods need different names, not {listed(names)}. Define your own with def.")

    coverage = {}
    if isinstance(source, Alignment):
        model = source.model(model, gamma).name  # One model for all, whatever the default for each part would be.
        known = source.codes >= 0
        coverage = {name: float(np.mean(known[positions(group, source.labels)])) for name, group in groups.items()}

    def check(taxa: Iterable[str], outgroup: Labels, method: MethodLike, bootstrap: int) -> Report:
        part = source.restrict(list(taxa))
        return check_outgroup(part, outgroup, method, model=model, gamma=gamma, sites=sites, bootstrap=bootstrap)

    check(inside, inside[-1:], "upgma", bootstrap and 1)  # A fault in the ingroup is the caller's, not one cell's.
    cells: dict[tuple[str, str], Report | InputError] = {}
    for name, method in progress(product(groups, chosen), "Scanning", len(groups) * len(chosen)):
        try:
            cells[name, method.name] = check([*inside, *groups[name]], groups[name], method, bootstrap)
        except InputError as error:
            cells[name, method.name] = error
    return Scan(tuple(groups), names, cells, coverage)


def _groups(candidates: Candidates | None, labels: Labels, ingroup: Labels) -> dict[str, Labels]:
    if candidates is None:
        candidates = [label for label in labels if label not in ingroup]
    if isinstance(candidates, Mapping):
        groups = {str(name): as_labels(group, labels) for name, group in candidates.items()}
    else:
        entries = as_labels(candidates, labels) if isinstance(candidates, str) else candidates
        groups = {" + ".join(group): group for group in (as_labels(entry, labels) for entry in entries)}
    outside = {label for group in groups.values() for label in group}
    positions(sorted(outside), labels)
    if both := sorted(outside.intersection(ingroup)):
        raise InputError(f"{listed(both)} cannot be in the ingroup and a candidate outgroup too.")
    if not groups or not all(groups.values()):
        raise InputError("There is no candidate outgroup. Leave at least one taxon out of the ingroup.")
    return groups
