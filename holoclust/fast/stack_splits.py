"""The ingroup's splits in a stack of trees, as bitmasks: bit k stands for the taxon in row k."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.tolerance import Matrix
from .stacks import StackedTrees

#: One row per tree: the masks of its inner splits in rising order, padded in front with zeros.
SplitRows = NDArray[Any]


def mask_type(taxa: int) -> type:
    """Machine integers while a mask fits one, and Python's own beyond that."""
    return np.int64 if taxa <= 62 else object


def edge_masks(trees: StackedTrees, ingroup_size: int) -> NDArray[Any]:
    """For each edge, in the shape of `trees.children`, the ingroup taxa below it."""
    joins, _, count = trees.children.shape
    tips, every = joins + 1, np.arange(count)
    below = np.zeros((tips + joins, count), mask_type(ingroup_size))
    for row in range(ingroup_size):
        below[row] = 1 << row
    for node, (left, right) in enumerate(trees.children, start=tips):
        below[node] = below[left, every] | below[right, every]
    return below[trees.children, every]


def inner_splits(masks: NDArray[Any], lengths: Matrix, ingroup_size: int, tolerance: Matrix) -> SplitRows:
    """Edges that make the same split of the ingroup are one edge. Keep the inner ones that have a length."""
    masks, lengths = masks.reshape(-1, masks.shape[-1]).T, lengths.reshape(-1, masks.shape[-1]).T
    everyone = (1 << ingroup_size) - 1
    masks = np.where(masks & 1, masks ^ everyone, masks)  # As in Split: the side without the first taxon.
    order = masks.argsort(axis=1)
    masks, lengths = np.take_along_axis(masks, order, axis=1), np.take_along_axis(lengths, order, axis=1)

    is_first = np.ones(masks.shape, bool)
    is_first[:, 1:] = masks[:, 1:] != masks[:, :-1]
    totals = np.zeros(masks.shape)
    totals[is_first] = np.add.reduceat(lengths.ravel(), np.flatnonzero(is_first))

    sizes = np.bitwise_count(masks).astype(int)
    real = (np.abs(totals) > tolerance[:, None]) & (sizes > 1) & (sizes < ingroup_size - 1)
    return np.sort(np.where(real, masks, 0), axis=1)[:, 3 - ingroup_size :]


def any_lost(before: SplitRows, after: SplitRows) -> NDArray[np.bool_]:
    """For each row, whether `before` has a split that `after` lacks."""
    both = np.sort(np.hstack([before, after]), axis=1)
    shared = (both[:, 1:] == both[:, :-1]) & (both[:, 1:] != 0)
    return (before != 0).sum(axis=1) > shared.sum(axis=1)
