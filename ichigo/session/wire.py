"""Passes on to the machine what has come in on a real serial port."""

from collections.abc import Callable

from ..host.port import Cable
from ..machine import Machine


def take_from_wire(wire: Cable, machine: Machine, tell: Callable[[str], None]) -> None:
    """Give the machine what has arrived. If the port has failed, tell why."""
    try:
        machine.write_serial(wire.poll())
    except OSError as error:
        tell(str(error))
