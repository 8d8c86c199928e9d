"""Follows values along the outline, to find the memory that each statement may address."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..board.memory import ARRAY, ARRAY_LENGTH, PROGRAM, VARIABLE_COUNT
from ..board.screen import FULL_WIDTH
from . import origins
from .addresses import Access, accesses_in
from .keywords import ADDRESS_ARGUMENTS, Does
from .origins import UNKNOWN, UNSET, ZERO, Estimate, Origin, joined, whole
from .outline import Outline
from .reader import string_end
from .spans import ANY, Span, enclosing_span, exactly, span_of, widened
from .syntax import Binary, Call, Element, Node, Number, String, Variable, nodes_in

Letters = tuple[Estimate, ...]  # A to Z

_LETTERS = range(VARIABLE_COUNT)
_ALL_UNKNOWN = (UNKNOWN,) * VARIABLE_COUNT
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "<>", "==": "<>", "<>": "="}
_UP = Span(1, ANY.high)
_MOST_STEPS = 100_000
# How often what a statement stores may grow, before it is taken to grow until it is stopped.
_MOST_CHANGES, _MOST_COUNTS = 8, 1


class Reach(NamedTuple):
    """Holds the addresses that a statement may use, counting from one origin."""

    line: int
    statement: int
    access: Access
    origin: Origin
    span: Span

    @property
    def is_sure(self) -> bool:
        """Whether it starts at the screen's end or beyond, and does not merely range that far."""
        return self.span.low >= PROGRAM - FULL_WIDTH

    @property
    def address(self) -> int:
        """The first of its addresses that lies past the screen."""
        return max(self.span.low, PROGRAM)


