"""What a check found, and how to say it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from ..core.alignment import Alignment
from ..core.distances import Distances
from ..core.errors import InputError, counted, listed
from ..core.labels import Labels
from ..core.rooting import collapsed
from ..core.splits import Cluster, Split, braced, by_size, members
from ..core.tree import Tree
from .bootstrap import Bootstrap
from .experiment import Experiment
from .placement import Placement, place_outgroup

if TYPE_CHECKING:
    from ..draw.scene import Scene


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """The answer of `check_outgroup`. As the last line of a cell, it shows itself."""

    experiment: Experiment
    alignment: Alignment | None = None
    model: str | None = None
    bootstrap: Bootstrap | None = None

    def __post_init__(self) -> None:
        # Build both trees now, so that bad input is refused by the call and not by a later look.
        _ = self.experiment.splits_after, self.experiment.splits_before

    @property
    def ingroup(self) -> Labels:
        return self.experiment.ingroup

    @property
    def outgroup(self) -> Labels:
        return self.experiment.outgroup

    @property
    def method(self) -> str:
        return self.experiment.method.name

    @property
    def distances(self) -> Distances:
        return self.experiment.together

    @property
    def before(self) -> Tree:
        """The tree of the ingroup alone."""
        return self.experiment.before

    @property
    def after(self) -> Tree:
        """The tree of the ingroup and the outgroup together."""
        return self.experiment.after

    @cached_property
    def lost(self) -> tuple[Split, ...]:
        """The ingroup's inner splits that are gone once the outgroup is added."""
        return tuple(sorted(self.experiment.splits_before - self.experiment.splits_after))

    @cached_property
    def gained(self) -> tuple[Split, ...]:
        return tuple(sorted(self.experiment.splits_after - self.experiment.splits_before))

    @cached_property
    def kept(self) -> tuple[Split, ...]:
        return tuple(sorted(self.experiment.splits_before & self.experiment.splits_after))

    @cached_property
    def collapsed(self) -> tuple[Split, ...]:
        """The lost splits that no gained split contradicts."""
        if len(self.experiment.splits_after) == len(self.experiment.distinct) - 3:
            return ()  # A fully resolved tree contradicts every split that it lacks.
        return tuple(split for split in self.lost if all(map(split.fits, self.gained)))

    @property
    def changed(self) -> bool:
        return bool(self.lost)

    @property
    def tied(self) -> bool:
        """Whether a tie could change the ingroup's shape. True too if there are too many ties to follow."""
        return self.experiment.tied

    @property
    def lookalikes(self) -> tuple[Labels, ...]:
        """The groups of ingroup taxa with identical rows. Each counts as one taxon."""
        return tuple(self.experiment.lookalikes.values())

    @cached_property
    def _rooting(self) -> tuple[Cluster, ...] | InputError:
        try:
            return _branches_at_root(self.after.root_on(self.outgroup).restrict(self.ingroup))
        except InputError as scattered:
            return scattered

    @property
    def root(self) -> tuple[Cluster, ...] | None:
        """The parts of the ingroup that meet where the outgroup attaches; None if the outgroup is scattered."""
        return None if isinstance(self._rooting, InputError) else self._rooting

    @property
    def root_moved(self) -> bool:
        """Whether a method that finds its own root found another one than the outgroup gives."""
        return self.before.rooted and self.root is not None and self.root != _branches_at_root(self.before)

    @cached_property
    def placement(self) -> Placement:
        """The ingroup's own tree, rooted where the outgroup fits it best."""
        return place_outgroup(self.experiment)

    @property
    def verdict(self) -> str:
        """The answer, in one sentence."""
        adding, tree = f"Adding {listed(self.outgroup, most=2)}", f"the ingroup's tree under {self.method}"
        if len(self.experiment.distinct) < 4:
            return "With fewer than four distinct ingroup taxa there is one unrooted tree: the topology cannot change."
        if self.lost:
            gone = len(self.lost) - len(self.collapsed)
            counts = [(gone, "lost"), (len(self.collapsed), "collapsed"), (len(self.gained), "gained")]
            (count, word), *rest = ((count, word) for count, word in counts if count)
            tally = ", ".join([f"{counted(count, 'split')} {word}", *(f"{count} {word}" for count, word in rest)])
            sentence = f"{adding} changed {tree}: {tally}"
        elif self.gained:
            sentence = f"{adding} kept every split of {tree}, and resolved {len(self.gained)} more"
        else:
            sentence = f"{adding} left {tree} unchanged"
        if self._below_one_site():
            sentence += ", but every lost edge was far shorter than one substitution"
        if self.tied:
            sentence += "; a tie may be the cause" if self.lost or self.gained else ", though a tie could change it"
        return sentence + "."

    def _below_one_site(self) -> bool:
        """A model's correction leaves tiny edges where no site has an opinion. Are those all that was lost?"""
        run = self.experiment
        if not (self.alignment and self.lost and run.method.measures):
            return False
        lengths = run.lengths(self.before)
        return all(abs(lengths[split]) < 0.2 / self.alignment.sites for split in self.lost)

    @property
    def notes(self) -> list[str]:
        """What else a reader should know: the root, look-alikes, the bootstrap."""
        if isinstance(self._rooting, InputError):
            notes = [str(self._rooting)]
        else:
            notes = [f"The outgroup puts the root {_between(self._rooting)}."] if len(self.ingroup) > 1 else []
        if self.root_moved:
            notes.append(f"The root moved: alone, {self.method} put it {_between(_branches_at_root(self.before))}.")
        across, size = self.distances.values[len(self.ingroup) :, : len(self.ingroup)], len(self.ingroup)
        if size >= 4 and across.min() < np.median(self.experiment.alone.values) / 2:
            nearest = self.ingroup[across.min(axis=0).argmin()]
            notes.append(
                f"The outgroup is much nearer to {nearest} than most ingroup taxa are to each other: is it outside?"
            )
        elif size >= 4 and across.min() == across.max():
            notes.append(
                "The outgroup is equally far from every taxon. If a program capped its distances, ignore this root."
            )
        if self.lookalikes:
            groups = listed((braced(group, most=3) for group in self.lookalikes), most=4)
            notes.append(f"Taxa with identical distances count as one: {groups}.")
        if self.bootstrap:
            notes.append(self.bootstrap.summary)
        return notes

    def scene(self) -> Scene:
        """The two trees side by side, as a picture that can be saved."""
        from .panels import comparison_scene

        return comparison_scene(self)

    def save(self, path: str | PathLike[str], *, others: Iterable[Report] = ()) -> None:
        """Write a self-contained HTML page. Its advice also weighs `others`: more checks of the same ingroup."""
        from .page import save_page

        save_page([self, *others], path)

    def __str__(self) -> str:
        changes = []
        for fate, splits in (("lost", self.lost), ("gained", self.gained)):
            changes += [f"  {fate:7} {braced(split.sides[0])} | the rest" for split in splits[:20]]
            changes += [f"  {fate:7} {len(splits) - 20} more"] * (len(splits) > 20)
        return "\n".join([self.verdict, *changes, *self.notes])

    def __repr__(self) -> str:
        return f"<{self.verdict}>"

    def _repr_html_(self) -> str:
        from .page import report_html

        return report_html(self)


def _branches_at_root(tree: Tree) -> tuple[Cluster, ...]:
    tree = collapsed(tree)
    return tuple(by_size(frozenset(members(tree.masks[child], tree.taxa)) for child in tree.children[tree.top]))


def _between(parts: tuple[Cluster, ...]) -> str:
    if len(parts) == 2:
        return f"between {braced(parts[0])} and the rest"
    return f"on the node where {len(parts)} branches meet"
