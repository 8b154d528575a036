"""Comparing the shapes of trees."""

from .answer import Answer
from .errors import InputError, listed
from .splits import Split, by_size, spelled
from .tree import Tree, as_tree


def topology(tree: Tree, tolerance: float = 0.0) -> frozenset[Split]:
    """The shape of a `tree`, with its root and its lengths forgotten.

    Returns the set of its inner splits. An edge no longer than `tolerance` makes no split.

    >>> hc.topology(hc.Tree.from_newick("((A,B),(C,D));"))
    frozenset({A B | C D})
    """
    lengths: dict[int, float] = {}
    n, everyone = len(tree.labels), tree.masks[-1]
    for edge, mask in zip(tree.edges[n:], tree.masks[n:]):
        side = mask ^ everyone if mask & 1 else mask
        lengths[side] = lengths.get(side, 0.0) + edge.length
    return frozenset(
        Split.from_mask(tree.taxa, side)
        for side, length in lengths.items()
        if abs(length) > tolerance and 1 < side.bit_count() < n - 1
    )


def robinson_foulds(one: Tree, other: Tree) -> int:
    """How different are the shapes of the trees `one` and `other`, which must have the same taxa?

    Returns the number of inner splits that only one of them has.

    >>> hc.robinson_foulds(hc.Tree.from_newick("((A,B),C,D);"), hc.Tree.from_newick("((A,C),B,D);"))
    2
    """
    one, other = as_tree(one), as_tree(other)
    if one.taxa != other.taxa:
        odd = listed(sorted(set(one.labels) ^ set(other.labels)))
        raise InputError(f"Only one of the trees has {odd}. Restrict both to the same taxa first.")
    return len({split.mask for split in topology(one)} ^ {split.mask for split in topology(other)})


def is_subdendrogram(part: Tree, whole: Tree, *, rooted: bool = False) -> Answer:
    """Does the tree `whole`, cut down to the taxa of the tree `part`, have the shape of `part`? (Definition 3)

    The paper's definition forgets the root. With `rooted`, clusters are compared instead of splits. Returns an
    Answer. The witness of a no is a split or cluster that only one of the two has.

    >>> hc.is_subdendrogram(hc.Tree.from_newick("((A,C),B,D);"), hc.Tree.from_newick("((A,B),C,(D,E));"))
    No: only one of the trees has the split A C | B D.
    """
    part = as_tree(part)
    cut = as_tree(whole).restrict(part.labels)
    if rooted:
        clusters = by_size(set(part.clusters()) ^ set(cut.clusters()))
        if clusters:
            return Answer.no(f"only one of the trees has the cluster {spelled(clusters[0])}", clusters[0])
    else:
        own, other = topology(part), topology(cut)
        if own != other:
            split = min(own - other or other - own)
            return Answer.no(f"only one of the trees has the split {split}", split)
    return Answer.yes("cut down to the same taxa, the trees have the same shape")
