"""Notices that a program has tried to reach a device that is not attached."""

import re

from ..board import Board
from ..board.pins import Pulse
from ..wording import option_advice, tr
from . import DEVICES, about

# A command may follow the cursor codes that `UART 2` sends.
_LINE_START = rb"\n(?:\x13\x0c|\x15..){0,8}"
_PANCAKE_TEXT = (
    rb"(?:PC|PANCAKE) "
    rb"(?:CLEAR|LINE|CIRCLE|STAMP|IMAGE|VIDEO|SPRITE|SOUND|MUSIC|RESET|WBUF|OUT|BPS)"
)
# A binary frame starts with #80, its length and its code.
_FRAMES = ("0400", "0801", "2602", "0e03", "0404", "0405", "0406", "0507", "0608", "0b09", "030d")
_PANCAKE_FRAME = b"|".join(re.escape(bytes.fromhex("80" + it)) for it in _FRAMES)
_COMMANDS = {
    "pancake": _LINE_START + rb"(?:%s|%s)" % (_PANCAKE_TEXT, _PANCAKE_FRAME),
    "mixjuice": _LINE_START + rb"MJ [A-Z]{3}",
}
_OVERLAP = 32  # a command may be cut by the end of what was looked at


class Missing:
    """It looks when it is asked, so printing costs nothing more. Each device is named once."""

    def __init__(self, board: Board) -> None:
        self._board = board
        if "servo" not in board.devices:
            board.pins.on_pulse = self._note_pulse
        self.forget()

    def forget(self) -> None:
        self.names: tuple[str, ...] = ()
        self._addresses: set[int] = set()
        self._began = self._looked_at = self._board.serial.total
        self._has_steered = False
        self._board.i2c.unanswered.clear()

    def notes(self) -> list[str]:
        board, notes = self._board, []
        wanted = self._on_the_serial_line()
        if self._has_steered:
            wanted.append("servo")
        by_address = {address: name for name, (_, address) in DEVICES.items()}
        for address in sorted(board.i2c.unanswered - self._addresses):
            self._addresses.add(address)
            if address in by_address:
                wanted.append(by_address[address])
            elif len(self._addresses) <= 4:  # a scan of the bus is no mistake
                notes.append(tr("nothing answers at I2C address #{at:02X}", at=address & 0xFFFF))
        for name in wanted:
            if name not in self.names and name not in board.devices:
                self.names += (name,)
                text = tr("the program uses {device}, which is not attached", device=about(name))
                notes.append(text + option_advice(tr(": add --device {name}", name=name)))
        return notes

    def _on_the_serial_line(self) -> list[str]:
        serial = self._board.serial
        if self._looked_at == serial.total:
            return []
        start, sent = serial.since(max(self._looked_at - _OVERLAP, self._began))
        self._looked_at = serial.total
        sent = b"\n" * (start == self._began) + sent
        return [name for name, command in _COMMANDS.items() if re.search(command, sent, re.DOTALL)]

    def _note_pulse(self, _pin: str, pulse: Pulse | None) -> None:
        self._has_steered |= bool(pulse and pulse.period_ms == 20 and 0.5 <= pulse.width_ms <= 2.4)
