"""The nouns: distances, alignments, trees, splits and clusters."""

from .alignment import Alignment
from .answer import Answer
from .comparing import is_subdendrogram, robinson_foulds, topology
from .distances import Distances
from .errors import InputError
from .geometry import is_additive, is_metric, is_ultrametric
from .splits import Split
from .systems import ClusterSystem, SplitSystem
from .tree import Tree

__all__ = [
    "Alignment",
    "Answer",
    "ClusterSystem",
    "Distances",
    "InputError",
    "Split",
    "SplitSystem",
    "Tree",
    "is_additive",
    "is_metric",
    "is_subdendrogram",
    "is_ultrametric",
    "robinson_foulds",
    "topology",
]