class Follower:
    """Works out what the variables may hold before each statement, until nothing changes."""

    def __init__(self, outline: Outline, words: Sequence[int]) -> None:
        """Start from those contents of the array and the variables."""
        self.outline = outline
        first = [origins.number(exactly(it)) if it else ZERO for it in words]
        # What each word may ever hold. A variable's has only what a POKE may put there.
        self._words = first[:ARRAY_LENGTH] + [Estimate()] * VARIABLE_COUNT
        self._before: dict[int, Letters] = {}
        self._stored: dict[tuple[int, int], tuple[Estimate, int]] = {}
        self._insides: dict[int, tuple[list[int], set[int]]] = {}
        self._reaches: dict[int, list[Reach]] = {}
        self._stops = defaultdict[Node | None, set[int]](set)  # what a variable is compared with
        self._steps = 0
        self.work = self._sweeps(tuple(first[ARRAY_LENGTH:]))  # a view does a little in each frame

    def reaches(self) -> list[Reach]:
        """Return all that the program may address, in the order of its statements."""
        return [it for address in self.outline.addresses for it in self.reaches_of(address)]

    def reaches_of(self, address: int) -> list[Reach]:
        """Return all that the statement at that address may address."""
        deque(self.work, 0)
        return self._reaches.get(address, [])

    def may_point(self, word: int) -> bool:
        """Say whether an array's cell, or a variable after them, may hold a string's address."""
        deque(self.work, 0)
        held = [it[word - ARRAY_LENGTH] for it in self._before.values() if word >= ARRAY_LENGTH]
        return any(it.string_end for value in (self._words[word], *held) for it in value)

    def _sweeps(self, first: Letters) -> Iterator[None]:
        outline = self.outline
        for line in outline.lines:
            outline.first_statement_of(line)
            yield
        nodes = nodes_in(*(Call(it.name, it.arguments) for it in outline.statements.values()))
        self._has_changed = any(
            isinstance(it, String) or (isinstance(it, Call) and it.name in ADDRESS_ARGUMENTS)
            for it in nodes
        )
        by_hand = [it for it in outline.firsts if it not in outline.live]
        self._before = dict.fromkeys((outline.start, *by_hand), first)
        while self._has_changed:
            self._has_changed = False
            for address in filter(self._before.__contains__, outline.addresses):
                yield
                for way, letters in self._ways_from(address):
                    self._arrive(way or outline.start, letters)  # a second RUN keeps the variables
                if self._steps > _MOST_STEPS:
                    self._words = [UNKNOWN] * len(self._words)
                    for it in outline.addresses:
                        self._note_reaches(it, _ALL_UNKNOWN)
                        yield
                    return

    def _arrive(self, address: int, letters: Letters) -> None:
        self._steps += 1
        if (old := self._before.get(address)) != letters:
            new = self._before[address] = tuple(map(joined, old, letters)) if old else letters
            self._has_changed |= new != old

    def _ways_from(self, address: int) -> Iterator[tuple[int, Letters]]:
        """Yield each statement that may run next, with the variables on the way there."""
        outline, statement = self.outline, self.outline.statement(address)
        self._note_reaches(address, self._before[address])
        letters = self._after_storing(address, self._before[address])
        yield from ((it, letters) for it in outline.targets(address))
        for place, way in enumerate(outline.onward(address)):
            if statement.name == "IF":
                yield way, self._passing(statement.arguments[0], not place, letters, address)
            elif statement.name == "GOSUB":
                ends, changed = self._inside(address)
                for end in ends:
                    yield way, tuple((end if it in changed else letters)[it] for it in _LETTERS)
            else:
                yield way, letters
        if statement.name == "FOR":  # NEXT reads it again
            yield from ((address, it) for it in self._inside(address)[0])
        elif statement.does(Does.END):
            yield outline.start, letters

    def _inside(self, address: int) -> tuple[list[Letters], set[int]]:
        """Return the variables wherever a FOR or a GOSUB closes, and those that it may change."""
        outline = self.outline
        if address not in self._insides:
            body, closers = outline.body_of(address)
            targets = (outline.statement(it).target for it in body)
            changed = {it.letter for it in targets if isinstance(it, Variable)}
            self._insides[address] = closers, changed
            self._steps += len(body)
        closers, changed = self._insides[address]
        return [self._before[it] for it in closers if it in self._before], changed

    def _note_reaches(self, address: int, letters: Letters) -> None:
        found = self._reaches[address] = []
        for access in accesses_in(self.outline.statement(address)):
            value = self._value(address, letters, access.first)
            count = whole(self._value(address, letters, access.size)) if access.size else _UP
            for origin, first in value.items():
                is_no_address = (origin == UNSET and max(value) > UNSET) or (
                    origin <= UNSET and access.keyword == "USR" and not access.is_first
                )
                if not is_no_address:
                    line = self.outline.line_of(address).number
                    span = origins.addressed(origin, first, count)
                    found.append(Reach(line, address, access, origin, span))
                    if access.writes and span.high < PROGRAM:
                        self._fill((span.low - ARRAY) // 2, (span.high - ARRAY) // 2, UNKNOWN)

    def _fill(self, first: int, last: int, value: Estimate) -> None:
        for at in range(max(first, 0), min(last + 1, len(self._words))):
            old, self._words[at] = self._words[at], joined(self._words[at], value)
            self._has_changed |= old != self._words[at]

    def _after_storing(self, address: int, letters: Letters) -> Letters:
        statement = self.outline.statement(address)
        if statement.name == "CLV":
            return (ZERO,) * VARIABLE_COUNT
        target = statement.target
        for place, value in enumerate(self._stored_by(address, letters) if target else ()):
            old, changes = self._stored.get((address, place), (value, 0))
            if (value := joined(old, value)) != old:
                if changes >= (_MOST_COUNTS if statement.is_counting else _MOST_CHANGES):
                    stops = {*span_of(statement.arguments[1 + place]), *self._stops[target]}
                    value = value | {it: widened(old[it], value[it], stops) for it in old}
                changes += 1
            self._stored[address, place] = value, changes
            if isinstance(target, Variable):
                letters = (*letters[: target.letter], value, *letters[target.letter + 1 :])
            elif isinstance(target, Element):
                low, high = whole(self._value(address, letters, target.subscript))
                self._fill(low + place, min(high + place, ARRAY_LENGTH - 1), value)
        return letters

    def _stored_by(self, address: int, letters: Letters) -> list[Estimate]:
        statement = self.outline.statement(address)
        stored = [self._value(address, letters, it) for it in statement.arguments[1:]]
        if statement.name != "FOR":
            return stored if statement.name == "LET" else [UNKNOWN]
        first, last, step = [*map(whole, stored), exactly(1)][:3]
        low, high = enclosing_span(first, last)
        span = Span(first.low if step.low >= 0 else low, first.high if step.high <= 0 else high)
        ends = [it for it in (*stored[0], *stored[1]) if it > UNSET]
        return [dict.fromkeys(ends or [origins.PLAIN], span)]

    def _passing(self, test: Node, is_true: bool, letters: Letters, address: int) -> Letters:
        """Return the variables as they must be for a test to come out that way."""
        match test:
            case Binary(operator, left, right) if operator == ("AND" if is_true else "OR"):
                letters = self._passing(left, is_true, letters, address)
                return self._passing(right, is_true, letters, address)
            case Binary(operator, Variable(letter), right) if operator in _OPPOSITES:
                relation = operator if is_true else _OPPOSITES[operator]
                other = whole(self._value(address, letters, right))
                if isinstance(right, Number):
                    self._stops[Variable(letter)].add(right.value)
                value = origins.passing(letters[letter], relation, other)
                return (*letters[:letter], value, *letters[letter + 1 :])
        return letters

    def _value(self, address: int, letters: Letters, node: Node) -> Estimate:
        value_of = partial(self._value, address, letters)
        self._steps += 1
        match node:
            case Number(number):
                return origins.number(exactly(number))
            case Variable(letter):
                return joined(letters[letter], self._words[ARRAY_LENGTH + letter])
            case Binary("+" | "-" | "|" as operator, left, right):
                return origins.summed(operator, value_of(left), value_of(right))
            case Element(subscript):
                low, high = whole(value_of(subscript))
                cells = self._words[:ARRAY_LENGTH][max(low, 0) : max(high + 1, 0)]
                return origins.gathered({it for cell in cells for it in cell.items()}) or ZERO
            case String(offset):
                end = address + string_end(self.outline.text_of(address), offset)
                return {Origin(end, address + offset): exactly(address + offset)}
            case Call("LEN", (string,)) if all(it.string_end for it in value_of(string)):
                ends = [it.string_end - at for it, span in value_of(string).items() for at in span]
                return origins.number(
                    Span(min(ends), max(ends)) if min(ends) >= 0 else Span(0, 255)
                )
        return origins.number(span_of(node, lambda it: None if it is node else whole(value_of(it))))
