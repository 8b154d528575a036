"""The labs of the lessons. Each call makes a new lab with a state of its own."""

from .basics import joins, rooting
from .evidence import study
from .independence import counterexamples, lemma_six, threshold
from .lab import Frame, Lab
from .overlapping import blend, network, overlap
from .own_data import own_data
from .playground import playground
from .setup import setup_check
from .splitting import noise, quartet_box, split_graph
from .survival import survival
from .volatility import cherry, forcing, safety
from .voting import infinity, shattering, votes

__all__ = [
    "Frame",
    "Lab",
    "blend",
    "cherry",
    "counterexamples",
    "forcing",
    "infinity",
    "joins",
    "lemma_six",
    "network",
    "noise",
    "overlap",
    "own_data",
    "playground",
    "quartet_box",
    "rooting",
    "safety",
    "setup_check",
    "shattering",
    "split_graph",
    "study",
    "survival",
    "threshold",
    "votes",
]
