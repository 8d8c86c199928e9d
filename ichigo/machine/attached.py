"""What is plugged into a machine: our own devices, a user's, and MixJuice's way to the web."""

from collections.abc import Callable, Iterable
from functools import partial

from ..board import Board
from ..board.i2c import I2CDevice
from ..board.serial_line import SerialDevice
from ..devices import plug_in
from ..devices.missing import Missing
from ..host.web import Gate
from . import events


class Attached:
    def __init__(self, board: Board, names: Iterable[str], gate: Gate) -> None:
        self._board = board
        for name in sorted(set(names)):  # a snapshot lists the components in order
            plug_in(board, name)
        self.names = tuple(board.devices)
        self.own: list[I2CDevice | SerialDevice] = []
        self.missing = Missing(board)
        self.use(gate)

    def use(self, gate: Gate) -> None:
        self.gate = gate
        if "mixjuice" in self.names:
            self._board.devices["mixjuice"].web = gate

    def send_changes_to(self, send: Callable[..., None]) -> None:
        for name, device in self._board.devices.items():
            device.set = partial(send, events.set_device, name)

    def attach(self, device: I2CDevice | SerialDevice) -> None:
        if not isinstance(device, I2CDevice | SerialDevice):
            raise ValueError("a device needs `address`, `write` and `read`, or else `receive`")
        if isinstance(device, I2CDevice):
            bus = self._board.i2c
            if device.address in bus.built_in | bus.attached:
                raise ValueError(f"another device answers at #{device.address:02X}")
            bus.attached[device.address] = device
        if isinstance(device, SerialDevice):
            self._board.line.devices.append(device)
        self.own.append(device)
