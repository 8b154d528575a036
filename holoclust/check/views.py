"""A scan as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.errors import InputError, listed
from ..draw.grids import Cell, grid_scene
from ..draw.scene import Scene

if TYPE_CHECKING:
    from .scan import Scan


def scan_scene(scan: Scan) -> Scene:
    def cell(outgroup: str, method: str) -> Cell:
        report = scan.cells[outgroup, method]
        if isinstance(report, InputError):
            return "no answer", "outgroup"
        text, colour = (f"{len(report.lost)} lost", "lost") if report.changed else ("same", "faint")
        return text + ", tie" * report.tied, colour

    changed = [f"{report.outgroup[0]} under {report.method}" for report in scan.reports if report.changed]
    about = f"Outgroups by methods. The ingroup changed with {listed(changed) or 'none'}."
    cells = [[cell(outgroup, method) for method in scan.methods] for outgroup in scan.outgroups]
    return grid_scene(scan.outgroups, [method.split(" ", 1) for method in scan.methods], cells, about)
