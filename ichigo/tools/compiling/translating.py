"""Translates loops into instructions, a statement at a time, and links them into one piece of code.

No value stays in a register from one statement to the next. So memory is always the only truth,
a POKE into a variable needs no care, and BASIC can be given a turn between any two statements.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...basic.errors import Error
from ...basic.outline import Outline, Place
from ...basic.syntax import Binary, Element, Node, Number, Variable
from ...board.memory import ARRAY_LENGTH, wrap
from .assembler import assemble
from .expressions import Expressions, constant_of, goes_first
from .loops import Loop, Way
from .routines import START, instructions_in, routines_for

PAUSED = "paused"
ERRORS = (Error.INDEX.name, Error.DIVIDE_BY_ZERO.name, Error.ILLEGAL_ARGUMENT.name)

# Where the code may send BASIC: to a statement by its address, to one of ERRORS, or to PAUSED.
Exit = int | str


class Linked(NamedTuple):
    """Holds the finished machine code, with each loop's offset and size."""

    content: bytes
    offsets: list[int]  # USR's argument for each loop, and last the one that resumes
    sizes: list[int]  # of each loop


class Translation:
    """Holds the loops' instructions, which `link` assembles once the exits' lines are known.

    `instructions` maps each statement's address to how many of them one run of it usually takes.
    """

    def __init__(self, outline: Outline, loops: Sequence[Loop]) -> None:
        self._count = len(loops)
        parts = [_Translator(outline, loop, number) for number, loop in enumerate(loops)]
        self.instructions = {at: count for it in parts for at, count in it.instructions.items()}
        rows = [row for it in parts for row in it.rows]
        self._rows = [*rows, f"loop_{len(loops)}:", *routines_for([*rows, "bl lap"])]
        labels = {row.split()[-1] for row in self._rows}
        self.exits: list[Exit] = [*sorted({way for it in loops for way in it.exits})]
        self.exits += [it for it in (PAUSED, *ERRORS) if it in labels]

    def link(self, line_of: Callable[[Exit], int]) -> Linked:
        """Assemble the code, given the number of the line at which each exit goes on."""
        tail = Expressions("exits")
        for way in self.exits:
            tail.emit(f"{_label_of_exit(way)}:")
            tail.value(Number(line_of(way)), 0)
            tail.emit("b leave")
        content, labels = assemble([*START, *self._rows, *tail.rows])
        starts = [labels[f"loop_{it}"] for it in range(self._count + 1)]
        offsets = [it - labels["origin"] for it in (*starts[:-1], labels["resume"])]
        return Linked(content, offsets, [b - a for a, b in pairwise(starts)])


def _label_of_exit(way: Exit) -> str:
    return way if isinstance(way, str) else f"exit_{way}"


