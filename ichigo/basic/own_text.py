"""Finds out whether a program addresses its own text, which then must not move.

No reading of a program can be sure of that. This one follows the values that the text itself
gives to variables, array cells and memory, and takes any other value for a small number.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..board.image import Line, address_of, is_large, lines_of, used_size
from ..board.memory import PROGRAM, PROGRAM_SIZE
from ..board.screen import FULL_WIDTH
from ..wording import tr
from .addresses import Span, addresses_in, enclosing_span, exactly, nodes_in, span_of
from .lint import statements_of
from .program import END_MARK, labels_of
from .reader import Table, string_end
from .syntax import Call, Element, Node, Number, Statement, String, Variable

_SMALL = Span(0, FULL_WIDTH - 1)
_ARRAY = -1  # it stands among the variables' letters
_LONGEST_TABLE = 256

_FAR = 0x3000  # where the text is taken to lie, to tell a string's address from a fixed one

SpanOf = Callable[[Node], Span]


class _Written(NamedTuple):
    line: Line
    offset: int
    statement: Statement


class Reach(NamedTuple):
    """Holds an address inside the program's own text, and the line that uses it."""

    line: int
    address: int

    @property
    def warning(self) -> str:
        """Return the warning for a large program, which does not lie at that address."""
        return tr(
            "line {line} uses #{address:X}, an address in the program's own text; that cannot "
            "work while the program is larger than 1024 bytes",
            line=self.line,
            address=self.address,
        )


def reach_into_text(image: bytes, table: Table) -> Reach | None:
    """Find the first line that has an address inside the program, as it would lie on a board."""
    size = PROGRAM_SIZE if is_large(image) else used_size(lines_of(image)) + len(END_MARK)
    for line, span in _possible_addresses(_statements_in(image, table), _SMALL):
        # Work on the screen may seem to spill over its end, but it starts well inside.
        is_beyond = span.low >= PROGRAM - FULL_WIDTH and span.low + span.high >= 2 * PROGRAM - 1
        if is_beyond and span.overlaps(range(PROGRAM, PROGRAM + size)):
            return Reach(line.number, max(span.low, PROGRAM))
    return None


def lines_read_past_a_string(image: bytes, table: Table) -> set[int]:
    """Return the lines that are read by counting on from a string's address past its end."""
    statements = _statements_in(image, table) if b'"' in image else []
    strings = [it for written in statements for it in _strings_in(written)]
    found: set[int] = set()
    for _, (low, high) in _possible_addresses(statements, exactly(0)) if strings else ():
        if low < _FAR or any(low in it and high in it for it in strings):
            continue
        start = max((it.start for it in strings if it.start <= low), default=low)
        reach = Span(start, high)
        found |= {
            it.number for it in _far_lines(image) if reach.overlaps(range(it.address, it.end))
        }
    return found


def followed_statements(image: bytes, table: Table) -> Iterator[tuple[int, Statement, SpanOf]]:
    """Yield each statement, with its line and a way to get an expression's values there."""
    values = _Values(statements := _statements_in(image, table), _SMALL)
    for written in statements:
        yield written.line.number, written.statement, partial(values.span_of, written=written)
        values.follow(written)


def _strings_in(written: _Written) -> Iterator[range]:
    """Yield the addresses of each string in a statement, with that of its closing quote."""
    for node in nodes_in(*written.statement.arguments):
        if isinstance(node, String):
            end = string_end(written.line.text, written.offset + node.offset)
            yield range(_far(written, node), written.line.start + end + 1)


def _far_lines(image: bytes) -> list[Line]:
    shift = _FAR - address_of(image)
    return [it._replace(address=it.address + shift, end=it.end + shift) for it in lines_of(image)]


def _statements_in(image: bytes, table: Table) -> list[_Written]:
    labels = labels_of(lines := _far_lines(image))
    return [_Written(line, *it) for line in lines for it in statements_of(line.text, table, labels)]


def _far(written: _Written, string: String) -> int:
    return written.line.start + written.offset + string.offset


