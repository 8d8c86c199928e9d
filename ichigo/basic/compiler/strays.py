"""Stops a large program where it steps past the screen, since its copy would hit its own text."""

from functools import lru_cache

from ...board.memory import KEYS_HELD, LARGE_PROGRAM, PROGRAM
from ..errors import Error
from ..following import Follower
from ..own_text import follower_of, is_stray
from ..runtime import Runtime
from .draft import Draft
from .values import Value


def guarded(draft: Draft, address: Value, count: str = "") -> Value:
    """Fail if a large program's byte at that address is astray, or one in a run of that count."""
    is_safe = not count and address.high <= 0xFFFF and address.outside(PROGRAM, KEYS_HELD - 1)
    if is_safe or draft.address < LARGE_PROGRAM:
        return address
    at = (address := draft.named(address)).text
    is_near = "" if count else f"{PROGRAM} <= {at} < {KEYS_HELD} and "
    draft.fail(Error.STRAY, f"{is_near}strays({draft.address}, {at}, {count or 1})")
    return address


def strays(runtime: Runtime, statement: int, first: int, count: int) -> bool:
    """Say whether that statement's run of bytes would be in the text of the board's copy."""
    ends = (first, first + count) if count >= 0 else (first + count + 1, first + 1)
    past = range(max(ends[0], PROGRAM), min(ends[1], KEYS_HELD))
    return bool(past) and is_stray(_follower(runtime, runtime.program.layout), statement, past[0])


@lru_cache(maxsize=2)
def _follower(runtime: Runtime, _layout: object) -> Follower:
    """Return the program's follower, which outlives a POKE into one of its strings."""
    return follower_of(runtime.program.image, runtime.table)
