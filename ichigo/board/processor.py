"""The port through which USR runs machine code."""

from collections.abc import Collection
from typing import Protocol

from ..wording import tr

# What `run` reports, besides the firmware's routines, which go by their place in flash.
RETURN, DIVIDE = 0x00, 0x02


class ProcessorFault(Exception):
    """The code cannot go on. If it reached something that we lack, `address` says where."""

    def __init__(self, address: int | None = None) -> None:
        self.address = address


class NoProcessor(Exception):
    """Machine code cannot be run here; the message says why."""


class Processor(Protocol):
    """It keeps nothing from one call to the next, so it has no state to save."""

    def call(self, address: int, argument: int) -> None: ...

    def run(self) -> tuple[int, int | None]:
        """Run a burst. Returns its number of instructions, and the routine it called, if any."""

    def arguments(self) -> list[int]:
        """The first four, unsigned."""

    def return_with(self, *results: int) -> None: ...

    def read(self, address: int, count: int) -> bytes:
        """Addresses are the processor's own."""

    def write(self, address: int, content: bytes) -> None: ...


def no_processor(_board: object, _routines: Collection[int]) -> Processor:
    raise NoProcessor(tr("there is no processor to run machine code here"))
