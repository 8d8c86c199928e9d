"""The stored program. It lives in memory; this is an index over it, rebuilt when it changes."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter

from ..board.image import (
    HEADER_SIZE,
    Charges,
    Line,
    address_of,
    encode_line,
    is_large,
    lines_of,
    used_size,
)
from ..board.memory import (
    DIRECT_LINE,
    I2C_SCRATCH,
    KEYS_HELD,
    LARGE_PROGRAM,
    LARGE_PROGRAM_SIZE,
    PROGRAM,
    PROGRAM_LIMIT,
    PROGRAM_SIZE,
    Memory,
    is_direct,
)
from . import costs
from .errors import BasicError, Error
from .reader import label_at, skip_spaces
from .syntax import LabelList

END_MARK = b"\0\0"
LONGEST_LINE = I2C_SCRATCH - DIRECT_LINE
_ADDRESS = attrgetter("address")


def can_be_typed(number: int, text: bytes) -> bool:
    """Say whether the line is short enough for the prompt, with a space after its number."""
    return len(b"%d %s" % (number, text)) <= LONGEST_LINE


def labels_of(lines: list[Line]) -> LabelList:
    return LabelList((label, line.number) for line in lines if (label := label_at(line.text)))


def skip_gap(text: bytes, at: int = 0) -> int:
    """Past spaces, colons and a ' comment: none of them is a statement."""
    while text[(at := skip_spaces(text, at)) : at + 1] == b":":
        at += 1
    return len(text) if text[at : at + 1] == b"'" else at


class _Index:
    def __init__(self, image: bytes) -> None:
        self.lines = lines_of(image)
        self.start = address_of(image)
        self.end = self.start + used_size(self.lines)

    def swap(self, old: Line, new: Line) -> bool:
        """Returns whether the labels are as they were."""
        self.lines[bisect_left(self.lines, old.address, key=_ADDRESS)] = new
        if new.number != old.number:
            vars(self).pop("jumps", None)
        return labels_of([old]) == labels_of([new])

    @cached_property
    def jumps(self) -> dict[int, tuple[int, int]]:
        """The board's search stops at the first number that is large enough."""
        found, highest = {}, -32769
        for passed, line in enumerate(self.lines):
            if line.number > highest:
                highest = line.number
                found[highest] = (line.start, costs.JUMP + passed * costs.LINE_PASSED)
        return found

    @cached_property
    def labels(self) -> LabelList:
        return labels_of(self.lines)


