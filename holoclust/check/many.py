"""The outgroup check on thousands of matrices at once."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..build import MethodLike, as_method
from ..core.distances import Distances
from ..core.errors import InputError
from ..core.labels import default_labels
from ..core.progress import progress
from ..core.tolerance import DOUBLE_PRECISION, SINGLE_PRECISION, Matrix, tolerance_of
from ..fast.stack_splits import SplitRows, StackedEdges, any_lost, mask_type
from ..methods.method import Method
from .experiment import Experiment

NUMBERS_AT_ONCE = 80_000  # Small enough to stay in the processor's cache.
MOST_NUMBERS = 4_000_000
STACK_UP_TO = 200  # Taxa. Beyond that, one tree at a time is as fast.


def check_many(
    stack: ArrayLike | Sequence[Distances], outgroup: int | Iterable[int], method: MethodLike = "nj"
) -> NDArray[np.bool_]:
    """The outgroup check on many matrices, much faster than one at a time.

    `stack` is a list of Distances, or an array of shape (matrices, n, n). `outgroup` is a row number, or
    several. `method` is as for build_tree. Returns an array with `check_outgroup(...).changed` for each matrix.

    >>> ingroup = hc.Distances([3, 3, 5, 5, 2, 3])
    >>> stack = [ingroup.with_taxon("O", row) for row in ([9, 9, 9, 9], [9, 9, 90, 90])]
    >>> hc.check_many(stack, [4])
    array([False,  True])
    """
    matrices, chosen = _as_array(stack), as_method(method)
    ingroup_rows, outgroup_rows = _divide_rows(matrices.shape[1], outgroup)
    order = ingroup_rows + outgroup_rows
    changed = np.zeros(len(matrices), bool)
    for part in chunks(len(matrices), len(order), "Checking"):
        chunk = _checked(matrices[part], part.start)
        if order != sorted(order):
            chunk = chunk[:, order][:, :, order]
        changed[part] = any_lost(*split_rows(chunk, len(ingroup_rows), chosen))

    # A bare array breaks ties by row and is taken as exact. Distances that know better are checked on their own.
    for k, d in enumerate(stack if isinstance(stack, list | tuple) else ()):
        if isinstance(d, Distances) and not d.is_plain:
            experiment = Experiment(d, [d.labels[row] for row in outgroup_rows], chosen)
            changed[k] = bool(experiment.splits_before - experiment.splits_after)
    return changed


def can_stack(method: Method, taxa: int) -> bool:
    return method.stacked is not None and taxa <= STACK_UP_TO


def chunks(count: int, taxa: int, description: str, sites: int = 1) -> Iterable[slice]:
    """Slices that cover `count` matrices, behind a progress bar. Each is worth doing at once, and fits in memory."""
    worthwhile = max(NUMBERS_AT_ONCE // taxa**2, 128)
    step = max(min(worthwhile, MOST_NUMBERS // max(taxa**2, sites)), 1)
    starts = range(0, count, step)
    return (slice(start, min(start + step, count)) for start in progress(starts, description, len(starts)))


def split_rows(stack: Matrix, size: int, method: Method, tolerance: float | None = None) -> tuple[SplitRows, SplitRows]:
    """The splits of the first `size` taxa, without and with the others. The matrices must be valid."""
    count, n, _ = stack.shape
    before: SplitRows = np.zeros((count, max(size - 3, 0)), mask_type(size))
    after = before.copy()
    one_by_one: Iterable[int] = range(count)
    if size >= 4 and method.stacked and can_stack(method, n):
        precision = SINGLE_PRECISION if stack.dtype == np.float32 else DOUBLE_PRECISION
        together = np.ascontiguousarray(stack.transpose(1, 2, 0), float).transpose(2, 0, 1)  # As `fast/` wants it.
        alone = together[:, :size, :size]
        tolerances = tolerance_of(alone, precision) if tolerance is None else np.full(count, tolerance)
        edge_tolerances = method.edge_tolerance(tolerances, together.max(axis=(1, 2)))
        before = StackedEdges(method.stacked(alone, tolerances), size, edge_tolerances).split_rows()
        after = StackedEdges(method.stacked(together, tolerances), size, edge_tolerances).split_rows()
        may_hold_copies = (together <= tolerances[:, None, None]).sum(axis=(1, 2)) > n
        one_by_one = np.flatnonzero(may_hold_copies).tolist()
    labels = default_labels(n)
    for k in one_by_one:
        experiment = Experiment(Distances(stack[k], labels), labels[size:], method, tolerance)
        for rows, splits in ((before, experiment.splits_before), (after, experiment.splits_after)):
            rows[k] = [0] * (rows.shape[1] - len(splits)) + sorted(split.mask for split in splits)
    return before, after


def _as_array(stack: Any) -> NDArray[Any]:
    try:
        matrices = np.asarray([getattr(d, "values", d) for d in stack] if isinstance(stack, list | tuple) else stack)
    except ValueError:
        raise InputError("The matrices differ in size. Give a stack of shape (B, n, n).") from None
    if matrices.ndim != 3 or matrices.shape[1] != matrices.shape[2] or matrices.dtype.kind not in "fiu":
        raise InputError(f"Expected numbers in shape (B, n, n), but got {matrices.dtype} in shape {matrices.shape}.")
    return matrices


def _divide_rows(n: int, outgroup: int | Iterable[int]) -> tuple[list[int], list[int]]:
    """The rows of the ingroup, and those of the outgroup."""
    given = list(outgroup) if isinstance(outgroup, Iterable) else [outgroup]
    for index in given:
        if isinstance(index, bool) or not isinstance(index, int | np.integer) or not -n <= index < n:
            raise InputError(f"The outgroup holds {index!r}, which is not the index of one of the {n} rows.")
    rows = sorted({int(index) % n for index in given})
    if not 0 < len(rows) < n:
        raise InputError("The outgroup is empty, or the ingroup is. Give the indices of some of the rows.")
    return [row for row in range(n) if row not in rows], rows


def _checked(chunk: NDArray[Any], offset: int) -> Matrix:
    """The chunk, with each matrix that is not plainly valid passed through Distances."""
    chunk = chunk if chunk.dtype == np.float32 else chunk.astype(float, copy=False)
    fine = (chunk == chunk.transpose(0, 2, 1)) & (chunk >= 0) & (chunk < np.finfo(chunk.dtype).max / 1e9)
    diagonals = chunk.diagonal(axis1=1, axis2=2)
    if fine.all() and not diagonals.any():
        return chunk
    chunk = chunk.copy()
    for k in np.flatnonzero(~fine.all(axis=(1, 2)) | diagonals.any(axis=1)):
        try:
            chunk[k] = Distances(chunk[k], [f"row {row}" for row in range(chunk.shape[1])]).values
        except InputError as error:
            raise InputError(f"Matrix {offset + k}: {error}") from None
    return chunk
