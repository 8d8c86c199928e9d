"""Picks the processor for a board's machine code."""

from collections.abc import Collection
from importlib.util import find_spec

from ..board import Board
from ..board.firmware import THUMB
from ..board.processor import NoProcessor, Processor
from ..wording import tr


def processor_for(board: Board, routines: Collection[int]) -> Processor:
    firmware = board.firmware
    if firmware.processor != THUMB:
        raise NoProcessor(
            tr(
                "USR: this firmware's machine code is {kind}, which is not emulated",
                kind=firmware.processor,
            )
        )
    if not find_spec("unicorn"):
        raise NoProcessor(
            tr('USR needs an extra: run pip install ".[usr]" where you installed ichigo')
        )
    from .thumb import Thumb

    return Thumb(board, routines)
