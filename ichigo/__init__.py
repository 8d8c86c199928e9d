"""An emulator of IchigoJam BASIC."""

from .files.reading import ListingError
from .machine import Machine

__all__ = ["ListingError", "Machine"]
