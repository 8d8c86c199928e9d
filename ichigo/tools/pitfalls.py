"""Warns of valid BASIC that is nearly always a mistake, and says what will happen."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..basic.keywords import Does
from ..basic.lint import statements_of
from ..basic.outline import Outline, closure, leading_to
from ..basic.reader import NUMBER, Table, Token
from ..basic.runtime import LOOP_DEPTH
from ..basic.syntax import Binary, Element, Node, Number, Statement, String, Variable, nodes_in
from ..board.memory import ARRAY_LENGTH
from ..files.characters import shown
from ..wording import tr
from .mending.words import runs_words_together

_ORDERS = {"<": int.__lt__, "<=": int.__le__, ">": int.__gt__, ">=": int.__ge__}
_COMPARISONS = ("=", "==", "<>", *_ORDERS)
_LONG_NAME = re.compile(rb"([A-Z]+) *=", re.IGNORECASE)
_SEPARATOR = re.compile(rb'[:;](?=[^"]*[0-9A-Za-z][^"]*$)')  # after the last quote


class Pitfall(NamedTuple):
    """Describes one warning: where its statement starts in the line, and what will happen."""

    start: int
    message: str


def finding_pitfalls(image: bytes, table: Table) -> Generator[None, None, dict[int, list[Pitfall]]]:
    """Find a program's pitfalls, by line number. It yields often, so no frame waits for it."""
    outline = Outline(image, table)
    found: dict[int, list[Pitfall]] = defaultdict(list)
    has_words = not any(runs_words_together(line.text) for line in outline.lines)
    for line in outline.lines:
        yield
        found[line.number] += _in_line(line.text, table, has_words)
        outline.first_statement_of(line)  # it is remembered, so the next step holds up no frame
    for address, message in (yield from _Flow(outline).finding()):
        line = outline.line_of(address)
        found[line.number].append(Pitfall(address - line.start, message))
    return {number: sorted(it) for number, it in found.items() if it}


@lru_cache(maxsize=4096)
def _in_line(text: bytes, table: Table, has_words: bool) -> list[Pitfall]:
    found = []
    for at, statement in statements_of(text, table):
        written = text[at : at + statement.length]
        if not statement.is_bad:
            messages = [
                *(_of_a_comparison(it) for it in nodes_in(*statement.arguments)),
                *(_of_a_value(it) for it in nodes_in(*statement.arguments)),
                *(_of_a_number(it, written) for it in statement.tokens if it.kind == NUMBER),
                _of_a_count(statement),
                _of_an_empty_if(statement, text[at + statement.length :]),
                _of_a_lost_quote(written, table) if statement.name != "REM" else None,
                _of_a_long_name(written, statement) if has_words else None,
            ]
            found += [Pitfall(at, it) for it in dict.fromkeys(messages) if it]
    return found


def _of_a_comparison(node: Node) -> str | None:
    match node:
        case Binary(sign, String(), _) | Binary(sign, _, String()) if sign in _COMPARISONS:
            return tr(
                'this compares with the address of the text, and not its letters; ASC("A") gives '
                "a letter's code"
            )
        case Binary(sign, Binary(first), Number(limit)) if sign in _ORDERS and first in _ORDERS:
            if (result := _ORDERS[sign](0, limit)) == _ORDERS[sign](1, limit):
                text = tr("this is always true") if result else tr("this is never true")
                return text + tr("; compare twice, as in 0<X AND X<9")
        case Binary("OR", Binary(first), Number(value)) if first in _COMPARISONS and value:
            return tr("this is always true") + tr("; compare twice, as in A=1 OR A=2")
        case Binary("OR", Binary("<>", one, Number(a)), Binary("<>", other, Number(b))):
            if one == other and isinstance(one, Variable) and a != b:
                return tr("this is always true") + tr("; to rule out both, write AND")
    return None


def _of_a_value(node: Node) -> str | None:
    match node:
        case Binary("^", Number(left), Number(right)):
            return tr("^ is XOR and not a power, so this gives {value}", value=left ^ right)
        case Element(Number(index)) if not 0 <= index < ARRAY_LENGTH:
            return tr("there is no [{index}]; the array goes from [0] to [101]", index=index)
    return None


def _of_a_number(token: Token, written: bytes) -> str | None:
    """Explain a decimal number that wraps. 32768 is how the lowest is written, after its sign."""
    digits = written[token.start : token.end].replace(b" ", b"")
    if digits.isdigit() and int(digits) != abs(token.value):
        return tr("numbers go up to 32767, so this one becomes {value}", value=token.value)
    return None


def _of_an_empty_if(statement: Statement, rest: bytes) -> str | None:
    if statement.name == "IF" and not rest.strip(b" :") and not statement.involves(Does.ACT):
        return tr("nothing follows this IF on its line, and the next line always runs")
    return None


def _of_a_count(statement: Statement) -> str | None:
    match statement.name, statement.arguments:
        case "FOR", (_, Number(first), Number(last)) if first > last:
            return tr("this FOR stops with Illegal argument; one that counts down needs STEP -1")
    return None


