"""Finds out whether a program addresses its own text, which then must not move.

No reading of a program can be sure of that. This one follows the values that the text itself
gives to variables, array cells and memory, and takes any other value for a small number.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..board.image import is_large, lines_of, used_size
from ..board.memory import PROGRAM, PROGRAM_SIZE
from ..board.screen import FULL_WIDTH
from ..wording import tr
from .addresses import ANY, Span, addresses_in, exactly, hull, nodes_in, span_of
from .lint import statements_of
from .program import END_MARK, labels_of
from .reader import Table
from .syntax import Call, Element, Node, Number, Statement, String, Variable

_SMALL = Span(0, FULL_WIDTH - 1)
_ARRAY = -1  # it stands among the variables' letters
_LONGEST_TABLE = 256

_Statements = list[tuple[int, Statement]]  # each with its line's number


class Reach(NamedTuple):
    line: int
    address: int

    @property
    def warning(self) -> str:
        """What to tell the writer of a large program, which does not lie at that address."""
        return tr(
            "line {line} uses #{address:X}, an address in the program's own text; that cannot "
            "work while the program is larger than 1024 bytes",
            line=self.line,
            address=self.address,
        )


def reach_into_text(image: bytes, table: Table) -> Reach | None:
    """Find the first line that has an address inside the program, as it would lie on a board."""
    lines = lines_of(image)
    size = PROGRAM_SIZE if is_large(image) else used_size(lines) + len(END_MARK)
    text, labels = range(PROGRAM, PROGRAM + size), labels_of(lines)
    statements = [
        (it.number, own) for it in lines for _, own in statements_of(it.text, table, labels)
    ]
    for number, span in _possible_addresses(statements):
        # Work on the screen may seem to spill over its end, but it starts well inside.
        is_beyond = span.low >= PROGRAM - FULL_WIDTH and span.low + span.high >= 2 * PROGRAM - 1
        if is_beyond and span.overlaps(text):
            return Reach(number, max(span.low, PROGRAM))
    return None


def _possible_addresses(statements: _Statements) -> Iterator[tuple[int, Span]]:
    """Yield each address that is used, and each value that is stored on the way to one."""
    pointers, values = _pointers(statements), _Values(statements)
    targets = {it.arguments[0] for _, it in statements if it.name in ("GOTO", "GOSUB")}
    previous = None
    for number, statement in statements:
        if number != previous and Number(number) in targets:
            values.forget_changing()
        previous = number
        used = [node for _, node in addresses_in(statement)]
        if _holder(statement) in pointers:
            used += statement.arguments[1:3] if statement.name == "FOR" else statement.arguments[1:]
        for node in used:
            yield number, span_of(node, values.lookup)
            parts = (it for it in nodes_in(node) if isinstance(it, Number))
            yield from ((number, exactly(it.value)) for it in parts if it.value >= PROGRAM)
        values.follow(statement)


def _holder(statement: Statement) -> int | None:
    """Return the variable that a statement sets, or the array."""
    if statement.name not in ("LET", "FOR"):
        return None
    return _name_of(statement.arguments[0])


def _name_of(node: Node) -> int | None:
    if isinstance(node, Variable):
        return node.letter
    return _ARRAY if isinstance(node, Element) else None


def _pointers(statements: _Statements) -> set[int | None]:
    """Return the variables, and the array, whose values may end up in an address."""
    nodes = [node for _, it in statements for _, node in addresses_in(it)]
    found: set[int | None] = set()
    while new := set(map(_name_of, nodes_in(*nodes))) - found - {None}:
        found |= new
        nodes = [node for _, it in statements if _holder(it) in new for node in it.arguments[1:]]
    return found


class _Values:
    """What the text has given to each variable so far, and what its tables hold."""

    def __init__(self, statements: _Statements) -> None:
        self._letters: dict[int, Span] = {}
        self._tables: dict[tuple[str, int], Span] = {}
        self._settings = Counter(_holder(it) for _, it in statements)
        for _, statement in statements:  # a table may be filled after the line that reads it
            self.follow(statement)
        self.forget_changing()

    def forget_changing(self) -> None:
        """A jump comes here, from wherever a variable that is set twice was set last."""
        self._letters = {it: span for it, span in self._letters.items() if self._settings[it] == 1}

    def follow(self, statement: Statement) -> None:
        if statement.is_bad or statement.name not in ("LET", "FOR", "POKE"):
            return
        target, *nodes = statement.arguments
        spans = [span_of(it, self.lookup) for it in nodes]
        if statement.name == "POKE":
            self._fill("PEEK", span_of(target, self.lookup), spans)
        elif isinstance(target, Element):
            self._fill("[", span_of(target.subscript, self.lookup), spans)
        elif isinstance(target, Variable):
            self._letters[target.letter] = hull(*spans[:2])

    def lookup(self, node: Node, arguments: list[Span]) -> Span:
        if isinstance(node, Variable):
            return self._letters.get(node.letter, _SMALL)
        if isinstance(node, String):
            return ANY  # it moves with the text
        kind = node.name if isinstance(node, Call) else "["
        if arguments and arguments[0].high - arguments[0].low < _LONGEST_TABLE:
            places = ((kind, at) for at in range(arguments[0].low, arguments[0].high + 1))
            if known := [self._tables[it] for it in places if it in self._tables]:
                return hull(*known)
        return _SMALL

    def _fill(self, kind: str, first: Span, values: list[Span]) -> None:
        if first.low == first.high:
            self._tables |= {(kind, at): it for at, it in enumerate(values, first.low)}
