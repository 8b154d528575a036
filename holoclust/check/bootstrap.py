"""The bootstrap: repeat a check on alignments whose sites are drawn, with replacement, from the real ones."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..core.alignment import Alignment
from ..core.errors import InputError, counted
from ..core.pair_counts import for_all_pairs, site_patterns
from ..core.splits import Split
from ..fast.stack_splits import any_lost
from .experiment import Experiment
from .many import chunks, split_rows

MOST_REPLICATES = 100_000


@dataclass(frozen=True, repr=False)
class Bootstrap:
    """Counts over the replicates. A saturated one has a pair without a distance, and so no trees."""

    replicates: int
    seed: int
    saturated: int
    changed: int
    counts_before: Mapping[Split, int]
    counts_after: Mapping[Split, int]

    @property
    def usable(self) -> int:
        return self.replicates - self.saturated

    @property
    def changed_share(self) -> float:
        """The share of usable replicates in which the outgroup changed the ingroup's tree."""
        return self._share(self.changed)

    def support(self, split: Split) -> tuple[float, float]:
        """The share of usable replicates that have an ingroup split, without and with the outgroup."""
        return self._share(self.counts_before.get(split, 0)), self._share(self.counts_after.get(split, 0))

    def _share(self, count: int) -> float:
        return count / self.usable if self.usable else float("nan")

    @property
    def summary(self) -> str:
        if not self.usable:
            return f"All {counted(self.replicates, 'bootstrap replicate')} were saturated, so they say nothing."
        text = f"The outgroup changed the tree in {self.changed_share:.0%} of {self.usable:,} bootstrap replicates."
        return text + (f" Another {self.saturated:,} were saturated and gave no tree." if self.saturated else "")

    def __repr__(self) -> str:
        return f"<{self.summary}>"


def resample(alignment: Alignment, experiment: Experiment, model: str | None, replicates: int, seed: int) -> Bootstrap:
    if (
        isinstance(replicates, bool)
        or not isinstance(replicates, int | np.integer)
        or not 0 < replicates <= MOST_REPLICATES
    ):
        raise InputError(f"bootstrap must be a whole number from 0 to {MOST_REPLICATES:,}, not {replicates!r}.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"The seed must be a whole number, zero or more, not {seed!r}.")
    rng = np.random.default_rng(seed)
    patterns, counts_of_patterns = site_patterns(alignment.restrict(experiment.together.labels).codes)
    shares = counts_of_patterns / alignment.sites
    saturated = changed = 0
    counts: tuple[Counter[int], Counter[int]] = Counter(), Counter()
    for part in chunks(replicates, len(patterns), experiment.method, "Bootstrap"):
        weights = rng.multinomial(alignment.sites, shares, size=part.stop - part.start).astype(float)
        stack = for_all_pairs(patterns, weights, alignment.model(model).formula)
        usable = np.isfinite(stack).all(axis=(1, 2))
        saturated += int((~usable).sum())
        if usable.any():
            rows = split_rows(stack[usable], len(experiment.ingroup), experiment.method, experiment.given_tolerance)
            changed += int(any_lost(*rows).sum())
            for counter, masks in zip(counts, rows):
                counter.update(masks[masks != 0].tolist())
    before, after = ({Split.from_mask(experiment.ingroup, m): n for m, n in counter.items()} for counter in counts)
    return Bootstrap(replicates, seed, saturated, changed, before, after)
