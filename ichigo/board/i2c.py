"""The I2C bus."""

from collections import deque
from functools import partial
from typing import NamedTuple, Protocol, runtime_checkable

from .outside import Outside


@runtime_checkable
class I2CDevice(Protocol):
    address: int

    def write(self, data: bytes) -> None: ...

    def read(self, count: int) -> bytes: ...


class Transfer(NamedTuple):
    address: int
    written: bytes
    read: bytes | None  # None if nothing answered


class I2C:
    def __init__(self, outside: Outside) -> None:
        self._outside = outside
        self.built_in: dict[int, I2CDevice] = {}  # parts of the machine, which rewind with it
        self.attached: dict[int, I2CDevice] = {}  # a user's own, which are the outside world
        self.latest: deque[Transfer] = deque(maxlen=50)  # this and the next are no state
        self.unanswered: set[int] = set()

    def transfer(self, address: int, data: bytes, count: int = 0) -> bytes | None:
        """Write, and then read. None if nothing answers."""
        exchange = partial(_exchange, (self.attached | self.built_in).get(address), data, count)
        answer = exchange() if address in self.built_in else self._outside.ask("i2c", exchange)
        self.latest.append(Transfer(address, data, answer))
        if answer is None:
            self.unanswered.add(address)
        return answer


def _exchange(device: I2CDevice | None, data: bytes, count: int) -> bytes | None:
    if device is None:
        return None
    if data:
        device.write(data)
    return bytes(device.read(count))[:count].ljust(count, b"\xff") if count > 0 else b""
