"""The interpreter's state, which commands and compiled code share."""

from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeVar

from ..board import Board
from .errors import Error
from .program import Program
from .reader import full_table

if TYPE_CHECKING:
    from ..board.cpu import Cpu

LOOP_DEPTH = 6
CALL_DEPTH = 30

# A statement returns the address to go on at, or one of these.
DONE, DONE_QUIETLY = 0, -1


class Wait(Enum):
    """Why the machine hands control back to its caller."""

    TIME = auto()  # it has used the time that it was given
    PROMPT = auto()
    INPUT = auto()
    BUTTON = auto()  # in SLEEP


_Result = TypeVar("_Result")
Activity = Generator[Wait, None, _Result]


class Restart(Exception):
    """Power off and on."""

    def __init__(self, run_slot_0: bool = False) -> None:
        self.run_slot_0 = run_slot_0


class Runtime:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.table = full_table(board.firmware.risc_v)
        self.program = Program(board.memory)
        self.loops: list[int] = []  # the address of each open FOR
        self.calls: list[int] = []  # where each RETURN goes
        self.cpu: Cpu | None = None  # made at the first USR
        self.before_discard: Callable[[], None] = lambda: None  # the program is about to go
        self.power_on()

    def power_on(self) -> None:
        self.clear_stacks()
        self.quiet = False  # OK 2
        self.stopped_in = 0  # the line that CONT restarts
        self.last_slot = 0
        self.mark_saved(None)

    def mark_saved(self, slot: int | None) -> None:
        """The program as it stands can be had again, from that slot or else from a file."""
        self.saved_image, self.saved_slot, self.edited = self.program.image, slot, False

    def clear_stacks(self) -> None:
        self.loops.clear()
        self.calls.clear()

    def say(self, message: bytes) -> None:
        if not self.quiet:
            self.board.console.write(message + b"\n")


def stack_fault(name: str, loop_depth: int, call_depth: int) -> Error | None:
    """The error, if any, that a statement meets with the stacks that deep."""
    if (name, loop_depth) == ("FOR", LOOP_DEPTH) or (name, call_depth) == ("GOSUB", CALL_DEPTH):
        return Error.STACK_OVERFLOW
    if (name, loop_depth) == ("NEXT", 0) or (name, call_depth) == ("RETURN", 0):
        return Error.NOT_MATCH
    return None
