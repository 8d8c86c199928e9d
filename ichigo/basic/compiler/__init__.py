"""Compiles BASIC to Python functions. docs/architecture.md walks through the passes.

Only numbers and our own names go into the generated source, never a user's text.
"""

from . import forms
from .cache import CodeCache, Step
from .optimiser import Optimiser

__all__ = ["CodeCache", "Optimiser", "Step", "forms"]
