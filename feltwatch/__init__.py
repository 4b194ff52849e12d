"""Feltwatch's public Python API. It loads neither OpenCV nor Flask."""

from feltwatch.scoring import score
from feltwatch_engine.errors import InputError

__all__ = ["InputError", "score"]
