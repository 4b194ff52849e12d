"""Feltwatch's public Python API. It loads neither OpenCV nor Flask."""

from engine.errors import InputError
from feltwatch.scoring import score

__all__ = ["InputError", "score"]
