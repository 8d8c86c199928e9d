"""Runs one version of a program for a comparison, on a spare board and with made-up inputs.

Keys, pins and TICK follow the count of reads and not the time, so a quicker version meets the same.
"""

import pickle
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ...basic.addresses import accesses_in, run_from
from ...basic.keywords import Does
from ...basic.outline import Outline
from ...basic.probe import Focus, Probe
from ...basic.runtime import Runtime, Wait
from ...basic.scheduler import Scheduler
from ...basic.site import Site
from ...basic.spans import Span, exactly, span_of
from ...basic.syntax import Call, Element, Node, Statement, String, Variable
from ...board import Board
from ...board.clock import SECOND
from ...board.keyboard import HELD_BITS
from ...board.memory import ARRAY, ARRAY_LENGTH, KEYS_HELD, LARGE_PROGRAM, PROGRAM
from ...board.pins import FULL_SCALE, IN_ORDER
from ...files.listing import Listing
from ...machine import events
from .witness import Witness

_KEYS = bytes(HELD_BITS) * 3 + b"\n0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PIECE, _LONGEST_PIECE = SECOND // 50, 10 * SECOND
# What these take on a host, in plain statements.
_COSTS, _COST_OF_MACHINE_CODE = {"INPUT": 10, "PLAY": 100}, 400
_UNBOUNDED = ("COPY", "DRAW", "PRINT")  # they cost by their bytes or dots
_CYCLES_A_STATEMENT = 4000
_UNSTEPPED_TIME_A_STATEMENT = SECOND // 5
_TEXTS = (range(PROGRAM, KEYS_HELD), range(LARGE_PROGRAM, 0x8000))


class Version(NamedTuple):
    """Holds a program to compare, and the addresses at which to compare or start it.

    Its addresses pair up, in order, with those of the other version.
    """

    listing: Listing
    stations: Sequence[int] = ()  # statements before which the two must be in the same state
    starts: Sequence[int] = ()  # statements at which both are also started, with random variables


class Trial(NamedTuple):
    """Says how both versions are to be run: with which inputs, and from where."""

    seed: int
    keys: bytes = b""
    start: int | None = None  # its place among the starts; None for RUN
    variables: bytes = b""


