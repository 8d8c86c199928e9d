"""A DS1307 clock, which runs on the emulated clock."""

from contextlib import suppress
from datetime import datetime, timedelta

from ..board.clock import SECOND
from .device import Card, RegisterDevice

_HALT, _TWELVE_HOURS, _AFTERNOON = 0x80, 0x40, 0x20
_TIME_REGISTERS = 7


def _bcd(number: int) -> int:
    return number // 10 << 4 | number % 10


def _number(bcd: int) -> int:
    return (bcd >> 4) * 10 + (bcd & 15)


class RealTimeClock(RegisterDevice):
    STATE = (*RegisterDevice.STATE, "_since")

    def switch_on(self) -> None:
        self._registers, self._since = bytearray(64), 0
        self._write_time(datetime(2000, 1, 1))

    @property
    def time(self) -> datetime | None:
        """None while the registers hold no possible time."""
        second, minute, hour, _, day, month, year = self._registers[:_TIME_REGISTERS]
        hours = _number(hour & 0x3F)
        if hour & _TWELVE_HOURS:
            hours = _number(hour & 0x1F) % 12 + 12 * bool(hour & _AFTERNOON)
        with suppress(ValueError):
            date = 2000 + _number(year), _number(month), _number(day)
            written = datetime(*date, hours, _number(minute), _number(second & 0x7F))
            return written + timedelta(seconds=self._elapsed())
        return None

    @time.setter
    def time(self, time: datetime) -> None:
        if not 2000 <= time.year < 2100:
            raise ValueError(f"its years are 2000 to 2099, not {time.year}")
        self.set("time", time)

    def card(self) -> Card:
        time = f"{self.time:%Y-%m-%d %H:%M:%S}" if self.time else "--:--"
        return Card("DS1307", lines=tuple(time.split()))

    def apply(self, attribute: str, value: object) -> None:
        assert isinstance(value, datetime)
        self._registers[0], self._since = 0, self._board.clock.now
        self._write_time(value)

    def write(self, data: bytes) -> None:
        self._catch_up()
        super().write(data)

    def read(self, count: int) -> bytes:
        self._catch_up()
        return super().read(count)

    def store(self, number: int, value: int) -> None:
        self._registers[number] = value
        if number == 0:
            self._since = self._board.clock.now

    def _elapsed(self) -> int:
        is_halted = self._registers[0] & _HALT
        return 0 if is_halted else max(self._board.clock.now - self._since, 0) // SECOND

    def _catch_up(self) -> None:
        if (seconds := self._elapsed()) and (time := self.time):
            if days := (time.date() - (time - timedelta(seconds=seconds)).date()).days:
                self._registers[3] = (self._registers[3] - 1 + days) % 7 + 1
            self._write_time(time)
        self._since += seconds * SECOND

    def _write_time(self, time: datetime) -> None:
        registers, hour = self._registers, _bcd(time.hour)
        if registers[2] & _TWELVE_HOURS:
            hour = _TWELVE_HOURS | _AFTERNOON * (time.hour >= 12) | _bcd(time.hour % 12 or 12)
        registers[:3] = _bcd(time.second), _bcd(time.minute), hour
        registers[4:7] = _bcd(time.day), _bcd(time.month), _bcd(time.year % 100)
