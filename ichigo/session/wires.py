"""What has lately crossed the serial line and the I2C bus, as lines of text."""

from ..board.i2c import Transfer
from ..machine import Machine
from ..wording import tr

_MOST_BYTES, _MOST_OF_A_TRANSFER = 2000, 12
_VISIBLE = {it: f"‹{it:02X}›" for it in range(256) if not 32 <= it < 127}


def serial_lines(machine: Machine, most: int) -> list[tuple[bool, str]]:
    """Each with whether the board sent it."""
    lines = [
        (is_sent, line.decode("latin-1").translate(_VISIBLE))
        for is_sent, data in machine.look.traffic(_MOST_BYTES)
        for line in data.split(b"\n")
        if line
    ]
    return lines[-most:]


def i2c_lines(machine: Machine, most: int) -> list[str]:
    return [_described(it) for it in machine.look.transfers[-most:]]


def _described(transfer: Transfer) -> str:
    def digits(data: bytes) -> str:
        return data[:_MOST_OF_A_TRANSFER].hex(" ").upper() + "…" * (len(data) > _MOST_OF_A_TRANSFER)

    address, written, read = transfer
    answer = f"  {tr('no answer')}" if read is None else f"  ← {digits(read)}" * bool(read)
    return f"#{address & 0xFFFF:02X}" + f"  → {digits(written)}" * bool(written) + answer
