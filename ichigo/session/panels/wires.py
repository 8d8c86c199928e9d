"""What has lately crossed the serial line and the I2C bus, as lines of text."""

from typing import Literal, NamedTuple

from ...board.i2c import Transfer
from ...machine import Machine
from ...wording import tr

_MOST_BYTES, _MOST_OF_A_TRANSFER = 2000, 12
_VISIBLE = {it: f"‹{it:02X}›" for it in range(256) if not 32 <= it < 127}


class WireRow(NamedTuple):
    kind: Literal["heading", "sent", "received", "transfer"]
    text: str


def wire_rows(machine: Machine, most: int = 16) -> list[WireRow]:
    """Return at most that many rows of the latest traffic, the serial line's and then I2C's."""
    bus = [WireRow("transfer", _described(it)) for it in machine.look.transfers[1 - most // 2 :]]
    if bus:
        bus.insert(0, WireRow("heading", "I2C"))
    serial = [
        WireRow("sent", f"→ {line}") if is_sent else WireRow("received", f"← {line}")
        for is_sent, data in machine.look.traffic(_MOST_BYTES)
        for line in (it.decode("latin-1").translate(_VISIBLE) for it in data.split(b"\n") if it)
    ]
    heading = WireRow("heading", tr("Serial line:   → sent   ← received"))
    return [heading, *serial[1 + len(bus) - most :], *bus]


def _described(transfer: Transfer) -> str:
    address, written, read = transfer
    text = f"#{address & 0xFFFF:02X}"
    if written:
        text += f"  → {_digits(written)}"
    if read is None:
        text += f"  {tr('no answer')}"
    elif read:
        text += f"  ← {_digits(read)}"
    return text


def _digits(data: bytes) -> str:
    digits = data[:_MOST_OF_A_TRANSFER].hex(" ").upper()
    return f"{digits}…" if len(data) > _MOST_OF_A_TRANSFER else digits
