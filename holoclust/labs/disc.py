"""The whole plane in a disc: true to scale in the middle, squeezed outside, with infinity at the rim."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..check.many import split_rows
from ..core.tolerance import Matrix
from ..draw.palette import series
from ..draw.scene import Dot, Mark, Point, Region, Text, figure
from ..methods.method import Method

TRUE_SHARE = 0.62


@dataclass(frozen=True)
class Disc:
    """Places are complex numbers. Within `reach` of `middle` the picture is to scale."""

    centre: Point
    radius: float
    middle: complex
    reach: float

    def to_picture(self, place: complex) -> Point:
        offset = (place - self.middle) / self.reach
        far = abs(offset)
        offset *= self.radius * (TRUE_SHARE if far <= 1 else (1 - (1 - TRUE_SHARE) / far) / far)
        return self.centre[0] + offset.real, self.centre[1] - offset.imag

    def to_plane(self, x: Any, y: Any) -> Any:
        offset = ((x - self.centre[0]) - 1j * (y - self.centre[1])) / self.radius
        share = np.maximum(np.abs(offset), 1e-9)
        far = np.where(share <= TRUE_SHARE, share / TRUE_SHARE, (1 - TRUE_SHARE) / np.maximum(1 - share, 1e-4))
        return self.middle + self.reach * far * offset / share

    def frame_marks(self) -> list[Mark]:
        x, y = self.centre
        return [
            Dot("disc/rim", self.centre, self.radius, None, 4, colour="faint"),
            Dot("disc/true", self.centre, self.radius * TRUE_SHARE, None, 1, colour="faint"),
            Text(
                "disc/reach",
                (x, y + self.radius * TRUE_SHARE + 11),
                f"distance {figure(self.reach)}",
                14,
                "middle",
                colour="soft",
            ),
            Text("disc/infinity", (x, y + self.radius - 13), "∞", 20, "middle", colour="soft"),
        ]

    def map_marks(self, ingroup: list[complex], method: Method, cells: int) -> list[Mark]:
        """Colour each place by the ingroup tree that an outgroup there produces. No change, no colour."""
        size, m = 2 * self.radius / cells, len(ingroup)
        offsets = (np.arange(cells) + 0.5) * size - self.radius
        inside = np.hypot(offsets, offsets[:, None]) < self.radius
        rows, columns = inside.nonzero()
        places = self.to_plane(self.centre[0] + offsets[columns], self.centre[1] + offsets[rows])
        shapes: dict[tuple[int, ...], int] = {}
        found = []
        for part in np.array_split(places, 1 + len(places) * m * m // 60_000):
            before, after = split_rows(_with_outgroups(ingroup, part), m, method)
            shapes.setdefault(tuple(before[0].tolist()), 0)
            found += [shapes.setdefault(tuple(row), len(shapes)) for row in after.tolist()]
        grid = np.zeros((cells, cells + 1), int)
        grid[rows, columns] = found

        origin = self.centre[0] - self.radius, self.centre[1] - self.radius
        starts = np.flatnonzero(np.diff(grid.ravel(), prepend=-1))
        runs: dict[int, list[tuple[int, int, int]]] = {}
        for start, end, shape in zip(starts.tolist(), starts[1:].tolist(), grid.ravel()[starts].tolist()):
            runs.setdefault(shape, []).append((*divmod(start, cells + 1), end - start))
        ranked = [number for _, number in sorted(shapes.items()) if number]
        return [
            Region(f"map/{k}", origin, size, tuple(runs[number]), colour=series(k + 1), opacity=0.42)
            for k, number in enumerate(ranked)
        ]


def _with_outgroups(ingroup: list[complex], outgroups: Any) -> Matrix:
    points = np.array(ingroup)
    stack = np.zeros((len(outgroups), len(points) + 1, len(points) + 1))
    stack[:, :-1, :-1] = np.abs(points[:, None] - points)
    stack[:, -1, :-1] = stack[:, :-1, -1] = np.abs(outgroups[:, None] - points)
    return stack
