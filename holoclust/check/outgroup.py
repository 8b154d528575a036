"""Did the outgroup change the ingroup?"""

from collections.abc import Iterable

from ..build import MethodLike, as_method
from ..core.alignment import Alignment
from ..core.errors import InputError
from ..core.inputs import Data, as_distances
from .bootstrap import resample
from .experiment import Experiment
from .report import Report


def check_outgroup(
    data: Data,
    outgroup: str | Iterable[str],
    method: MethodLike = "nj",
    *,
    model: str | None = None,
    bootstrap: int = 0,
    seed: int = 0,
    tolerance: float | None = None,
) -> Report:
    """Build the tree with and without the `outgroup`, and compare the ingroup's inner splits.

    `data` is Distances or an Alignment. `method`, `model` and `tolerance` are as for build_tree. `bootstrap`
    repeats the check on that many resampled alignments, drawn from `seed`. Returns a Report.

    >>> hc.check_outgroup(hc.datasets.load("rodents"), "Platypus")
    <Adding Platypus changed the ingroup's tree under NJ: 2 splits lost, 2 gained.>
    """
    if bootstrap and not isinstance(data, Alignment):
        raise InputError("The bootstrap resamples sites, so it needs an alignment, but these are distances.")
    experiment = Experiment(as_distances(data, model), outgroup, as_method(method), tolerance)
    if not isinstance(data, Alignment):
        return Report(experiment)
    resampled = resample(data, experiment, model, bootstrap, seed) if bootstrap else None
    return Report(experiment, data, data.model(model).name, resampled)
