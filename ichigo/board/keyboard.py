"""Keys held and keys waiting, both kept in memory where a program can PEEK them."""

from collections import deque
from collections.abc import Callable

from . import codes
from .clock import Clock
from .component import Component
from .memory import DIRECT_LINE, KEY_BUFFER, KEY_COUNT, KEYS_HELD, Memory

HELD_BITS = {codes.LEFT: 1, codes.RIGHT: 2, codes.UP: 4, codes.DOWN: 8, codes.SPACE: 16, 88: 32}
BUFFER_SIZE = DIRECT_LINE - KEY_BUFFER


class Keyboard(Component):
    STATE = ("typed", "fed", "escape", "_after_escape", "layout")

    def __init__(self, memory: Memory, clock: Clock) -> None:
        self._data = memory.data
        self._clock = clock
        self.typed: deque[int] = deque()  # given one at a time, when the machine waits for a key
        self.fed: deque[int] = deque()  # given only to a program: to INPUT and INKEY
        self.is_running: Callable[[], bool] = lambda: False
        self.power_on()

    def power_on(self) -> None:
        self.escape = False  # struck, and the run has yet to notice
        self._after_escape: list[tuple[int, bool]] = []
        self.layout = 1

    def hold(self, code: int, down: bool) -> None:
        bit = HELD_BITS.get(bytes((code,)).upper()[0], 0)
        self._data[KEYS_HELD] = self._data[KEYS_HELD] & ~bit | (bit if down else 0)

    def flip(self, code: int) -> None:
        self._data[KEYS_HELD] ^= HELD_BITS[code]

    def strike(self, code: int, escape_breaks: bool = True) -> None:
        """Break empties the buffer, so keys struck just after Esc are held back until then."""
        if self.escape:
            is_repeat = code == codes.ESCAPE and not self._after_escape
            if not is_repeat and len(self._after_escape) < BUFFER_SIZE:
                self._after_escape.append((code, escape_breaks))
        elif code == codes.ESCAPE and not (self.is_running() or self._has_line_waiting()):
            return
        elif code == codes.ESCAPE and escape_breaks:
            self.escape = True
            self._clock.interrupt()
        elif (count := self._data[KEY_COUNT]) < BUFFER_SIZE:
            self._data[KEY_BUFFER + count] = code
            self._data[KEY_COUNT] = count + 1

    def end_run(self) -> None:
        held_back, self._after_escape, self.escape = self._after_escape, [], False
        for key in held_back:
            self.strike(*key)

    @property
    def room(self) -> int:
        return max(BUFFER_SIZE - self._data[KEY_COUNT] - len(self._after_escape), 0)

    def has_key(self) -> bool:
        return self._data[KEY_COUNT] > 0

    def _has_line_waiting(self) -> bool:
        waiting = self._data[KEY_BUFFER : KEY_BUFFER + self._data[KEY_COUNT]]
        return codes.ENTER in waiting or codes.ENTER in self.typed

    def clear(self) -> None:
        self._data[KEY_COUNT] = 0

    def take(self) -> int | None:
        """The oldest key in the buffer."""
        data = self._data
        if not data[KEY_COUNT]:
            return None
        count, key = min(data[KEY_COUNT], BUFFER_SIZE), data[KEY_BUFFER]
        data[KEY_BUFFER : KEY_BUFFER + count - 1] = data[KEY_BUFFER + 1 : KEY_BUFFER + count]
        data[KEY_COUNT] = count - 1
        return key

    def poll(self) -> int | None:
        """The key for a program that asks, and does not wait."""
        if self.fed and not self._data[KEY_COUNT]:
            self.strike(self.fed.popleft())
        return self.take()

    def wait(self, for_program: bool) -> int | None:
        """The key for a machine that is waiting for one."""
        waiting = self.fed if for_program and self.fed else self.typed
        return waiting.popleft() if waiting and not self.has_key() else self.take()
