"""The exercises of the lessons: their checks, hints and solutions. Reading on spoils them."""

from . import first_paper, foundations, second_paper  # noqa: F401 (importing them registers their exercises)
from .exercise import check

__all__ = ["check"]
