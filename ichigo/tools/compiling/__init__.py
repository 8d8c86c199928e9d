"""Turns a program's slow loops into Cortex-M0 code, and checks that it still does the same.

`loops` finds the outline's loops, `profile` times them and `choosing` picks some. `translating`
and `expressions` give their instructions, which `assembler` encodes along with `routines`.
`rewriting` gives the BASIC that stays, and `building` puts the two together.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...basic.own_text import TextUse
from ...basic.program import END_MARK
from ...board import Board
from ...board.firmware import THUMB
from ...board.image import is_large, lines_of, used_size
from ...board.memory import LARGE_PROGRAM_SIZE, PROGRAM, PROGRAM_SIZE
from ...board.processor import NoProcessor
from ...files.listing import Listing
from ...files.tidying import tidied
from ...wording import tr
from ..comparing.trial import Verdict, Version, comparing
from ..debug.rewind import finished
from . import report
from .building import Build, Builder
from .choosing import choose
from .profile import Profile
from .rewriting import NoRoom

__all__ = ["Compiled", "compiled"]

_BUDGET = 30_000  # of the check's work, in statements


class Compiled(NamedTuple):
    """Holds the compiled image, if there is one, and the lines of the report for the user."""

    image: bytes | None  # None if there is nothing to write
    report: list[str]


def compiled(listing: Listing, board: Board, keys: bytes = b"", seed: int = 1) -> Compiled:
    """Compile a program for a board like that one. The keys and the seed steer its runs."""
    listing = replace(listing, image=tidied(listing.image, listing.pokes))
    if refusal := _refusal(listing, board):
        return Compiled(None, [refusal])
    builder = Builder(listing, board)
    if why := builder.refusal:
        return Compiled(
            None, [tr("nothing was compiled: its text cannot move, since {why}", why=why)]
        )
    profile = Profile(listing, board, keys, seed)
    room = _room_in(listing.image, profile, builder.use)
    build, taken, left, crowded_out = choose(builder, profile, board.firmware, room)
    lines = list(report.describe_loops_left(left, builder.outline))
    lines += report.describe_lack_of_room(crowded_out, room, builder.outline)
    failure = (
        [tr("its run stops with this error: {error}", error=profile.error)] if profile.error else []
    )
    if not build:
        ending = tr("nothing was compiled, since no loop both gains and fits")
        return Compiled(None, [*lines, *failure, ending])

    def check(build: Build, budget: int) -> Verdict:
        source = Version(listing, list(build.stations))
        copy = Version(replace(listing, image=build.image), list(build.stations.values()))
        return finished(comparing(source, copy, board, keys, seed, budget, steps_all=False))

    verdict = check(build, _BUDGET)
    time = report.describe_time(verdict, board.firmware)
    # A loop that the check never saw the end of is checked again, made to stop at each lap.
    reached = verdict.reached if verdict.sights else set()
    unfinished = [it.loop.lap_by_lap() for it in taken if not reached & it.loop.exits]
    if unfinished and not (verdict.has_ended or verdict.difference):
        time = tr("the times are not compared, since a compiled loop outlasts the check")
        with suppress(NoRoom):
            verdict = check(builder.build(unfinished, room), _BUDGET // 2)
    if verdict.difference:
        ending = tr("so nothing was written")
        return Compiled(None, [*dict.fromkeys([*failure, *verdict.report()]), ending])
    if not verdict.sights:
        return Compiled(
            None, [tr("nothing was written, since the check found no point to compare")]
        )
    lines[:0] = report.describe_loops_taken(taken, build, builder.outline)
    lines += [report.describe_size(build), time, *verdict.report(), *report.warnings()]
    return Compiled(build.image, lines)


def _refusal(listing: Listing, board: Board) -> str:
    if board.firmware.processor != THUMB:
        return tr(
            "firmware {name} runs on a RISC-V, and the compiler writes only Cortex-M0 code, "
            "for 1.2.3, 1.4 and 1.6",
            name=board.firmware.name,
        )
    if listing.size > LARGE_PROGRAM_SIZE:
        return tr("the program is over 16 KB, so it cannot be run to find its slow loops")
    try:
        board.spare().processor([0xC0])
    except NoProcessor as reason:
        return tr("the result could not be checked: {why}", why=str(reason))
    return ""


def _room_in(image: bytes, profile: Profile, use: TextUse) -> int:
    """Return how many bytes lie below any data that the program keeps past its own end."""
    start = 0 if is_large(image) else used_size(lines_of(image)) + len(END_MARK)
    stored = bytes(PROGRAM_SIZE) if is_large(image) else image
    left = profile.memory.read(PROGRAM, PROGRAM_SIZE)
    used = [at for at in range(start, PROGRAM_SIZE) if stored[at] or left[at]]
    return min([PROGRAM_SIZE, *used, *([use.beyond.address - PROGRAM] if use.beyond else [])])
