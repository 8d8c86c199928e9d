"""How a Python function becomes a keyword, and what the compiler has to know about it."""

from collections.abc import Callable
from enum import Flag, auto
from inspect import isgeneratorfunction
from typing import NamedTuple, TypeVar

from ...board import memory

Span = tuple[int, int]  # the first and the last address
ANYWHERE: Span = (0, 0xFFFF)
THE_SCREEN: Span = (memory.SCREEN, memory.PROGRAM - 1)
THE_KEYS: Span = (memory.KEY_COUNT, memory.DIRECT_LINE - 1)


class Needs(Flag):
    NOTHING = 0
    CLOCK = auto()  # it reads the clock, takes time, or asks for a pause
    READS = auto()  # it may read A-Z through memory
    WRITES = auto()  # it may change A-Z through memory
    DISTURBS = auto()  # a function that changes memory in the middle of an expression
    ALONE = auto()  # it may fail or change the console's mode, so it is never in a compiled loop
    STEERS = auto()  # it is given the next address, and returns the one to go on at


class Routine(NamedTuple):
    python_name: str
    run: Callable[..., object]  # takes the Runtime, then the arguments
    needs: Needs
    waits: bool  # it is an Activity
    result: tuple[int, int]
    acts_before_end_check: bool
    writes: Span | None  # a watch on this memory keeps it out of compiled loops


ROUTINES: dict[str, Routine] = {}

_Function = TypeVar("_Function", bound=Callable[..., object])


def keyword(
    name: str,
    needs: Needs = Needs.NOTHING,
    result: tuple[int, int] = (-32768, 32767),
    acts_before_end_check: bool = False,
    writes: Span | None = None,
) -> Callable[[_Function], _Function]:
    def register(run: _Function) -> _Function:
        python_name = "do_" + name.lower().replace(".", "_").strip("<>$")
        waits = isgeneratorfunction(run)
        ROUTINES[name] = Routine(
            python_name, run, needs, waits, result, acts_before_end_check, writes
        )
        return run

    return register
