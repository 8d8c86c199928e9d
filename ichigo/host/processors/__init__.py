"""Picks the processor for a board's machine code."""

import sys
from collections.abc import Collection
from importlib.util import find_spec

from ...board import Board
from ...board.firmware import THUMB
from ...board.processor import NoProcessor, Processor
from ...wording import tr


def processor_for(board: Board, routines: Collection[int]) -> Processor:
    if sys.platform == "emscripten":
        from .in_browser import processor_in_browser

        return processor_in_browser(board, routines)
    if not find_spec("unicorn"):
        raise NoProcessor(tr("USR needs the unicorn library, which is not installed"))
    from .risc_v import RiscV
    from .thumb import Thumb

    return (Thumb if board.firmware.processor == THUMB else RiscV)(board, routines)
