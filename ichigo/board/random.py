"""RND's generator: Marsaglia's xorshift128."""

from .part import Part

POWER_ON_SEED = 123456789


class Random(Part):
    __slots__ = STATE = ("_w", "_x", "_y", "_z")

    def __init__(self) -> None:
        self.seed(POWER_ON_SEED)

    def seed(self, seed: int) -> None:
        self._x, self._y, self._z, self._w = seed & 0xFFFFFFFF, 362436069, 521288629, 88675123

    def draw(self) -> int:
        x, w = self._x, self._w
        x ^= (x & 0x1FFFFF) << 11
        self._x, self._y, self._z = self._y, self._z, w
        self._w = w = w ^ w >> 19 ^ x ^ x >> 8
        return w >> 1

    def below(self, limit: int) -> int:
        drawn = self.draw()
        return drawn % limit if limit > 0 else 0
