"""Putting a lab in a notebook: live, with a still picture for when it is not."""

from typing import Any, NamedTuple

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display

REVIVE = "This is a still picture. To bring the lab to life, choose Run ▸ Run All Cells."
# A saved notebook remembers a widget but cannot show it, and JupyterLab puts an error in its place.
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ .jp-OutputArea-child :is(.holoclust-still, .holoclust-help))"
    ":has(.jupyter-widgets):not(:has(.holoclust-lab)) { display: none }</style>"
)


class Run(NamedTuple):
    """One run of one cell. Not every front end says which cell it is."""

    cell: str | None
    number: int


_on_show: dict[str | None, tuple[int, list[Any]]] = {}


def this_run() -> Run:
    shell = get_ipython()
    if shell is None or not hasattr(shell, "parent_header"):
        return Run(None, 0)
    return Run(shell.parent_header.get("metadata", {}).get("cellId"), shell.execution_count)


def take_over_cell(lab: object) -> list[Any]:
    """Note that the running cell shows this lab. Returns the labs that it showed in its last run."""
    run = this_run()
    number, labs = _on_show.get(run.cell, (run.number, []))
    is_new_run = run.cell is not None and number != run.number
    _on_show[run.cell] = run.number, [lab] if is_new_run else [*labs, lab]
    return [old for old in labs if vars(old)] if is_new_run else []


def show(widget: widgets.Widget, still_html: str, words: str) -> None:
    """Two outputs. A live lab hides the still that follows it."""
    still = (
        f'<div class="holoclust-still tex2jax_ignore mathjax_ignore">{HIDE_DEAD_WIDGET}'
        f"{still_html}<p><i>{REVIVE}</i></p></div>"
    )
    display(widget, exclude=["text/plain"])
    display({"text/html": still, "text/plain": words}, raw=True)


def close_all(widget: Any) -> None:
    for part in [*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)]:
        if isinstance(part, widgets.Widget):
            close_all(part)
    widget.close()
