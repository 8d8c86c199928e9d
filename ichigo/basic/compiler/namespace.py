"""Every name that generated code may use."""

from math import fmod
from types import MethodType
from typing import Any

from ..commands import ROUTINES
from ..errors import BasicError, Error
from ..runtime import Runtime
from .operators import shift_left


def namespace_for(runtime: Runtime) -> dict[str, Any]:
    board = runtime.board
    clock, memory, console = board.clock, board.memory, board.console

    def seek(number: int) -> int:
        """The line's address, or 0."""
        address, cycles = runtime.program.find(number) or (0, 0)
        clock.left -= cycles
        return address

    def leave(address: int, loops: tuple[int, ...], calls: tuple[int, ...]) -> int:
        runtime.loops[:], runtime.calls[:] = loops, calls
        return address

    def spilled(*pairs: tuple[int, int]) -> bytearray:
        for cell, value in pairs:
            memory.words[cell] = value
        return memory.data

    return {
        "__builtins__": {"abs": abs, "int": int},
        "BasicError": BasicError,
        "Error": Error,
        "fmod": fmod,
        "shift_left": shift_left,
        "clock": clock,
        "memory": memory.data,
        "words": memory.words,
        "plain": memory.plain,
        "poke": memory.poke,
        "spilled": spilled,
        "loops": runtime.loops,
        "calls": runtime.calls,
        "seek": seek,
        "leave": leave,
        "draw": board.random.draw,
        "draw_below": board.random.below,
        "cell_at": board.screen.at,
        "locate": console.locate,
        "newline": console.newline,
        "write": console.write,
        "write_code": console.write_code,
        "write_plain": console.write_plain,
        **{routine.python_name: MethodType(routine.run, runtime) for routine in ROUTINES.values()},
    }
