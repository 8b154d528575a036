"""Files to nouns, and back. `docs/formats.md` lists the formats and limits."""

from .reading import read_alignment, read_data, read_distances, read_tree
from .writing import write

__all__ = ["read_alignment", "read_data", "read_distances", "read_tree", "write"]
