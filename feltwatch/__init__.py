"""Feltwatch's public Python API. It loads neither OpenCV nor Flask."""

from importlib import import_module
from typing import TYPE_CHECKING

from feltwatch_engine.errors import InputError

__all__ = ["InputError", "score"]

if TYPE_CHECKING:
    from feltwatch.scoring import score
else:

    def __getattr__(name: str) -> object:
        """Imports `score` when it is first used, since every command imports this package."""
        if name != "score":
            raise AttributeError(f"module 'feltwatch' has no attribute {name!r}")
        return import_module("feltwatch.scoring").score
