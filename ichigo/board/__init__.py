"""The hardware, a module to a part."""

from collections import deque
from pathlib import Path

from .clock import Clock
from .console import Console
from .editor import Editor
from .firmware import Firmware
from .font import built_in_font
from .i2c import I2C
from .keyboard import Keyboard
from .memory import Memory
from .pins import Pins
from .random import POWER_ON_SEED, Random
from .screen import Screen
from .serial import Serial
from .slots import Slots
from .sound import Sound

_UNREAD_NOTES_LIMIT = 100


class Board:
    def __init__(
        self, firmware: Firmware, slot_folder: Path | None = None, font: bytes | None = None
    ) -> None:
        self.firmware = firmware
        self.clock = Clock(firmware)
        self.memory = Memory(font or built_in_font())
        self.screen = Screen(self.memory, self.clock)
        self.editor = Editor(self.screen)
        self.serial = Serial()
        self.console = Console(self.screen, self.editor, self.serial, self.clock)
        self.keyboard = Keyboard(self.memory, self.clock)
        self.sound = Sound(self.memory, self.clock)
        self.pins = Pins(firmware)
        self.random = Random()
        self.slots = Slots(firmware, slot_folder)
        self.i2c = I2C(self.slots)
        self.notes: deque[str] = deque(maxlen=_UNREAD_NOTES_LIMIT)

    def note(self, text: str) -> None:
        """Tell the host something that the board's own screen has no words for."""
        if text not in self.notes:
            self.notes.append(text)

    def power_on(self) -> None:
        for part in (self.memory, self.screen, self.editor, self.serial, self.keyboard):
            part.power_on()
        self.pins.reset()
        self.random.seed(POWER_ON_SEED)
        self.clock.set_speed(picture=True)
        self.clock.zero_ticks()
        self.sound.beep()
        self.sound.playing = False  # on the board it is over before a line can be typed
