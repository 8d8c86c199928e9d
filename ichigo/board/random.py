"""RND's generator: Marsaglia's xorshift128, worked out a batch at a time.

It only shifts and XORs. So the batch that follows a state is the XOR of the batches that follow
each of its set bits alone, and on long integers that is quicker than stepping.
"""

from functools import cache, reduce
from itertools import compress
from operator import xor
from struct import pack, unpack

from .component import Component

POWER_ON_SEED = 123456789
_BATCH = 128  # words. A state is the last four
_STATE_BITS = 128


def _as_number(*words: int) -> int:
    """The earliest word is the lowest."""
    return int.from_bytes(pack(f"<{len(words)}I", *words), "little")


def _stepped(state: int) -> int:
    words = list(unpack("<4I", state.to_bytes(16, "little")))
    for _ in range(_BATCH):
        x, w = words[-4], words[-1]
        x ^= x << 11 & 0xFFFFFFFF
        words.append(w ^ w >> 19 ^ x ^ x >> 8)
    return _as_number(*words[4:])


@cache
def _batch_for_each_bit() -> list[int]:
    return [_stepped(1 << bit) for bit in reversed(range(_STATE_BITS))]


_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")
_ALL_BUT_TOP_BITS = _as_number(*[0x7FFFFFFF] * _BATCH)


class Random(Component):
    __slots__ = STATE = ("_ahead", "_state")

    def __init__(self) -> None:
        self.seed(POWER_ON_SEED)

    def seed(self, seed: int) -> None:
        self._state = _as_number(seed & 0xFFFFFFFF, 362436069, 521288629, 88675123)
        self._ahead: list[int] = []  # the next is last

    def draw(self) -> int:
        if not self._ahead:
            self._refill()
        return self._ahead.pop()

    def below(self, limit: int) -> int:
        drawn = self.draw()
        return drawn % limit if limit > 0 else 0

    def _refill(self) -> None:
        bits = f"{self._state:0{_STATE_BITS}b}".encode().translate(_AS_FLAGS)
        batch = reduce(xor, compress(_batch_for_each_bit(), bits))
        self._state = batch >> 32 * _BATCH - _STATE_BITS
        halved = batch >> 1 & _ALL_BUT_TOP_BITS  # RND drops each word's lowest bit
        self._ahead = list(unpack(f">{_BATCH}I", halved.to_bytes(4 * _BATCH)))
