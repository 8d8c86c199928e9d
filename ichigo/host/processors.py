"""Picks the processor for a board's machine code."""

from collections.abc import Collection
from importlib.util import find_spec

from ..board import Board
from ..board.firmware import THUMB
from ..board.processor import NoProcessor, Processor


def processor_for(board: Board, routines: Collection[int]) -> Processor:
    firmware = board.firmware
    if firmware.processor != THUMB:
        raise NoProcessor(
            f"USR: firmware {firmware.name}'s machine code is {firmware.processor}, "
            "which is not emulated"
        )
    if not find_spec("unicorn"):
        raise NoProcessor("USR needs the extra 'usr': run pip install '.[usr]' in ichigo's folder")
    from .thumb import Thumb

    return Thumb(board, routines)
