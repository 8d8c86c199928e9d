"""Every name that generated code may use."""

from math import fmod
from types import MethodType
from typing import Any

from ...board.console import LOCATE_CODES
from ...board.memory import ARRAY_LENGTH, VARIABLE_COUNT, shift_left
from ..commands import ROUTINES
from ..commands.display import decimal
from ..errors import BasicError, Error
from ..runtime import Runtime
from .strays import strays
from .values import name_of

_AS_BYTES = [bytes((code,)) for code in range(256)]
_CELLS = {name_of(letter): ARRAY_LENGTH + letter for letter in range(VARIABLE_COUNT)}


def namespace_for(runtime: Runtime) -> dict[str, Any]:
    board = runtime.board
    clock, memory, console = board.clock, board.memory, board.console

    def seek(number: int, searches: bool) -> int:
        """Return the line's address, or 0. Machine code knows it without a search."""
        address, cycles = runtime.program.find(number) or (0, 0)
        clock.left -= cycles * searches
        return address

    def leave(address: int, loops: tuple[int, ...], calls: tuple[int, ...]) -> int:
        runtime.loops[:], runtime.calls[:] = loops, calls
        return address

    def spilled(names: dict[str, int]) -> bytearray:
        for name in names.keys() & _CELLS:
            memory.words[_CELLS[name]] = names[name]
        return memory.data

    return {
        "__builtins__": {"abs": abs, "int": int, "len": len, "locals": locals},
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
        "strays": MethodType(strays, runtime),
        "leave": leave,
        "draw": board.random.draw,
        "draw_below": board.random.below,
        "wait": clock.wait,
        "screen": board.screen,
        "cells": board.screen.cells,
        "editor": board.editor,
        "newline": board.editor.newline,
        "scroll_up": board.screen.scroll_up,
        "decimal": decimal,
        "serial": board.serial,
        "console": console,
        "send": board.serial.sent.extend,
        "as_bytes": _AS_BYTES,
        "locate_codes": LOCATE_CODES,
        "write": console.write,
        "write_code": console.write_code,
        **{routine.python_name: MethodType(routine.run, runtime) for routine in ROUTINES.values()},
    }