class Program:
    """It lies at #C00 while it fits there, and otherwise above the board's memory."""

    def __init__(self, memory: Memory, capacity: int, instruction_cycles: float = 0) -> None:
        self._memory = memory
        self._capacity = capacity
        self._instruction_cycles = instruction_cycles
        self.charges: Charges = {}
        self._known: _Index | None = None
        self._starts: dict[frozenset[int], dict[int, list[int]]] = {}
        self._after_gap: dict[int, tuple[int, bytes] | None] = {}

    def follow_change(self, start: int, end: int) -> bool:
        """Catch up with a write. True if each line is still in its place, with the same label."""
        self._after_gap.clear()
        if is_direct(start):
            return True
        self._starts.clear()
        line = self.line_at(start) if self._known else None
        if line and end < line.end and not self.charges:  # a charge depends on all of its line
            found = lines_of(self._memory.read(line.address, line.end - line.address))
            if found and found[0].end - PROGRAM == line.end - line.address:
                return self._index.swap(
                    line, line._replace(number=found[0].number, text=found[0].text)
                )
        return False

    def charge(self, charges: Charges) -> None:
        """Let those statements cost what their machine code would, and all others their BASIC."""
        if charges != self.charges:
            self.charges = charges
            self._memory.on_watched_change(PROGRAM, PROGRAM_LIMIT)

    def charge_at(self, address: int) -> int:
        """Return the cycles of that statement's machine code, or 0 if it is not compiled."""
        if not self.charges or not (line := self.line_at(address)):
            return 0
        return round(self.charges.get(line.name_of(address), 0) * self._instruction_cycles)

    def forget(self) -> None:
        self._known = None
        self._after_gap.clear()

    @property
    def _index(self) -> _Index:
        if self._known is None:
            self._known = _Index(self.image)
            self._memory.watch(self._known.start, self._known.end + len(END_MARK))
        return self._known

    @property
    def image(self) -> bytes:
        return self._memory.large_program or bytes(self._memory.data[PROGRAM:PROGRAM_LIMIT])

    @property
    def is_large(self) -> bool:
        return self._memory.large_end > LARGE_PROGRAM

    @property
    def lines(self) -> list[Line]:
        return list(self._index.lines)

    @property
    def layout(self) -> object:
        """A token that stays the same for as long as each line keeps its place."""
        return self._index

    @property
    def size(self) -> int:
        return self._index.end - self._index.start

    @property
    def labels(self) -> LabelList:
        return self._index.labels

    def find(self, number: int) -> tuple[int, int] | None:
        """Where that line's text starts, and the cycles that the search takes."""
        return self._index.jumps.get(number)

    def line_at(self, address: int) -> Line | None:
        lines = self._index.lines
        place = bisect_right(lines, address, key=_ADDRESS) - 1
        return lines[place] if place >= 0 and address < lines[place].end else None

    def text_at(self, address: int) -> bytes:
        """The rest of a stored or direct line. It is watched from now on."""
        limit = KEYS_HELD if address <= KEYS_HELD else I2C_SCRATCH
        if address >= LARGE_PROGRAM:
            limit = self._memory.large_end
        end = self._memory.data.find(0, address, limit)
        end = max(limit, address) if end < 0 else end
        self._memory.watch(address, min(end + 1, max(limit, address)))
        return bytes(self._memory.data[address:end])

    def statement_at(self, address: int) -> tuple[int, bytes] | None:
        """Return the address and text of the next statement from there on, if there is one."""
        passed = []
        while address not in self._after_gap:
            passed.append(address)
            text = self.text_at(address)
            # The board steps over the zeros and the next header without reading its length.
            header = (address + len(text) | 1) + 1
            if (gap := skip_gap(text)) < len(text):
                self._after_gap[address] = address + gap, text[gap:]
            elif header >= self._index.end or is_direct(address):
                self._after_gap[address] = None
            else:
                address = header + HEADER_SIZE
        self._after_gap |= dict.fromkeys(passed, found := self._after_gap[address])
        return found

    def starts_of(self, numbers: frozenset[int]) -> dict[int, list[int]]:
        """Those lines, by their first statement's address. A comment's is the next line's."""
        if numbers not in self._starts:
            starts = self._starts[numbers] = {}
            for line in self.lines:
                if line.number in numbers and (first := self.statement_at(line.start)):
                    starts.setdefault(first[0], []).append(line.number)
        return self._starts[numbers]

    def replace(self, image: bytes) -> None:
        large, small = (image, b"") if is_large(image) else (b"", image)
        self._memory.write(PROGRAM, small.ljust(PROGRAM_SIZE, b"\0") + END_MARK)
        self._memory.hold_large_program(large)

    def put_chain(self, chain: bytes) -> None:
        """Make those the stored lines. Bytes past the end mark stay where they are."""
        if len(chain) > (LARGE_PROGRAM_SIZE if self.is_large else self._capacity):
            raise BasicError(Error.OUT_OF_MEMORY)
        if self.is_large or is_large(chain):
            self.replace(chain)
        else:
            self._memory.write(PROGRAM, chain + END_MARK)

    def store(self, number: int, text: bytes) -> None:
        """Store a line, or with no text delete it."""
        index, data = self._index, self._memory.data
        place = next((line for line in index.lines if line.number >= number), None)
        address = place.address if place else index.end
        tail_start = place.end if place and place.number == number else address
        head, tail = bytes(data[index.start : address]), bytes(data[tail_start : index.end])
        if tail_start != address and not (text and self.is_large):
            self.put_chain(head + tail)  # on a board, even if the new line will not fit
        if text:
            self.put_chain(head + encode_line(number, text) + tail)
