"""The interpreter's state, which commands and compiled code share."""

from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import Any, TypeVar

from ..board import Board
from ..board.component import Component
from ..board.memory import DIRECT_LINE, is_direct
from ..board.screen import Writer
from ..board.slots import MemorySlots
from .errors import Error
from .program import Program
from .provenance import Provenance
from .reader import table_of
from .renumber import Numbering

LOOP_DEPTH = 6
CALL_DEPTH = 30

# A statement returns the address to go on at, or one of these.
DONE, DONE_QUIETLY = 0, -1


class Wait(Enum):
    """Why the machine hands control back to its caller."""

    TIME = auto()  # it has used the time that it was given
    PROBE = auto()  # a probe has paused it before a statement
    PROMPT = auto()
    INPUT = auto()
    BUTTON = auto()  # in SLEEP


_Result = TypeVar("_Result")
Activity = Generator[Wait, None, _Result]


class Restart(Exception):
    """Power off and on."""

    def __init__(self, run_slot_0: bool = False) -> None:
        self.run_slot_0 = run_slot_0


class Happening(Enum):
    """What a look at the machine afterwards would be too late for."""

    ABOUT_TO_GO = auto()  # the program, by a direct command or from outside
    ABOUT_TO_CHAIN = auto()  # by its own LRUN, LOAD, NEW or RESET
    LOADED = auto()  # from `last_slot`
    REBUILT = auto()  # a view has put this machine in another's place, with the same program


class Runtime(Component):
    STATE = ("quiet", "stopped_in", "last_slot", "provenance", "numbering")

    def __init__(self, board: Board) -> None:
        self.board = board
        self.table = table_of(board.firmware)
        self.program = Program(board.memory, board.capacity, board.firmware.thumb_cycles)
        self.loops: list[int] = []  # for each open FOR, the address just after that word
        self.calls: list[int] = []  # where each RETURN goes
        self.provenance = Provenance()
        self.numbering = Numbering()
        self.listeners: list[Callable[[Happening], None]] = []
        self.power_on()

    def power_on(self) -> None:
        self.clear_stacks()
        self.quiet = False  # OK 2
        self.stopped_in = 0  # the line that CONT restarts
        self.last_slot = 0

    def save(self) -> Any:
        return self.loops, self.calls, self.program.charges, super().save()

    def load(self, state: Any) -> None:
        self.loops[:], self.calls[:], charges, rest = state
        self.program.charge(charges)
        super().load(rest)

    def announce(self, happening: Happening) -> None:
        for listener in self.listeners:
            listener(happening)

    def discard_program(self, by_address: int = DIRECT_LINE) -> None:
        chaining = not is_direct(by_address)
        self.announce(Happening.ABOUT_TO_CHAIN if chaining else Happening.ABOUT_TO_GO)
        if not chaining:
            self.provenance = self.provenance.not_run()
            self.board.slots.lent = MemorySlots()
        self.take_program(b"")
        self.stopped_in = 0

    def take_program(self, image: bytes, is_from_store: bool = False) -> None:
        self.program.replace(image)
        self.program.charge({})
        self.provenance = self.provenance.replaced(self.program.image, is_from_store)

    def clear_stacks(self) -> None:
        self.loops.clear()
        self.calls.clear()

    def say(self, message: bytes) -> None:
        self.board.serial.item_ends_line = False
        if not self.quiet:
            self.board.screen.on_writer(Writer.MACHINE)
            self.board.console.write(message + b"\n")
            self.board.screen.on_writer(None)


def stack_fault(name: str, loop_depth: int, call_depth: int) -> Error | None:
    """The error, if any, that a statement meets with the stacks that deep."""
    if (name, loop_depth) == ("FOR", LOOP_DEPTH) or (name, call_depth) == ("GOSUB", CALL_DEPTH):
        return Error.STACK_OVERFLOW
    if (name, loop_depth) == ("NEXT", 0) or (name, call_depth) == ("RETURN", 0):
        return Error.NOT_MATCH
    return None
