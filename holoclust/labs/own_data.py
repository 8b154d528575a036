"""The lab for lesson 11: your own file, checked."""

from collections.abc import Callable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..build import METHODS
from ..check.outgroup import check_outgroup
from ..check.page import advice_html, changes_table, page_html
from ..check.report import Report
from ..core.alignment import Alignment
from ..core.inputs import Data, as_distances
from ..core.substitution import MODELS
from ..datasets import load_alignment
from ..draw.scene import WIDTH, Scene, Text
from ..draw.tables import block, paragraph, table
from ..io.reading import read_data, read_upload
from .controls import choice, method_choice
from .lab import Frame, Lab
from .upload import Upload


class OwnData(Lab):
    """Gives `data`, `distances`, `report` and `reports`. Settings: outgroup, method, compared, model, bootstrap."""

    def __init__(self, data: Data, source: str) -> None:
        self._source, self._checked = source, lru_cache(maxsize=32)(self._check)
        self._data, self._details = data, widgets.HTML().add_class("holoclust-details")
        self._progress = widgets.Output()
        several = {"rows": 4, "layout": {"width": "auto"}}
        state = {
            "outgroup": widgets.SelectMultiple(
                description="Outgroup", options=data.labels, value=data.labels[-1:], **several
            ),
            "compared": widgets.SelectMultiple(
                description="Also try",
                options=[(m.name, key) for key, m in METHODS.items()],
                value=["upgma"],
                **several,
            ),
            "method": method_choice(METHODS),
            "model": choice("Model", ["default", *MODELS]),
            "bootstrap": choice("Bootstrap", {"none": 0, "100": 100, "1,000": 1000}),
        }
        super().__init__(self._view_of, state)
        self._enable()

        self.upload = Upload(self._on_upload)
        self.path = widgets.Text(description="or open", placeholder="file name, then Enter", continuous_update=False)
        self.path.observe(self._on_path, "value")
        self.export = widgets.Button(description="Download the report")
        self.export.on_click(lambda _: self.attempt(self._download))
        self.widget.children = [
            widgets.HBox([self.upload, self.path, self.export]),
            self._progress,
            *self.widget.children,
            self._details,
        ]

    def attempt(self, action: Callable[[], object]) -> None:
        with self._progress:  # So that a long bootstrap shows its progress bar in the lab.
            super().attempt(action)

    def open(self, path: str | PathLike[str]) -> None:
        """Read a matrix or an alignment from a file beside the notebook."""
        self._use(read_data(path), Path(path).name)

    def _on_path(self, change: Any) -> None:
        if name := change["new"].strip():
            self.attempt(lambda: self.open(name))

    def _on_upload(self, name: str, size: int, content: bytes) -> None:
        self.attempt(lambda: self._use(read_upload(name, content, size), name))

    def _use(self, data: Data, source: str) -> None:
        self._data, self._source = data, source
        self._checked.cache_clear()
        with self.holding():
            self.controls["outgroup"].options = data.labels
        self._enable()
        # Which taxon is the outgroup is for the reader to say.
        self.set(outgroup=(), model="default", bootstrap=0)

    def _enable(self) -> None:
        for name in ("model", "bootstrap"):
            self.controls[name].disabled = not isinstance(self._data, Alignment)

    def _check(self, outgroup: tuple[str, ...], method: str, model: str, bootstrap: int) -> Report:
        return check_outgroup(
            self._data, outgroup, method, model=None if model == "default" else model, bootstrap=bootstrap
        )

    def _view_of(
        self, outgroup: tuple[str, ...], compared: tuple[str, ...], method: str, model: str, bootstrap: int
    ) -> Frame:
        if not outgroup:
            self._details.value = ""
            prompt = Scene(
                WIDTH, 50, [Text("prompt", (10, 25), "Now pick the outgroup, above.", 22, bold=True)], "No trees yet."
            )
            return Frame(
                prompt,
                f"Read {len(self._data)} taxa from {self._source}. Hold Ctrl or ⌘ to pick several.",
                {"data": self._data},
            )
        report = self._checked(outgroup, method, model, bootstrap)
        reports = [report, *(self._checked(outgroup, other, model, 0) for other in compared if other != method)]
        others = (
            table(["Also tried", "Verdict"], [(other.method, other.verdict) for other in reports[1:]])
            if reports[1:]
            else ""
        )
        self._details.value = block(
            '<div class="jp-RenderedHTMLCommon">',
            paragraph(" ".join(report.notes)),
            changes_table(report),
            others,
            advice_html(reports),
            "</div>",
        )
        results = {"data": self._data, "distances": report.distances, "report": report, "reports": reports}
        return Frame(report.scene(), f"{self._source}: {report.verdict}", results)

    def _show(self) -> None:
        if self.error:
            self._details.value = ""
        super()._show()

    def _download(self) -> None:
        self.canvas.send({"name": "outgroup_report.html", "text": page_html(self.reports)})


def own_data(data: Any = None) -> OwnData:
    """Check your own `data`: a file name, Distances or an Alignment. It starts on the bundled rodents.

    Returns a Lab.

    >>> hc.labs.own_data().report.changed
    True
    """
    if data is not None and not isinstance(data, str | PathLike):
        return OwnData(data if isinstance(data, Alignment) else as_distances(data), "Your data")
    lab = OwnData(load_alignment("rodents"), "The bundled rodents")
    if data is not None:
        lab.open(data)
    return lab