def _possible_addresses(statements: list[_Written], unknown: Span) -> Iterator[tuple[Line, Span]]:
    """Yield each address that is used, and each value that is stored on the way to one."""
    plain = [it.statement for it in statements]
    pointers, values = _pointers(plain), _Values(statements, unknown)
    targets = {it.arguments[0] for it in plain if it.name in ("GOTO", "GOSUB")}
    previous = None
    for written in statements:
        line, _, statement = written
        if line != previous and Number(line.number) in targets:
            values.forget_changing()
        previous = line
        used = [node for _, node in addresses_in(statement)]
        if _holder(statement) in pointers:
            used += statement.arguments[1:3] if statement.name == "FOR" else statement.arguments[1:]
        for node in used:
            yield line, values.span_of(node, written)
            parts = (it.value for it in nodes_in(node) if isinstance(it, Number))
            yield from ((line, exactly(it)) for it in parts if PROGRAM <= it < _FAR)
        values.follow(written)


def _holder(statement: Statement) -> int | None:
    """Return the variable that a statement sets, or the array."""
    if statement.name not in ("LET", "FOR"):
        return None
    return _name_of(statement.arguments[0])


def _name_of(node: Node) -> int | None:
    if isinstance(node, Variable):
        return node.letter
    return _ARRAY if isinstance(node, Element) else None


def _pointers(statements: list[Statement]) -> set[int | None]:
    """Return the variables, and the array, whose values may end up in an address."""
    nodes = [node for it in statements for _, node in addresses_in(it)]
    found: set[int | None] = set()
    while new := set(map(_name_of, nodes_in(*nodes))) - found - {None}:
        found |= new
        nodes = [node for it in statements if _holder(it) in new for node in it.arguments[1:]]
    return found


class _Values:
    """Tracks what the text has given to each variable so far, and what its tables hold."""

    def __init__(self, statements: list[_Written], unknown: Span) -> None:
        self._unknown = unknown
        self._letters: dict[int, Span] = {}
        self._tables: dict[tuple[str, int], Span] = {}
        self._settings = Counter(_holder(it.statement) for it in statements)
        for written in statements:  # a table may be filled after the line that reads it
            self.follow(written)
        self.forget_changing()

    def forget_changing(self) -> None:
        """Forget each variable that is set twice, since a jump may come from either place."""
        self._letters = {it: span for it, span in self._letters.items() if self._settings[it] == 1}

    def follow(self, written: _Written) -> None:
        """Note what a statement stores."""
        statement = written.statement
        if statement.is_bad or statement.name not in ("LET", "FOR", "POKE"):
            return
        target, *nodes = statement.arguments
        spans = [self.span_of(it, written) for it in nodes]
        if statement.name == "POKE":
            self._fill("PEEK", self.span_of(target, written), spans)
        elif isinstance(target, Element):
            self._fill("[", self.span_of(target.subscript, written), spans)
        elif isinstance(target, Variable):
            self._letters[target.letter] = enclosing_span(*spans[:2])

    def span_of(self, node: Node, written: _Written) -> Span:
        return span_of(node, partial(self._lookup, written))

    def _lookup(self, written: _Written, node: Node, arguments: list[Span]) -> Span:
        if isinstance(node, Variable):
            return self._letters.get(node.letter, self._unknown)
        if isinstance(node, String):
            return exactly(_far(written, node))
        kind = node.name if isinstance(node, Call) else "["
        if arguments and arguments[0].high - arguments[0].low < _LONGEST_TABLE:
            places = ((kind, at) for at in range(arguments[0].low, arguments[0].high + 1))
            if known := [self._tables[it] for it in places if it in self._tables]:
                # Of a table of strings, one stands for all: the text between them is not read.
                return known[0] if known[0].low >= _FAR else enclosing_span(*known)
        return self._unknown

    def _fill(self, kind: str, first: Span, values: list[Span]) -> None:
        if first.low == first.high:
            self._tables |= {(kind, at): it for at, it in enumerate(values, first.low)}
