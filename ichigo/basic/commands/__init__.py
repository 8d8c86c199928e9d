"""The commands and functions that compiled code calls, a module to a topic.

The compiler writes out the rest itself: assignment, PRINT, POKE, PEEK and the flow of control.
"""

from . import devices, display, files, machine_code, numbers, running  # noqa: F401 - they register
from .registry import ANYWHERE, ROUTINES, THE_SCREEN, Needs, Span

__all__ = ["ANYWHERE", "ROUTINES", "THE_SCREEN", "Needs", "Span"]
