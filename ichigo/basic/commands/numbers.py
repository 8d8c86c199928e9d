"""Arithmetic functions, and commands on plain memory."""

import math

from ...board.clock import FRAMES_A_SECOND
from ...board.memory import ARRAY, SCREEN, wrap
from .. import costs
from ..runtime import Runtime
from .registry import ANYWHERE, Needs, keyword

_SINES = [round(256 * math.sin(math.radians(degrees))) for degrees in range(360)]
_JAPANESE = 1


@keyword("SIN", result=(-256, 256))
def sine(_: Runtime, degrees: int) -> int:
    return _SINES[degrees % 360]


@keyword("COS", result=(-256, 256))
def cosine(_: Runtime, degrees: int) -> int:
    return _SINES[wrap(degrees + 90) % 360]


@keyword("SRND")
def seed_random(runtime: Runtime, seed: int) -> None:
    runtime.board.random.seed(seed)


@keyword("VER")
def version(runtime: Runtime, which: int = 0) -> int:
    firmware, layout = runtime.board.firmware, runtime.board.keyboard.layout
    facts = {0: firmware.version, 2: layout, 3: _JAPANESE, 4: FRAMES_A_SECOND}
    return facts.get(which, firmware.platform)


@keyword("LANG")
def language(_: Runtime) -> int:
    return _JAPANESE


@keyword("LEN", Needs.READS, result=(0, 4096))
def length(runtime: Runtime, address: int) -> int:
    return len(runtime.board.memory.string(address))


@keyword("COPY", Needs.CLOCK | Needs.WRITES, acts_before_end_check=True, writes=ANYWHERE)
def copy(runtime: Runtime, to: int, source: int, count: int) -> None:
    runtime.board.clock.left -= abs(count) * costs.COPIED_BYTE
    runtime.board.memory.copy(to, source, count)


@keyword("CLV", Needs.CLOCK | Needs.WRITES, writes=(ARRAY, SCREEN - 1))
def clear_variables(runtime: Runtime) -> None:
    runtime.board.clock.left -= costs.CLEAR_VARIABLES
    runtime.board.memory.clear_variables()
