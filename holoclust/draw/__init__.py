"""Pictures of the nouns in `core/`, as scenes, and scenes as SVG, PNG or PDF."""

from .charts import study_chart
from .fano import fano_scene
from .scene import Box, Dot, Line, Scene, Text

__all__ = ["Box", "Dot", "Line", "Scene", "Text", "fano_scene", "study_chart"]
