"""Compiles BASIC to Python functions. docs/architecture.md walks through the passes.

Only numbers and our own names go into the generated source, never a user's text.
"""

from .cache import CodeCache, Step

__all__ = ["CodeCache", "Step"]
