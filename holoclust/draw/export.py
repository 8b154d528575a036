"""Pictures as files. PNG and PDF are painted by matplotlib, so nothing else needs installing."""

from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from .palette import hex_of
from .scene import Dot, Line, Mark, Region, Scene, Text

POINTS_PER_PIXEL = 0.72
# matplotlib's own font is always there, and is wider than the Arial that the layouts allow for.
FONT_SHRINK = 0.89


def picture_format(path: str | PathLike[str], formats: tuple[str, ...] = ("svg", "png", "pdf")) -> str:
    ending = Path(path).suffix.lower().lstrip(".")
    if ending not in formats:
        raise InputError(
            f"Cannot save this picture as {Path(path).name!r}. End the name with .{' or .'.join(formats)}."
        )
    return ending


def save_scene(scene: Scene, path: str | PathLike[str]) -> None:
    if picture_format(path) == "svg":
        Path(path).write_text(scene.svg(), encoding="utf-8")
        return
    from matplotlib.figure import Figure

    figure = Figure(figsize=(scene.width / 100, scene.height / 100))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, scene.width), ylim=(scene.height, 0))
    axes.set_axis_off()
    for layer, mark in enumerate(scene.marks):
        _paint(axes, mark, layer)
    figure.savefig(path, format=picture_format(path), dpi=min(200, 3e6 / scene.height), facecolor="white")


def _paint(axes: Any, mark: Mark, layer: int) -> None:
    from matplotlib.colors import to_rgba
    from matplotlib.patches import Circle, PathPatch, Polygon
    from matplotlib.path import Path as Outline

    def colour(name: str | None, opacity: float = 1.0) -> Any:
        return to_rgba(hex_of(name), opacity * mark.opacity)

    if isinstance(mark, Text):
        axes.text(
            mark.at[0],
            mark.at[1] + 0.35 * mark.size,
            mark.text,
            size=mark.size * POINTS_PER_PIXEL * FONT_SHRINK,
            color=colour(mark.colour),
            ha={"start": "left", "middle": "center", "end": "right"}[mark.anchor],
            weight="bold" if mark.bold else "normal",
            parse_math=False,  # A dollar sign in a name is a dollar sign.
            zorder=layer,
        )
    elif isinstance(mark, Line | Dot):
        style = {"edgecolor": colour(mark.colour), "linewidth": mark.width * POINTS_PER_PIXEL, "zorder": layer}
        if isinstance(mark, Dot):
            axes.add_artist(Circle(mark.at, mark.radius, facecolor=colour(mark.fill), **style))
        else:
            style |= {"linestyle": (0, (6 / mark.width, 4 / mark.width))} if mark.dashed else {"capstyle": "round"}
            inside = colour(mark.fill, mark.fill_opacity)
            axes.add_artist(Polygon(mark.points, closed=bool(mark.fill), facecolor=inside, joinstyle="round", **style))
    elif isinstance(mark, Region):
        outline = Outline.make_compound_path(*(Outline([*loop, loop[0]], closed=True) for loop in mark.loops))
        axes.add_artist(PathPatch(outline, facecolor=colour(mark.colour), linewidth=0, zorder=layer))
