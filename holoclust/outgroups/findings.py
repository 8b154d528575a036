"""What a search for a counterexample returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..core.distances import Distances
from ..core.errors import InputError
from ..core.progress import progress
from ..core.tree import Tree


@dataclass(frozen=True, repr=False)
class Counterexample:
    """Two inputs, and what goes wrong between them. A method's trees come with them."""

    story: str
    first: Distances
    second: Distances
    trees: tuple[Tree, Tree] | None = None
    #: False where the property only asks that some input exist, and the search found none.
    conclusive: bool = True

    def __repr__(self) -> str:
        return f"<Counterexample: {self.story}>"

    def _repr_html_(self) -> str:
        from .views import counterexample_html

        return counterexample_html(self)


@dataclass(frozen=True, repr=False)
class Finding:
    """True in an `if` when no counterexample turned up. That is a test, not a proof."""

    name: str
    trials: int
    counterexample: Counterexample | None

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __repr__(self) -> str:
        if self.counterexample is None:
            return f"{self.name}: no counterexample in {self.trials:,} trials."
        fails = "fails" if self.counterexample.conclusive else "seems to fail"
        return f"{self.name} {fails} (trial {self.trials}). {self.counterexample.story}"

    def _repr_html_(self) -> str:
        from .views import finding_html

        return finding_html(self)


Trial = Callable[[np.random.Generator, int], Counterexample | None]


def search(name: str, trial: Trial, sizes: range, trials: int, seed: int) -> Finding:
    """Run `trial(rng, size)` again and again, small sizes first, so that a counterexample is small."""
    if trials < 1:
        raise InputError(f"A search needs at least one trial, not {trials}.")
    rng = np.random.default_rng(seed)
    for done in progress(range(trials), name, trials):
        if found := trial(rng, sizes[done * len(sizes) // trials]):
            return Finding(name, done + 1, found)
    return Finding(name, trials, None)
