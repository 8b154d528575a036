"""The exercises of the lessons: their checks, hints and solutions. Reading on spoils them."""

# Importing a file registers its exercises.
from . import building, clusters, evidence, outliers, own_data, proofs, reading, splits  # noqa: F401
from .exercise import check

__all__ = ["check"]
