"""The pins, as they are from outside the board."""

from collections.abc import Callable

from ..board import pins
from ..board.pins import FULL_SCALE, Pin, Pulse


class PinView:
    """One pin as it is from moment to moment. It cannot be changed through this."""

    __slots__ = ("_pin",)

    is_output: bool
    high: bool
    level: int
    pwm: Pulse | None
    dac: int | None
    wired: int | None

    def __init__(self, pin: Pin) -> None:
        self._pin = pin

    def __getattr__(self, name: str) -> object:
        if name not in PinView.__annotations__:
            raise AttributeError(name)
        return getattr(self._pin, name)


class Wiring:
    """`pins["OUT1"]` is one pin, by the name on the board."""

    def __init__(self, inside: pins.Pins, wire: Callable[[str, int | None], None]) -> None:
        self._inside, self._wire = inside, wire

    def __getitem__(self, name: str) -> PinView:
        return PinView(self._inside[name])

    @property
    def led(self) -> bool:
        return self["LED"].high

    @property
    def colours(self) -> list[tuple[int, int, int]]:
        return list(self._inside.colours)

    @property
    def button(self) -> bool:
        return self._inside.button

    @button.setter
    def button(self, down: bool) -> None:
        self._set("BTN", 0 if down else None)

    def set_input(self, name: str, high: bool | None) -> None:
        """Wire a pin high or low from outside; None disconnects it."""
        self._set(name, None if high is None else FULL_SCALE * bool(high))

    def set_analogue(self, name: str, level: int) -> None:
        if not 0 <= level <= FULL_SCALE:
            raise ValueError(f"an analogue level is 0 to {FULL_SCALE}, not {level}")
        self._set(name, level)

    def _set(self, name: str, level: int | None) -> None:
        self[name]  # a bad name must not get into the history
        self._wire(name, level)
