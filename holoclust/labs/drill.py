"""Problems without end, in a lesson."""

import ipywidgets as widgets

from ..problems import make
from . import showing

STYLE = """<style>
.holoclust-practice .widget-html-content { line-height: 1.4; font-size: var(--jp-content-font-size1) }
.holoclust-practice .widget-html-content p { margin: 0.5em 0 }
.jp-OutputArea-child:has(.holoclust-practice) + .jp-OutputArea-child:has(.holoclust-still) { display: none }
</style>"""


class Practice:
    """`problem` is the one on show, and `number` is the box that chooses it."""

    def __init__(self, skill: str) -> None:
        self._skill, self._page = skill, widgets.HTML()
        self.number = widgets.BoundedIntText(1, min=1, max=10**6, description="Problem")
        self.another = widgets.Button(description="Another one")
        self.another.on_click(lambda _: self.number.set_trait("value", self.number.value + 1))
        self.number.observe(self._show, "value")
        self.widget = widgets.VBox([widgets.HBox([self.another, self.number]), self._page])
        self.widget.add_class("holoclust-lab").add_class("holoclust-practice")
        self._show()

    def _show(self, _: object = None) -> None:
        self.problem = make(self._skill, seed=self.number.value)
        self._page.value = STYLE + self.problem._repr_html_()

    def _ipython_display_(self) -> None:
        showing.show(self.widget, self.problem._repr_html_(), repr(self.problem))


def practice(skill: str) -> Practice:
    """Offer one pen-and-paper problem after another on a `skill`, each with its working folded.

    The skills are those of `hc.problems.SKILLS`. Returns something for a notebook to show.

    >>> hc.labs.practice("upgma").problem.title
    'Run UPGMA'
    """
    return Practice(skill)
