"""Did my outgroup change my ingroup? Trees, outgroups and holistic clustering, written to be read.

Start with the lessons: `holoclust lab`. The examples in the docstrings assume `import holoclust as hc`.
"""

import importlib
import types

from . import datasets, holistic, outgroups
from .build import build_tree, steps
from .check import check_many, check_outgroup, compare_trees, scan_outgroups
from .core import (
    Alignment,
    ClusterSystem,
    Distances,
    InputError,
    Split,
    SplitSystem,
    Tree,
    is_additive,
    is_metric,
    is_subdendrogram,
    is_ultrametric,
    robinson_foulds,
    topology,
)
from .holistic import buneman_splits, check_survival, neighbor_net, split_decomposition, strong_clusters, weak_clusters
from .io import read_alignment, read_distances, read_tree, write
from .methods.bisecting import bisecting_method
from .methods.own_linkage import linkage_method
from .methods.two_means import two_means
from .outgroups import (
    find_rogue,
    flips,
    force_topology,
    independence_threshold,
    rogue_outlier,
)
from .version import __version__

__all__ = [
    "Alignment",
    "ClusterSystem",
    "Distances",
    "InputError",
    "Split",
    "SplitSystem",
    "Tree",
    "__version__",
    "bisecting_method",
    "build_tree",
    "buneman_splits",
    "check_many",
    "check_outgroup",
    "check_survival",
    "compare_trees",
    "datasets",
    "find_rogue",
    "flips",
    "force_topology",
    "holistic",
    "independence_threshold",
    "is_additive",
    "is_metric",
    "is_subdendrogram",
    "is_ultrametric",
    "linkage_method",
    "neighbor_net",
    "outgroups",
    "read_alignment",
    "read_distances",
    "read_tree",
    "robinson_foulds",
    "rogue_outlier",
    "scan_outgroups",
    "split_decomposition",
    "steps",
    "strong_clusters",
    "topology",
    "two_means",
    "weak_clusters",
    "write",
]


def __getattr__(name: str) -> types.ModuleType:
    """The parts that draw load on first use, so that the mathematics imports quickly and needs no widgets."""
    if name in ("draw", "exercises", "labs", "pictures", "problems"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
