"""Strong clusters and Buneman's splits for many taxa, both by way of single linkage."""

import numpy as np

from ..core.distances import Distances
from ..core.progress import progress
from ..core.splits import Split
from ..core.tolerance import Matrix


def quick_buneman(d: Distances, tolerance: float) -> dict[Split, float]:
    """Seen from any taxon, the far side of a Buneman split is a strong cluster of the Farris transform.

    So the splits are those that every taxon sees, and the index is the least that any taxon finds. Time n^3 log n.
    """
    d = d.restrict(sorted(d.labels))

    def seen_from(anchor: int) -> dict[Split, float]:
        clusters = strong_masks(shared_path(d.values, anchor), tolerance)
        return {Split.from_mask(d.labels, mask): index for mask, index in clusters.items()}

    splits = seen_from(0)
    for anchor in progress(range(1, len(d)), "Buneman splits", len(d) - 1):
        seen = seen_from(anchor)
        splits = {split: min(index, seen[split]) for split, index in splits.items() if split in seen}
    return splits


def shared_path(d: Matrix, anchor: int) -> Matrix:
    """The Farris transform, s(a, b) = (d(a, r) + d(b, r) - d(a, b)) / 2, where r is the anchor."""
    return (d[anchor][:, None] + d[anchor] - d) / 2


def strong_masks(s: Matrix, tolerance: float) -> dict[int, float]:
    """The proper strong clusters as bitmasks of rows, with their indices. Time n^2 log n.

    Only single linkage's clusters can be strong. One of size k is strong when each member's least
    similar fellow still beats that member's (k + 1)-th most similar taxon overall.
    """
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    n = len(s)
    if n < 2:
        return {}
    ranked = np.sort(s, axis=1)[:, ::-1]
    worst = s.diagonal().copy()
    indices = (worst - ranked[:, 1]).tolist()
    rows, masks = list(np.arange(n)[:, None]), [1 << row for row in range(n)]
    gaps = squareform(s.max() - s, checks=False)
    for one, other in linkage(gaps, "single")[:-1, :2].astype(int).tolist():
        a, b = rows[one], rows[other]
        across = s[a[:, None], b]
        both = np.concatenate([a, b])
        worst_across = np.concatenate([across.min(axis=1), across.min(axis=0)])
        worst[both] = np.minimum(worst[both], worst_across)
        rows.append(both)
        masks.append(masks[one] | masks[other])
        indices.append((worst[both] - ranked[both, len(both)]).min())
    return {mask: index for mask, index in zip(masks, indices) if index > tolerance}
