"""The computer's serial ports, through pyserial. A failure is an OSError of one plain line."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial

from ..board.serial import POWER_ON_BAUD
from ..wording import tr

_WRITE_SECONDS, _MOST_AT_ONCE = 2, 4096


def usb_ports() -> dict[str, str]:
    """Return a port of each USB serial adapter, with its description."""
    from serial.tools.list_ports import comports  # it loads much of the system

    ports = sorted(it for it in comports() if it.vid is not None)
    # With a maker's own driver, macOS lists one adapter twice.
    adapters = {(it.vid, it.pid, it.serial_number, it.location or it.device): it for it in ports}
    return {it.device: it.description for it in adapters.values()}


class Port:
    """A cable to a board, or a wire from the machine."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._fault: OSError | None = None
        try:
            self._port = serial.serial_for_url(
                name, POWER_ON_BAUD, timeout=0, write_timeout=_WRITE_SECONDS, exclusive=True
            )
        except Exception as error:  # each kind of URL has errors of its own
            raise OSError(tr("cannot open {name}: {why}", name=name, why=_why(error))) from error

    @property
    def is_open(self) -> bool:
        return bool(self._port.is_open)

    def write(self, data: bytes) -> None:
        with self._explaining():
            self._port.write(data)

    def close(self) -> None:
        with suppress(OSError):
            self._port.close()

    def receive(self, data: bytes) -> None:
        """From the machine, in the middle of a run: a failure has to wait for `poll`."""
        try:
            if self.is_open:
                self.write(data)
        except OSError as error:
            self._fault = error

    def poll(self) -> bytes:
        if fault := self._fault:
            self._fault = None
            raise fault
        with self._explaining():
            return self._port.read(_MOST_AT_ONCE) if self.is_open else b""

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.close()
            raise OSError(
                tr("{name} has stopped working: is the cable out?", name=self._name)
            ) from error


def _why(error: Exception) -> str:
    """On Windows pyserial gives no number, and its own words are shown."""
    busy = tr("another program is using it")
    reasons: dict[int | None, str] = {
        errno.ENOENT: tr("there is no such port"),
        errno.EACCES: tr("you have no permission; on Linux, join the group dialout"),
        errno.EBUSY: busy,
        errno.EAGAIN: busy,
    }
    return reasons.get(getattr(error, "errno", None), str(error))
