"""Random trees and tables in small whole numbers."""

from itertools import combinations
from random import Random

from ..core.distances import Distances
from ..core.geometry import is_metric
from ..core.tree import Tree


def some_tree(rng: Random, taxa: str, longest: int = 1) -> Tree:
    """Unrooted and binary. The edges of the tips are from 1 to `longest`, and the inner ones at most 4."""
    parts = [f"{taxon}:{rng.randint(1, longest)}" for taxon in taxa]
    while len(parts) > 3:
        one, other = (parts.pop(rng.randrange(len(parts))) for _ in range(2))
        parts.append(f"({one},{other}):{rng.randint(1, min(longest, 4))}")
    return Tree.from_newick(f"({','.join(parts)});").restrict(taxa)


def some_table(rng: Random, taxa: str) -> Distances:
    """Distances that are all different and obey the triangle inequality, but need not fit a tree."""
    while True:
        paths = some_tree(rng, taxa, 6).distances()
        values: list[float] = []
        for pair in combinations(taxa, 2):
            value = paths[pair] + rng.randint(0, 3)
            while value in values:
                value += 1
            values.append(value)
        if is_metric(d := Distances(values, taxa)):
            return d
