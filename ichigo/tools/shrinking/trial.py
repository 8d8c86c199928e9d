"""Runs a program for the check, and notes what it prints, shows, plays and puts on the pins.

Keys, pins and TICK follow the count of reads and not the time, so a quicker version meets the same.
"""

from collections.abc import Generator
from itertools import count
from random import Random
from typing import NamedTuple
from zlib import crc32

from ...basic.probe import Probe
from ...basic.runtime import Runtime, Wait
from ...basic.scheduler import Scheduler
from ...basic.site import Site
from ...board import Board
from ...board.clock import SECOND
from ...board.keyboard import HELD_BITS
from ...board.memory import ARRAY, PCG, PROGRAM, SCREEN
from ...board.pins import FULL_SCALE, IN_ORDER
from ...files.listing import Listing
from ...machine import events

READS = {"INKEY(", "BTN(", "IN(", "ANA(", "TICK(", "INPUT"}
_WIRED = {"LED", "OUT", "PWM", "DAC", "CLO", "WS.LED", "USR(", "I2CR(", "I2CW(", "BPS", "VIDEO"}
_LEAVES = ("LRUN", "LOAD", "NEW", "RESET", "SLEEP")
_MAY_GO = ("LET", "POKE", "REM", "@", "ELSE")  # so the two versions have different counts of them
_KEYS = bytes(HELD_BITS) * 3 + b"\n0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PIECE_STATEMENTS = 100
_COST_OF_INPUT = 10  # in statements, on this computer
_MACHINE_CODE_SECONDS = 2
_NOTES_COMPARED = 300


class Outcome(NamedTuple):
    sights: list[int]  # a digest after each statement that every version has
    ending: object  # None if the run was cut short
    time: int  # of the last sight
    lines_run: set[int]


class _Witness(Probe):
    def __init__(self, runtime: Runtime, seed: int, statements: int, sights: int) -> None:
        self._board, self._program = runtime.board, runtime.program
        self._chance, self._turns = Random(seed), count(1)
        self._statements_left, self._most_sights = statements, sights
        self._frames = self._sent = self._digest = 0
        self._kinds: dict[Site, set[str]] = {}
        self._addresses: set[int] = set()
        self.sights: list[int] = []
        self.latest = self.time = 0
        self.is_cut = self.has_left = self.is_in_machine_code = False

    def before(self, site: Site) -> bool:
        if (kinds := self._kinds.get(site)) is None:
            kinds = self._kinds[site] = {it.kind for it in site.statement.tokens}
            self._addresses.add(site.address)
        self._kinds_now = kinds
        self.has_left = site.statement.name in _LEAVES
        if "USR(" in kinds and not self.is_in_machine_code:
            self.is_in_machine_code = True
            return True  # it may never return, so it is run in short pieces
        if not kinds.isdisjoint(READS):
            self._change_inputs(kinds)
        return self.has_left

    def after(self, site: Site, next_address: int) -> bool:
        board, name = self._board, site.statement.name
        if name in ("BEEP", "PLAY"):
            self._note(board.sound.score(_NOTES_COMPARED))
            board.sound.stop()  # so that SOUND() does not depend on the time
        if not self._kinds_now.isdisjoint(_WIRED):
            self._note((board.pins.save(), [*board.i2c.latest][-1:], board.serial.baud))
        if board.serial.total > self._sent:
            self._note(board.serial.since(self._sent).content)
            self._sent = board.serial.total
        data = board.memory.data
        self.latest = crc32(data[SCREEN:PROGRAM], crc32(data[PCG:ARRAY], self._digest))
        if name not in _MAY_GO:
            self.sights.append(self.latest)
            self.time = board.clock.now
            self.is_cut = self._statements_left < 0 or len(self.sights) == self._most_sights
        self._statements_left -= _COST_OF_INPUT if name == "INPUT" else 1
        self.is_in_machine_code = False
        return self.is_cut or not next(self._turns) % _PIECE_STATEMENTS

    def lines_run(self) -> set[int]:
        return {line.number for it in self._addresses if (line := self._program.line_at(it))}

    def _note(self, effect: object) -> None:
        self._digest = crc32(repr(effect).encode(), self._digest)

    def _change_inputs(self, kinds: set[str]) -> None:
        board, chance = self._board, self._chance
        self._frames += chance.randrange(4)
        board.clock.held_ticks = self._frames % 32768
        if "INPUT" in kinds:
            board.keyboard.fed.extend(b"%d\n" % chance.randrange(10))
        elif "INKEY(" in kinds and chance.random() < 0.3:
            board.keyboard.strike(chance.choice(_KEYS))
        if chance.random() < 0.3:
            board.keyboard.hold(chance.choice([*HELD_BITS]), chance.random() < 0.4)
            pin = board.pins[chance.choice([*IN_ORDER, "BTN"])]
            pin.wired = chance.choice([0, FULL_SCALE, chance.randrange(FULL_SCALE)])


def running(
    listing: Listing, like: Board, seed: int, statements: int, sights: int = 0
) -> Generator[None, None, Outcome]:
    """Stop at that count of sights if one is given, or after about that many statements."""
    board = like.spare()
    core = Scheduler(Runtime(board))
    events.install(core, listing.image, listing.slots, listing.pokes, None, False)
    events.seed(core, seed)
    events.enter(core, b"RUN")
    witness, patience = _Witness(core.runtime, seed, statements, sights), 0
    while not (witness.is_cut or witness.has_left):
        yield
        piece = SECOND // 20 if witness.is_in_machine_code else 3600 * SECOND
        is_stopped = core.run(core.now + piece, probe=witness)
        if not is_stopped and core.waiting in (Wait.PROMPT, Wait.INPUT, Wait.BUTTON):
            break
        patience = patience + piece if witness.is_in_machine_code and not is_stopped else 0
        witness.is_cut |= patience > _MACHINE_CODE_SECONDS * SECOND
    failure = core.interpreter.failure
    ending = None if witness.is_cut else (witness.latest, failure and failure.message)
    return Outcome(witness.sights, ending, witness.time, witness.lines_run())
