"""Every candidate outgroup under every method."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from ..build import MethodLike, as_method
from ..core.alignment import Alignment
from ..core.errors import InputError, listed
from ..core.inputs import Data, as_distances
from ..core.labels import Labels, as_labels, positions
from ..core.progress import progress
from .outgroup import check_outgroup
from .report import Report

if TYPE_CHECKING:
    from ..draw.scene import Scene


@dataclass(frozen=True, repr=False)
class Scan:
    """`cells[outgroup, method name]` is a Report, or the InputError that prevented one."""

    outgroups: Labels
    methods: Labels
    cells: dict[tuple[str, str], Report | InputError]

    @property
    def reports(self) -> list[Report]:
        return [cell for cell in self.cells.values() if isinstance(cell, Report)]

    def changed(self, method: MethodLike = "nj") -> Labels:
        """The outgroups that changed the ingroup's tree under a method."""
        name = as_method(method).name
        positions([name], self.methods)
        return tuple(report.outgroup[0] for report in self.reports if report.method == name and report.changed)

    def scene(self) -> Scene:
        from .views import scan_scene

        return scan_scene(self)

    def __repr__(self) -> str:
        return f"<Scan: {sum(report.changed for report in self.reports)} of {len(self.reports)} checks changed>"

    def _repr_html_(self) -> str:
        return self.scene()._repr_html_()


def scan_outgroups(
    data: Data,
    ingroup: Iterable[str],
    *,
    candidates: str | Iterable[str] | None = None,
    methods: Iterable[MethodLike] = ("nj", "bionj", "bme", "upgma"),
    model: str | None = None,
) -> Scan:
    """Add each of the `candidates` in `data`, by default every other taxon, to the `ingroup` on its own.

    Returns a Scan, with a check under each of the `methods`. `model` is as for build_tree.

    >>> hc.scan_outgroups(hc.datasets.load("five"), "ABCD")
    <Scan: 0 of 4 checks changed>
    """
    source = data if isinstance(data, Alignment) else as_distances(data, model)
    inside = as_labels(ingroup, source.labels)
    positions(inside, source.labels)
    if len(inside) < 4:
        raise InputError(
            f"A scan is given the ingroup, and needs four taxa or more in it, but got only {listed(inside) or 'none'}. "
            "If that is your outgroup, name the other taxa instead, or use check_outgroup."
        )
    outside = tuple(label for label in source.labels if label not in inside)
    outside = outside if candidates is None else as_labels(candidates, source.labels)
    positions(outside, source.labels)
    if both := sorted(set(inside) & set(outside)):
        raise InputError(f"{listed(both)} cannot be in the ingroup and a candidate outgroup too.")
    if not outside:
        raise InputError("There is no candidate outgroup. Leave at least one taxon out of the ingroup.")
    as_distances(source.restrict(inside), model)  # A fault in the ingroup is the caller's, not one cell's.
    chosen = [as_method(method) for method in ([methods] if isinstance(methods, str) else methods)]
    names = tuple(method.name for method in chosen)
    if len(set(names)) < len(names):
        raise InputError(f"The methods need different names, not {listed(names)}. Define your own with def.")

    cells: dict[tuple[str, str], Report | InputError] = {}
    for label, method in progress(product(outside, chosen), "Scanning", len(outside) * len(chosen)):
        try:
            cells[label, method.name] = check_outgroup(source.restrict([*inside, label]), label, method, model=model)
        except InputError as error:
            cells[label, method.name] = error
    return Scan(outside, names, cells)
