"""Three more updates for the loop in `linkage.py`. They treat taxa as points, and clusters as having centres.

Each formula works on squared distances (Lance and Williams 1967), with SciPy's conventions.
"""

from typing import Any

import numpy as np

from ..core.tolerance import Matrix
from .linkage import Sizes, Update


def on_squares(update: Update) -> Update:
    """Apply an update to the squared distances, and take the root of the result."""

    def squared(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
        unit = np.maximum(np.maximum(ac, bc), ab + 1e-308)  # In this unit, no square can overflow.
        square = update((ac / unit) ** 2, (bc / unit) ** 2, (ab / unit) ** 2, sizes)
        return unit * np.sqrt(np.maximum(square, 0))

    return squared


@on_squares
def centroid(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """The distance between the clusters' centres of mass."""
    total = sizes.a + sizes.b
    return (sizes.a * ac + sizes.b * bc) / total - sizes.a * sizes.b * ab / total**2


@on_squares
def median(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """The same, but the new centre lies halfway between those of A and B."""
    return (ac + bc) / 2 - ab / 4


@on_squares
def ward(ac: Matrix, bc: Matrix, ab: Any, sizes: Sizes) -> Matrix:
    """How much joining two clusters would add to the spread of taxa round their centres."""
    total = sizes.a + sizes.b + sizes.c
    return ((sizes.a + sizes.c) * ac + (sizes.b + sizes.c) * bc - sizes.c * ab) / total
