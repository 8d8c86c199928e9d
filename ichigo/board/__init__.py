"""The hardware, a module to a component."""

from collections import deque
from collections.abc import Callable, Collection
from typing import Any

from .clock import Clock
from .component import Component, Timed
from .console import Console
from .editor import Editor
from .firmware import Firmware
from .font import built_in_font
from .i2c import I2C
from .keyboard import Keyboard
from .memory import PROGRAM_SIZE, Memory
from .outside import Outside
from .pins import Pins
from .processor import Processor, no_processor
from .random import POWER_ON_SEED, Random
from .screen import Screen
from .serial import Serial
from .serial_line import SerialLine
from .slots import Slots, SlotStore
from .sound import Sound

_UNREAD_NOTES_LIMIT = 100


class Board:
    def __init__(
        self,
        firmware: Firmware,
        font: bytes | None = None,
        store: SlotStore | None = None,
        make_processor: Callable[["Board", Collection[int]], Processor] = no_processor,
        plug_in: Callable[["Board"], None] = lambda _: None,
        capacity: int = PROGRAM_SIZE,
    ) -> None:
        self.firmware = firmware
        self.capacity = capacity  # the size of the largest program that it takes
        self.outside = Outside()
        self.clock = Clock(firmware)
        self.memory = Memory(font or built_in_font())
        self.screen = Screen(self.memory, self.clock)
        self.editor = Editor(self.screen)
        self.keyboard = Keyboard(self.memory, self.clock)
        self.serial = Serial(self.keyboard, self.clock, firmware)
        self.line = SerialLine(self.serial, self.keyboard, self.outside)
        self.console = Console(self.screen, self.editor, self.serial, self.clock)
        self.sound = Sound(self.memory, self.clock)
        self.pins = Pins(firmware)
        self.random = Random()
        self.slots = Slots(firmware, store, self.outside)
        self.i2c = I2C(self.outside)
        self.components: list[Component] = [
            it for it in vars(self).values() if isinstance(it, Component)
        ]
        self.devices: dict[str, Any] = {}  # by name; they are among the components too
        self.timed: list[Timed] = [self.sound, self.line]
        self.notes: deque[str] = deque(maxlen=_UNREAD_NOTES_LIMIT)
        self._make_processor, self._plug_in = make_processor, plug_in
        self._processor: Processor | None = None
        plug_in(self)

    def spare(self, capacity: int | None = None) -> "Board":
        """Return another of the same kind, with no way to the saved slots or to other devices."""
        parts = self._make_processor, self._plug_in
        return Board(self.firmware, self.memory.font, None, *parts, capacity or self.capacity)

    @property
    def is_busy(self) -> bool:
        return any(component.is_busy for component in self.timed)

    def processor(self, routines: Collection[int]) -> Processor:
        """It is made at the first USR."""
        self._processor = self._processor or self._make_processor(self, routines)
        return self._processor

    def note(self, text: str) -> None:
        """Tell the host something that the board's own screen has no words for."""
        if text not in self.notes:
            self.notes.append(text)

    def power_on(self) -> None:
        for component in (self.memory, self.screen, self.editor, self.serial, self.keyboard):
            component.power_on()
        self.pins.reset()
        self.random.seed(POWER_ON_SEED)
        self.clock.set_speed(1)
        self.clock.zero_ticks()
        self.sound.beep()
        self.sound.playing = False  # on the board it is over before a line can be typed
