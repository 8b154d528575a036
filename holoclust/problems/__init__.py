"""Fresh pen-and-paper problems from a seed, each with its working."""

from .problem import Problem, Step
from .sheets import write_sheets
from .skills import SKILLS, make

__all__ = ["SKILLS", "Problem", "Step", "make", "write_sheets"]
