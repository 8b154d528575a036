"""One method on one matrix, with and without the outgroup (Definition 4)."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from ..build import METHODS
from ..core.comparing import topology
from ..core.distances import Distances
from ..core.inputs import divide
from ..core.splits import Split, mask_of
from ..core.tree import Tree
from ..fast.ties import could_differ
from ..methods.bme import with_balanced_lengths
from ..methods.method import Method, Run
from .copies import copies_among, with_copies, without_copies

# While an outgroup is dragged or scanned, the same ingroup comes back again and again.
_remembered_run = lru_cache(maxsize=8)(Method.run)


class Experiment:
    """Each tree is built when it is first asked for."""

    def __init__(
        self, d: Distances, outgroup: str | Iterable[str], method: Method, tolerance: float | None = None
    ) -> None:
        self.ingroup, self.outgroup = divide(d.labels, outgroup)
        self.method, self.given_tolerance = method, tolerance
        # With the outgroup in the last rows, its name cannot decide a tie.
        self.together = d.restrict(self.ingroup + self.outgroup)
        self.alone = d.restrict(self.ingroup)

        self.tolerance = self.alone.tolerance_or(tolerance)
        self.tolerance_with_rounding = self.tolerance + (d.rounding if tolerance is None else 0)
        self.edge_tolerance = method.edge_tolerance(self.tolerance_with_rounding, self.together.diameter)

        size = len(self.ingroup)
        self.lookalikes = copies_among(self.together, range(size), self.tolerance)
        self._copies = self.lookalikes | copies_among(self.together, range(size, len(d)), self.tolerance)
        #: The ingroup with one taxon for each group of copies.
        self.distinct = without_copies(self.ingroup, self._copies)
        self._input_before = self.alone.restrict(self.distinct)
        self._input_after = self.together.restrict(without_copies(self.together.labels, self._copies))

    @cached_property
    def _run_before(self) -> Run:
        remember = len(self.alone) <= 100 and self.method in METHODS.values()
        return (_remembered_run if remember else Method.run)(self.method, self._input_before, self.tolerance)

    @cached_property
    def _run_after(self) -> Run:
        return self.method.run(self._input_after, self.tolerance)

    @cached_property
    def before(self) -> Tree:
        return with_copies(self._run_before.tree, self._copies)

    @cached_property
    def after(self) -> Tree:
        return with_copies(self._run_after.tree, self._copies)

    @cached_property
    def measured(self) -> Tree:
        """The ingroup's own tree, unrooted, with lengths fitted to the distances if the method gave none."""
        tree = self._run_before.tree.unrooted()
        is_binary = len(tree.edges) >= 2 * len(self.distinct) - 3
        if is_binary and not self.method.measures:
            tree = with_balanced_lengths(tree, self._input_before)
        return with_copies(tree, self._copies).restrict(self.ingroup)

    @cached_property
    def splits_before(self) -> frozenset[Split]:
        return self.ingroup_splits(self.before)

    @cached_property
    def splits_after(self) -> frozenset[Split]:
        return self.ingroup_splits(self.after)

    def ingroup_splits(self, tree: Tree) -> frozenset[Split]:
        """The inner splits that a tree makes of the ingroup, with copies kept together."""
        splits = topology(tree.restrict(self.distinct), self.edge_tolerance)
        return frozenset(map(self.with_copies, splits))

    def lengths(self, tree: Tree) -> dict[Split, float]:
        """The edge lengths of those splits."""
        return {self.with_copies(s): length for s, length in tree.restrict(self.distinct).splits().inner().items()}

    def with_copies(self, split: Split) -> Split:
        """A split of the distinct taxa as a split of the whole ingroup."""
        if not self.lookalikes:
            return split
        side = [copy for label in split.sides[0] for copy in self.lookalikes.get(label, [label])]
        return Split.from_mask(self.ingroup, mask_of(side, self.ingroup))

    @cached_property
    def tied_before(self) -> bool:
        return self._tie_matters(self._input_before, self._run_before)

    @cached_property
    def tied(self) -> bool:
        """Whether settling a tie in another way could give the ingroup another shape, in either tree."""
        return self.tied_before or self._tie_matters(self._input_after, self._run_after)

    def _tie_matters(self, d: Distances, run: Run) -> bool:
        if len(self.distinct) < 4:
            return False
        tolerance = self.tolerance_with_rounding
        if tolerance > self.tolerance:  # A lead within the input's rounding is a tie too.
            run = self.method.run(d, tolerance)
        if not run.met_a_tie:
            return False
        runs = min(1000, 400_000 // len(d) ** 2)
        return could_differ(lambda referee: self.ingroup_splits(self.method.plain(d, tolerance, referee)), runs)
