"""Made-up data with a known answer: random trees, sequences that evolve on them, noisy distances."""

from itertools import count

import numpy as np

from ..core.alignment import NUCLEOTIDES, Alignment
from ..core.distances import Distances
from ..core.errors import InputError
from ..core.inputs import as_distances
from ..core.labels import default_labels
from ..core.tolerance import Matrix
from ..core.tree import Edge, Tree


def _random_joins(taxa: int, rng: np.random.Generator) -> list[tuple[int, int]]:
    """(child, parent) for a tree made by joining two lineages at random until one is left."""
    if taxa < 2:
        raise InputError(f"A random tree needs at least two taxa, not {taxa}.")
    lineages, links = list(range(taxa)), []
    for parent in range(taxa, 2 * taxa - 1):
        links += [(lineages.pop(rng.integers(len(lineages))), parent) for _ in range(2)]
        lineages.append(parent)
    return links


def random_tree(taxa: int, *, shortest: float = 0.1, longest: float = 1.0, seed: int = 0) -> Tree:
    """Make up a tree with this many `taxa`.

    Returns an unrooted binary Tree, with edge lengths drawn evenly from `shortest` to `longest`. The same
    `seed` gives the same tree.

    >>> hc.outgroups.random_tree(5).labels
    ('A', 'B', 'C', 'D', 'E')
    """
    rng = np.random.default_rng(seed)
    edges = [Edge(child, parent, 1.0) for child, parent in _random_joins(taxa, rng)]
    shape = Tree.assemble(dict(enumerate(default_labels(taxa))), edges, rooted=False)
    return Tree(shape.labels, tuple(e._replace(length=rng.uniform(shortest, longest)) for e in shape.edges), False)


def clock_tree(taxa: int, *, height: float = 1.0, seed: int = 0) -> Tree:
    """Make up a tree with this many `taxa`, in which all lineages change at one rate.

    Returns a rooted Tree whose tips are all `height` from the root. With k lineages, the wait for a join is
    about 1/k. The same `seed` gives the same tree.

    >>> hc.is_ultrametric(hc.outgroups.clock_tree(5).distances())
    Yes: in every triple the two largest distances are equal.
    """
    rng = np.random.default_rng(seed)
    links = _random_joins(taxa, rng)
    times = np.cumsum(rng.exponential(1 / np.arange(taxa, 1, -1)))
    heights = [0.0] * taxa + (times * height / times[-1]).tolist()
    edges = [Edge(child, parent, heights[parent] - heights[child]) for child, parent in links]
    return Tree.assemble(dict(enumerate(default_labels(taxa))), edges, rooted=True)


def all_trees(labels: tuple[str, ...] | str) -> list[Tree]:
    """List the shapes that a tree on three to eight `labels` can have.

    Returns every unrooted binary Tree, with edges of length 1.

    >>> for tree in hc.outgroups.all_trees("ABCD"):
    ...     print(*hc.topology(tree))
    A D | B C
    A C | B D
    A B | C D
    """
    if not 3 <= len(labels) <= 8:
        raise InputError(f"Trees are listed for 3 to 8 taxa (that is 10,395 trees), not for {len(labels)}.")
    inner = count(len(labels))
    top = next(inner)
    shapes = [[(0, top), (1, top), (2, top)]]
    for tip, new in zip(range(3, len(labels)), inner):
        shapes = [
            [*shape[:k], (child, new), (tip, new), (new, parent), *shape[k + 1 :]]
            for shape in shapes
            for k, (child, parent) in enumerate(shape)
        ]
    tips = dict(enumerate(labels))
    return [Tree.assemble(tips, [Edge(*link, 1.0) for link in shape], rooted=False) for shape in shapes]


def change_matrix(length: float) -> Matrix:
    """Under Jukes-Cantor, the chance of each base at the end of an edge, given the base at its start."""
    if length < 0:
        raise InputError(f"Sequences cannot evolve along an edge of negative length ({length:g}).")
    remembered = np.exp(-4 * length / 3)
    return remembered * np.eye(4) + (1 - remembered) / 4


def evolve(tree: Tree, sites: int, *, seed: int = 0) -> Alignment:
    """Let DNA evolve along a `tree`, under the Jukes-Cantor model.

    An edge's length is its expected number of changes per site. Returns an Alignment of the tips, with this
    many `sites`. The same `seed` gives the same sequences.

    >>> hc.outgroups.evolve(hc.outgroups.clock_tree(4, height=0.1), sites=200)
    <Alignment of 4 nucleotide sequences, 200 sites>
    """
    rng = np.random.default_rng(seed)
    bases = {tree.top: rng.integers(4, size=max(sites, 0), dtype=np.int8)}
    for child, parent, length, _ in reversed(tree.edges):
        shift = rng.choice(4, size=len(bases[parent]), p=change_matrix(length)[0]).astype(np.int8)
        bases[child] = (bases[parent] + shift) % 4
    letters = np.frombuffer(NUCLEOTIDES.encode(), np.uint8)
    return Alignment({label: letters[bases[tip]].tobytes().decode() for tip, label in enumerate(tree.labels)})


def noisy(d: Distances, deviation: float, *, seed: int = 0) -> Distances:
    """Add random error to each distance in `d`.

    The errors are normal, with standard `deviation`, and the same `seed` gives the same ones. Returns new
    Distances, cut off at zero.

    >>> round(hc.outgroups.noisy(hc.Distances([3, 4, 5]), 0.1)["A", "B"], 2)
    2.99
    """
    d = as_distances(d)
    errors = np.triu(np.random.default_rng(seed).standard_normal(d.values.shape), 1) * deviation
    return Distances(np.maximum(d.values + (errors + errors.T), 0), d.labels)
