"""An emulator of IchigoJam BASIC."""

from .files.reading import ListingError
from .machine import I2CDevice, Machine, SerialDevice
from .tools.debug.debugger import Debugger

__all__ = ["Debugger", "I2CDevice", "ListingError", "Machine", "SerialDevice"]
