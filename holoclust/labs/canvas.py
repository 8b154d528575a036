"""The one custom widget: it shows a scene and reports what the reader does to it."""

from pathlib import Path

import anywidget
import traitlets

from ..draw.palette import COLOURS

HERE = Path(__file__).parent
DARK = '[data-jp-theme-light="false"]'


def _theme() -> str:
    """Rules that swap each light colour for its dark twin when JupyterLab is dark."""
    rules = []
    for name, (light, dark) in COLOURS.items():
        rules += [
            f".holoclust-lab {{ --holoclust-{name}: {light} }}",
            f"{DARK} .holoclust-lab {{ --holoclust-{name}: {dark} }}",
        ]
        rules += [f'{DARK} .holoclust-picture [{part}="{light}"] {{ {part}: {dark} }}' for part in ("fill", "stroke")]
    return "\n".join(rules)


class Canvas(anywidget.AnyWidget):
    _esm = (HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (HERE / "canvas.css").read_text(encoding="utf-8") + _theme()

    #: svg, verdict and failed travel together, so that the words never describe another picture.
    frame = traitlets.Any().tag(sync=True)
    gesture = traitlets.Dict().tag(sync=True, echo_update=False)
    narrow = traitlets.Bool().tag(sync=True, echo_update=False)
    busy = traitlets.Bool().tag(sync=True)
