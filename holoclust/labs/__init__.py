"""The labs of the lessons. Each call makes a new lab with a state of its own."""

from .attraction import long_branches
from .boxes import quartet_box, six_distances
from .contests import challenge
from .drill import practice
from .evidence import study
from .independence import counterexamples, lemma_six, threshold
from .lab import Frame, Lab
from .overlapping import blend, network, overlap
from .own_data import own_data
from .playground import playground
from .reading import rooting, rotating, same_tree
from .scores import discount, tilt
from .sequences import mutating, resampling
from .setup import setup_check
from .splitting import noise, split_graph
from .stepping import joins
from .survival import survival
from .volatility import cherry, forcing, safety
from .voting import infinity, shattering, votes

__all__ = [
    "Frame",
    "Lab",
    "blend",
    "challenge",
    "cherry",
    "counterexamples",
    "discount",
    "forcing",
    "infinity",
    "joins",
    "lemma_six",
    "long_branches",
    "mutating",
    "network",
    "noise",
    "overlap",
    "own_data",
    "playground",
    "practice",
    "quartet_box",
    "resampling",
    "rooting",
    "rotating",
    "safety",
    "same_tree",
    "setup_check",
    "shattering",
    "six_distances",
    "split_graph",
    "study",
    "survival",
    "threshold",
    "tilt",
    "votes",
]