def _of_a_lost_quote(written: bytes, table: Table) -> str | None:
    """Explain a string with no end, if it would be followed by good BASIC had it ended sooner."""
    for mark in _SEPARATOR.finditer(written) if written.count(b'"') % 2 else ():
        closed = written[: mark.start()] + b'"' + written[mark.start() :]
        if not any(it.is_bad for _, it in statements_of(closed, table)):
            code = shown(written[mark.start() :])
            return tr('a " is missing, so {code} is only more text', code=code)
    return None


def _of_a_long_name(written: bytes, statement: Statement) -> str | None:
    """Explain a long name that is set, and that the board reads as a command and a variable."""
    name, cut = _LONG_NAME.match(written), statement.tokens[0].end
    if not name or cut >= name.end(1) or statement.does(Does.BRANCH | Does.STACK):
        return None
    reading = shown(written[:cut] + b" " + written[cut:].rstrip(b" "))
    why = tr("a variable's name has only one letter, as in A=1")
    return tr("this is read as {reading}, and sets nothing", reading=reading) + "; " + why


class _Flow:
    """Finds the FORs and GOSUBs that are never closed, and what closes one that was never opened.

    Where a run meets a fault or a computed jump, anything may follow, and nothing is said.
    """

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._named: dict[str, list[int]] = defaultdict(list)
        self._after: dict[int, list[int]] = {}  # with each GOSUB stepped over
        self._before: dict[int, list[int]] = defaultdict(list)
        self._ends: set[int] = set()
        self._unsure: list[int] = []

    def finding(self) -> Generator[None, None, list[tuple[int, str]]]:
        """Find the statements to warn of, each with its message."""
        outline = self._outline
        for address in outline.addresses:
            yield
            statement = outline.statement(address)
            self._named[statement.name].append(address)
            self._after[address] = outline.ways_from(address, enters_calls=False)
            for following in self._after[address]:
                self._before[following].append(address)
            if statement.does(Does.END) or statement.name == "RUN":  # which empties the stacks
                self._ends.add(address)
            if statement.is_bad or (statement.does(Does.JUMP) and outline.target(address) is None):
                self._unsure.append(address)
        returning = leading_to([*self._named["RETURN"], *self._unsure], self._after)
        found = [*self._stray_returns(returning), *self._stray_nexts()]
        yield
        found += self._open_loops()
        for entry in outline.subroutines.keys() - returning:
            yield
            found += self._open_calls(entry)
        return found

    def _stray_returns(self, returning: set[int]) -> Iterator[tuple[int, str]]:
        outline, calls = self._outline, self._outline.subroutines
        last = {it for entry in calls.keys() - returning for it in calls[entry]}
        main = self._run_from(outline.start, last)
        returns = main.intersection(self._named["RETURN"])
        if entries := main & leading_to(returns, self._after) & calls.keys():
            text = tr(
                "the run can come into this subroutine with no GOSUB, and then stops with "
                "Not match; is an END missing before it?"
            )
            yield min(entries), text
        elif returns:
            yield min(returns), tr("this RETURN has no GOSUB, so it stops with Not match")

    def _stray_nexts(self) -> Iterator[tuple[int, str]]:
        if self._named["NEXT"] and not self._named["FOR"] and not self._unsure:
            yield self._named["NEXT"][0], tr("this NEXT has no FOR, so it stops with Not match")

    def _open_loops(self) -> Iterator[tuple[int, str]]:
        """Yield each FOR that no NEXT closes, by going back from them all and counting loops."""
        outline = self._outline

        def earlier(place: tuple[int, int]) -> Iterator[tuple[int, int]]:
            address, inner = place  # how many loops are open inside the one that is closed
            for it in (*self._before[address], *outline.subroutines.get(address, ())):
                name = outline.statement(it).name
                if 0 <= (count := inner + (name == "NEXT") - (name == "FOR")) < LOOP_DEPTH:
                    yield it, count

        unknown = product(self._unsure, range(LOOP_DEPTH))
        closing = closure([*((it, 0) for it in self._named["NEXT"]), *unknown], earlier)
        for address in self._named["FOR"]:
            if (outline.after(address), 0) not in closing and not outline.statement(address).is_bad:
                yield address, tr("no NEXT is ever reached for this FOR, so it does not repeat")

    def _open_calls(self, entry: int) -> Iterator[tuple[int, str]]:
        """Yield the GOSUBs of a subroutine with no RETURN, unless it is there to end the run."""
        body = self._run_from(entry, self._ends)
        for address in self._outline.subroutines[entry]:
            if address in body:
                text = tr("no RETURN is ever reached, so GOSUBs pile up until Stack overflow")
                yield address, text
            elif body.isdisjoint(self._ends):
                yield address, tr("no RETURN is ever reached, so the run never comes back here")

    def _run_from(self, start: int, last: set[int]) -> set[int]:
        return closure([start], lambda it: [] if it in last else self._after[it])