class Subject(Probe):
    """Runs one version on a spare board with made-up inputs, while a witness records it."""

    def __init__(self, version: Version, board: Board, steps_all: bool = True) -> None:
        """Load the version into a spare board like that one.

        Without `steps_all`, loops run flat out, and `reached` lacks their statements.
        """
        listing, self._starts = version.listing, version.starts
        self._board = board.spare()
        self._core = core = Scheduler(Runtime(self._board))
        events.install(core, listing.image, listing.slots, listing.pokes, None, False)
        self._fresh = pickle.dumps(core.save())
        self.program = core.runtime.program
        self.witness = Witness(core.runtime, version.stations, is_strict=True)
        self.outline = Outline(listing.image, core.runtime.table)
        self.reached: set[int] = set()  # the statements' addresses
        self.memory, self.calls = self._board.memory, core.runtime.calls
        if not steps_all:
            outward = (
                address
                for address, it in self.outline.statements.items()
                if it.does(Does.ACT) or it.involves(Does.READ | Does.WIRE) or it.name in _UNBOUNDED
            )
            self.focus = Focus(addresses=frozenset((*outward, *version.stations)))

    @property
    def now(self) -> int:
        return self._board.clock.now

    @property
    def error(self) -> str:
        """Return the error that ended the run, with its line, or an empty string."""
        return str(self._core.interpreter.failure or "")

    def begin(self, trial: Trial, avoids_text: bool = False) -> None:
        """Start a fresh run of that trial.

        With `avoids_text`, the run ends before a statement that might read or change the program's
        own text.
        """
        core = self._core
        core.load(pickle.loads(self._fresh))
        self._board.i2c.latest.clear()
        self._chance, self._frames = Random(trial.seed), 0
        self._has_own_keys, self._avoids_text, self.is_over = bool(trial.keys), avoids_text, False
        events.seed(core, trial.seed)
        events.feed(core, trial.keys)
        self._board.memory.write(ARRAY, trial.variables)
        self.witness.begin()
        self._piece, self._began = _PIECE, self.now
        if trial.start is None:
            events.enter(core, b"RUN")
        else:
            core.restart(self._starts[trial.start])

    def run_a_little(self) -> int:
        """Run for a moment, and return what that cost, in statements."""
        cost = self.run_for(self._piece)
        is_quiet = self.focus and not self.witness.sights and not self._ran_machine_code
        self._piece = min(2 * self._piece, _LONGEST_PIECE) if is_quiet else _PIECE
        return cost

    def run_for(self, time: int) -> int:
        """Run for that long, or to the run's end, and return what that cost, in statements."""
        core, self._cost = self._core, 1 + time // _UNSTEPPED_TIME_A_STATEMENT
        self._ran_machine_code = core.interpreter.mid_statement
        core.run(self.now + time, probe=self)
        if not self.is_over and core.waiting in (Wait.PROMPT, Wait.INPUT, Wait.BUTTON):
            failure = core.interpreter.failure
            self._end(failure and failure.message)
        return self._cost + (_COST_OF_MACHINE_CODE if self._ran_machine_code else 0)

    def before(self, site: Site) -> bool:
        statement = site.statement
        if self._avoids_text and self._may_reach_text(statement):
            self.is_over = True
            return True
        self.witness.before(site)
        if statement.does(Does.END) and statement.does(Does.ERASE):
            self._end(statement.name)
            return True
        self.reached.add(site.address)
        self._cost, self._began = self._cost + _COSTS.get(statement.name, 1), self.now
        self._ran_machine_code |= "USR" in statement.words
        if statement.involves(Does.READ):
            self._change_inputs(statement.words)
        return False

    def after(self, site: Site, next_address: int) -> bool:
        self.witness.after(site, next_address)
        if site.statement.name in _UNBOUNDED:
            cycles = (self.now - self._began) * self._board.firmware.basic_rate.lit // SECOND
            self._cost += cycles // _CYCLES_A_STATEMENT
        if site.statement.does(Does.SOUND):
            self._board.sound.stop()  # so that SOUND() does not depend on the time
        return False

    def _end(self, how: object) -> None:
        self.witness.end(how)
        self.is_over = True

    def _change_inputs(self, keywords: frozenset[str]) -> None:
        board, chance = self._board, self._chance
        self._frames += chance.randrange(4)
        board.clock.held_ticks = self._frames % 32768
        if self._has_own_keys and board.keyboard.fed:
            return
        if "INPUT" in keywords:
            board.keyboard.fed.extend(b"%d\n" % chance.randrange(10))
        elif "INKEY" in keywords and chance.random() < 0.3:
            board.keyboard.strike(chance.choice(_KEYS))
        if chance.random() < 0.3:
            board.keyboard.hold(chance.choice([*HELD_BITS]), chance.random() < 0.4)
            pin = board.pins[chance.choice([*IN_ORDER, "BTN"])]
            pin.wired = chance.choice([0, FULL_SCALE, chance.randrange(FULL_SCALE)])

    def _may_reach_text(self, statement: Statement) -> bool:
        """Say whether a statement may read or write the program's text, given memory as it is.

        Random variables give addresses that no true run has, where the versions do differ.
        """
        for _, first, count, _ in accesses_in(statement):
            if not count:
                return True
            run = run_from(span_of(first, self._value_of), span_of(count, self._value_of))
            if any(map(run.overlaps, _TEXTS)):
                return True
        return False

    def _value_of(self, node: Node) -> Span | None:
        memory = self._board.memory
        match node:
            case Variable(letter):
                return exactly(memory.words[ARRAY_LENGTH + letter])
            case String():
                return exactly(0)  # wherever it lies, it reads the same
            case Element(inner) | Call("PEEK", (inner,)):
                at, highest = span_of(inner, self._value_of)
                cells = memory.data if isinstance(node, Call) else memory.words
                return exactly(cells[at % len(cells)]) if at == highest else None
        return None
