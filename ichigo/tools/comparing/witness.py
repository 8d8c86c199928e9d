"""Notes what a run shows, prints, plays and puts on the pins."""

from collections import deque
from collections.abc import Sequence

from ...basic.keywords import Does
from ...basic.outline import Outline
from ...basic.probe import Probe
from ...basic.runtime import Runtime
from ...basic.site import Site
from ...basic.syntax import String, nodes_in
from ...board.memory import ARRAY, PCG, SCREEN, is_direct
from ...board.screen import Writer
from .sights import Picture, Sight

_NOTES_COMPARED = 300
_FIRST_GLYPH, _GLYPH_SIZE = 0xE0, 8
_FIXED_CODES = bytes(range(_FIRST_GLYPH))


class Witness(Probe):
    """Records a run as a series of sights.

    It takes one before each station, which is a statement's address, and one at the run's end. A
    strict witness also takes one after each statement that reads input or may put something out,
    unless it does so only by USR, I2CR or I2CW. Any other witness notes only what a person would
    notice, so that the same picture may be drawn in another way.
    """

    def __init__(self, runtime: Runtime, stations: Sequence[int], is_strict: bool) -> None:
        self._board, self._is_strict = runtime.board, is_strict
        self._stations = {address: number for number, address in enumerate(stations)}
        self._strings = _string_addresses(runtime)
        self.sights: deque[Sight] = deque()
        self._board.screen.on_writer = self._see_writer
        self.begin()

    def begin(self) -> None:
        """Forget what has been seen, for a new run."""
        self.sights.clear()
        self._has_begun = self.has_ended = False
        self._last_look: tuple[Picture, int] | None = None
        self._address = 0
        self._pictures: list[Picture] = []
        self._sounds: list[object] = []
        self._pins: list[object] = []

    def before(self, site: Site) -> bool:
        if not self._has_begun:
            self._has_begun = True
            self._sent, self._wires = self._board.serial.total, self._state_of_wires()
            self._pictures = [self._picture()]
        self._address, self._last_look = site.address, None
        if site.address in self._stations:
            self._take_sight(self._stations[site.address])
        return False

    def after(self, site: Site, next_address: int) -> bool:
        statement, name = site.statement, site.statement.name
        if name == "TEMPO":
            self._sounds.append(self._board.sound.latest_tempo)
        elif statement.does(Does.SOUND):
            self._sounds.append(self._board.sound.score(_NOTES_COMPARED))
        if statement.involves(Does.WIRE):
            self._see_wires()
        if is_direct(site.address):
            return False
        if self._is_strict and (statement.does(Does.ACT) or statement.involves(Does.READ)):
            self._take_sight(name)
        elif name == "WAIT":
            self._see(self._picture())
        return False

    def end(self, how: object = None) -> None:
        """Take the last sight. A message of the machine's own is left out of it."""
        if self._has_begun and not self.has_ended:
            self.has_ended = True
            self._take_sight(("end", how), self._last_look)

    def _see_writer(self, writer: Writer | None) -> None:
        """Note the screen and the serial count before the machine prints a message of its own.

        OK and an error's message come after the run, and the second names a line.
        """
        if writer is Writer.MACHINE and self._last_look is None:
            self._last_look = self._picture(), self._board.serial.total

    def _see(self, picture: Picture) -> None:
        if picture != self._pictures[-1]:
            self._pictures.append(picture)

    def _see_wires(self) -> None:
        if (wires := self._state_of_wires()) != self._wires:
            self._pins.append(wires)
            self._wires = wires
        transfers = self._board.i2c.latest
        while transfers:
            self._pins.append(transfers.popleft()[:2])

    def _state_of_wires(self) -> object:
        return self._board.pins.driven, self._board.serial.baud

    def _picture(self) -> Picture:
        screen, data = self._board.screen, self._board.memory.data
        cells = bytes(screen.cells[: screen.size])
        if self._is_strict:
            glyphs = bytes(data[PCG:ARRAY])
        else:
            shown = sorted({*cells.translate(None, _FIXED_CODES)})
            glyphs = b"".join(data[it * _GLYPH_SIZE : (it + 1) * _GLYPH_SIZE] for it in shown)
        return Picture(cells, glyphs, (screen.on or not self._is_strict, screen.inverted))

    def _take_sight(self, place: object, look: tuple[Picture, int] | None = None) -> None:
        board, serial = self._board, self._board.serial
        picture, sent = look or (self._picture(), serial.total)
        self._see(picture)
        printed = b""
        if sent > self._sent and (self._is_strict or not serial.shows_text):
            printed = serial.since(self._sent).content[: sent - self._sent]
        self.sights.append(
            Sight(
                place,
                tuple(self._pictures),
                printed,
                tuple(self._sounds),
                tuple(self._pins),
                bytes(board.memory.data[ARRAY:SCREEN]),
                self._strings,
                board.clock.now,
                self._address,
            )
        )
        self._sent = sent
        self._pictures, self._sounds, self._pins = [picture], [], []


def _string_addresses(runtime: Runtime) -> range:
    """Return where the text lies, if the program may keep a string's address in a variable."""
    outline = Outline(runtime.program.image, runtime.table)
    stored = (node for it in outline.statements.values() if it.target for node in it.arguments)
    if any(isinstance(it, String) for it in nodes_in(*stored)):
        return range(outline.lines[0].address, outline.lines[-1].end + 1)
    return range(0)
