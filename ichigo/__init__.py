"""An emulator of IchigoJam BASIC."""

from importlib import import_module

TYPE_CHECKING = False  # as `typing` has it, which is slow to import
if TYPE_CHECKING:
    from .files.reading import ListingError
    from .machine import I2CDevice, Machine, SerialDevice
    from .tools.debug.debugger import Debugger

__all__ = ["Debugger", "I2CDevice", "ListingError", "Machine", "SerialDevice"]

_MODULES = {"Debugger": ".tools.debug.debugger", "ListingError": ".files.reading"}


def __getattr__(name: str) -> object:
    """Import each name when it is first used, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, ".machine"), __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