class _Translator(Expressions):
    def __init__(self, outline: Outline, loop: Loop, number: int) -> None:
        super().__init__(f"loop_{number}")
        self._outline = outline
        self._order = {place: rank for rank, place in enumerate(loop.ways)}
        self._rank = -1
        self.instructions: dict[int, int] = {}
        self.emit(f"{self.name}:")
        self._go(loop.entry)
        for self._rank, (place, ways) in enumerate(loop.ways.items()):
            start = len(self.rows)
            self.emit(f"{self._label(place)}:")
            self._statement(place, ways)
            going_on = 0.5 if outline.statement(place.address).name == "IF" else 1
            self.instructions[place.address] = instructions_in(self.rows[start:], going_on)

    def _label(self, way: Way) -> str:
        return f"{self.name}_{self._order[way]}" if isinstance(way, Place) else _label_of_exit(way)

    def _is_back(self, way: Way) -> bool:
        return isinstance(way, Place) and self._order[way] <= self._rank

    def _go(self, way: Way) -> None:
        """Emit a jump unless the way leads to the next place, and count a lap if it leads back.

        Every cycle has a jump backward, so counting those lets none run for ever.
        """
        if self._is_back(way):
            self.emit("bl lap")
        if not isinstance(way, Place) or self._order[way] != self._rank + 1:
            self.emit(f"b {self._label(way)}")

    def _fork(self, branch_to: Callable[[str], None], taken: Way, otherwise: Way) -> None:
        """Go one of two ways. The function emits the test, and the branch that goes the second."""
        if not self._is_back(otherwise):
            branch_to(self._label(otherwise))
            self._go(taken)
            return
        detour = f"{self.name}_{self._rank}_back"
        branch_to(detour)
        if self._is_back(taken):
            self.emit("bl lap")
        self.emit(f"b {self._label(taken)}; {detour}:")
        self._go(otherwise)

    def _statement(self, place: Place, ways: tuple[Way, ...]) -> None:
        statement, self.address = self._outline.statement(place.address), place.address
        arguments, self.text = statement.arguments, self._outline.text_of(place.address)
        match statement.name:
            case "IF":
                self._fork(lambda label: self.branch_if(False, arguments[0], label), *ways)
                return
            case "NEXT":
                self.text = self._outline.text_of(place.loops[-1])
                opening = self._outline.statement(place.loops[-1])
                self._fork(lambda label: self._next(opening.arguments, label), *ways)
                return
            case "FOR":
                self._for(arguments)
            case "LET":
                self._let(*arguments)
            case "POKE":
                self._poke(*arguments)
            case "COPY":
                self.value(arguments[0], 0)
                self.value(arguments[1], 1)
                self.signed(arguments[2], 2)
                self.emit("bl copy; bl lap")
        self._go(ways[0])

    def _let(self, target: Node, *values: Node) -> None:
        if isinstance(target, Variable):
            self.value(values[0], 0)
            self.emit(f"strh r0, [r7, #{2 * target.letter}]")
            return
        assert isinstance(target, Element)
        if len(values) == 1 and goes_first(values[0], target):
            self.value(values[0], 0)
            self.array_offset(target.subscript, 1)
            self.emit("strh r0, [r5, r1]")
            return
        self.array_offset(target.subscript, 0)
        for count, value in enumerate(values):
            if count:
                self.emit(f"adds r0, #2; cmp r0, #{2 * ARRAY_LENGTH}; bhs INDEX")
            self.value(value, 1)
            self.emit("strh r1, [r5, r0]")

    def _poke(self, address: Node, *values: Node) -> None:
        self.value(address, 0)
        for count, value in enumerate(values):
            if count:
                self.emit("adds r0, #1")
            self.value(value, 1)
            self.emit("bl poke")

    def _for(self, arguments: tuple[Node, ...]) -> None:
        first, last, step = map(constant_of, _bounds(arguments))
        if first is None or last is None or step is None or (last - first) * step < 0:
            self._read_for(arguments, True)
            self.emit("bl check_step")
        else:
            self._let(*arguments[:2])

    def _next(self, arguments: tuple[Node, ...], label: str) -> None:
        """Emit a NEXT for a FOR with those arguments. It jumps to the label if the loop is over."""
        target, (first, last, step) = arguments[0], map(constant_of, _bounds(arguments))
        if (
            isinstance(target, Variable)
            and first is not None
            and last is not None
            and step
            and (step > 0) == (first <= last)
            and wrap(last + step) == last + step
        ):
            # A step from the limit is then past it, so one test finds both ways of ending.
            sign, is_past = ("+", ">") if step > 0 else ("-", "<")
            stepped = Binary(sign, target, Number(wrap(abs(step))))
            self.branch_if(True, Binary(is_past, stepped, Number(last)), label)
            self.emit(f"strh r0, [r7, #{2 * target.letter}]")
        else:
            self._read_for(arguments, False)
            self.emit(f"bl next; beq {label}")

    def _read_for(self, arguments: tuple[Node, ...], stores: bool) -> None:
        """Leave the variable's address in r0, and the start, the limit and the step above it."""
        target, (first, last, step) = arguments[0], _bounds(arguments)
        if isinstance(target, Variable):
            self.emit(f"movs r0, #{2 * target.letter}; adds r0, r0, r7")
        else:
            assert isinstance(target, Element)
            self.array_offset(target.subscript, 0)
            self.emit("adds r0, r0, r5")
        self.signed(first, 1)
        if stores:
            self.emit("strh r1, [r0, #0]")
        self.signed(last, 2)
        self.signed(step, 3)


def _bounds(arguments: tuple[Node, ...]) -> tuple[Node, ...]:
    """Return a FOR's start, limit and step."""
    return (*arguments[1:], Number(1))[:3]
