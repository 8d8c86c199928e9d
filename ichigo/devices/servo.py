"""An SG90 servo on each PWM pin."""

from ..board.clock import SECOND
from ..board.pins import Pulse
from .device import Card, Device

_CENTRE_MS, _QUARTER_TURN_MS = 1.45, 0.95
_DEGREES_A_SECOND = 600


class Servos(Device):
    STATE = ("_moves",)

    def switch_on(self) -> None:
        self.pins = [f"OUT{number}" for number in self._board.firmware.pulsed_pins]
        self._moves = dict.fromkeys(self.pins, (0.0, 0.0, 0))  # from, to, and since when
        self._board.pins.on_pulse = self._steer

    def angle(self, pin: str) -> float:
        """From -90 to 90 degrees."""
        if pin not in self._moves:
            raise ValueError(f"there is no servo on {pin!r}, only on {', '.join(self.pins)}")
        start, goal, since = self._moves[pin]
        reach = max(self._board.clock.now - since, 0) / SECOND * _DEGREES_A_SECOND
        return min(max(goal, start - reach), start + reach)

    def card(self) -> Card:
        return Card("SG90", arms=tuple((pin, round(self.angle(pin))) for pin in self.pins))

    def _steer(self, pin: str, pulse: Pulse | None) -> None:
        """Without pulses it goes limp where it is."""
        goal = angle = self.angle(pin)
        if pulse:
            degrees = round((pulse.width_ms - _CENTRE_MS) * 90 / _QUARTER_TURN_MS, 6)
            goal = max(-90, min(degrees, 90))
        self._moves[pin] = angle, goal, self._board.clock.now
