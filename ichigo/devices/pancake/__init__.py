"""PanCake, the colour and sound board. It listens to the serial line, and never answers."""

from ...board.serial import POWER_ON_BAUD
from ..device import Bitmap, Display
from .art import HEIGHT, PALETTE, WIDTH
from .framing import Framer
from .music import Music
from .painter import Painter


class PanCake(Display):
    TITLE = "PanCake"
    STATE = ("_framer", "_painter", "_baud", "_is_on", "outputs")

    def switch_on(self) -> None:
        self._framer, self._painter = Framer(), Painter()
        self.music = Music(self._board.sound)
        self._baud, self._is_on = POWER_ON_BAUD, True
        self.outputs = 0  # its eight pins
        self._board.line.built_in.append(self._receive)
        self._board.line.open(0)
        self._board.timed.append(self.music)
        self._board.components.append(self.music)

    def bitmap(self) -> Bitmap:
        dots = self._painter.shown() if self._is_on else bytes(WIDTH * HEIGHT)
        return Bitmap((WIDTH, HEIGHT), dots, PALETTE)

    def silence(self, time: int) -> None:
        self.music.now = max(self.music.now, time)
        self.music.do_music_play(0)

    def _receive(self, data: bytes, time: int) -> None:
        self.music.now = time
        heard, parts = self._board.serial.baud == self._baud, (self, self._painter, self.music)
        for name, arguments in self._framer.commands(data if heard else b""):
            owner = next(it for it in parts if hasattr(it, f"do_{name}"))
            getattr(owner, f"do_{name}")(*arguments)

    def do_video(self, is_on: int) -> None:
        self._is_on = bool(is_on)

    def do_out(self, bits: int) -> None:
        self.outputs = bits

    def do_bps(self, low: int, high: int) -> None:
        self._baud = high << 8 | low or POWER_ON_BAUD

    def do_reset(self) -> None:
        self._painter.reset()
        self.music.reset()
