"""RND's generator: Marsaglia's xorshift128."""

from collections.abc import Generator

POWER_ON_SEED = 123456789


def _xorshift128() -> Generator[int, int | None, None]:
    seed: int | None = POWER_ON_SEED
    while seed is not None:
        x, y, z, w = seed & 0xFFFFFFFF, 362436069, 521288629, 88675123
        seed = yield 0
        while seed is None:
            t = x ^ (x & 0x1FFFFF) << 11
            x, y, z = y, z, w
            w ^= w >> 19 ^ t ^ t >> 8
            seed = yield w >> 1


class Random:
    """The state lives in a generator's locals, where Python reaches it fastest."""

    def __init__(self) -> None:
        self._numbers = _xorshift128()
        self.draw = self._numbers.__next__
        self.draw()

    def seed(self, seed: int) -> None:
        self._numbers.send(seed)

    def below(self, limit: int) -> int:
        drawn = self.draw()
        return drawn % limit if limit > 0 else 0
