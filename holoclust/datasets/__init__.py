"""Real data and small worked examples. `data/README.md` gives the sources and licences."""

from .catalogue import PLANE, describe, load, load_alignment, names

__all__ = ["PLANE", "describe", "load", "load_alignment", "names"]
