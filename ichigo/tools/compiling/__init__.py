"""Turns a program's slow loops into Cortex-M0 code, and checks that it still does the same.

`loops` finds the outline's loops, `profile` times them and `choosing` picks some. `translating`
and `expressions` give their instructions, which `assembler` encodes along with `routines`.
`rewriting` gives the BASIC that stays, and `building` puts the two together.
"""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace

from ...basic.own_text import TextUse, follower_of
from ...basic.program import END_MARK
from ...basic.reader import table_of
from ...board import Board
from ...board.firmware import THUMB
from ...board.image import is_large, lines_of, used_size
from ...board.memory import LARGE_PROGRAM_SIZE, PROGRAM, PROGRAM_SIZE
from ...board.processor import NoProcessor
from ...files.listing import Listing
from ...files.tidying import tidied
from ...wording import tr
from ..comparing.trial import Verdict, Version, comparing
from . import report
from .building import Build, Builder
from .choosing import choosing
from .profile import Profile, set_up_by_its_slots
from .result import Compiled
from .rewriting import NoRoom

__all__ = ["compiling"]

_BUDGET = 30_000  # of the check's work, in statements


def compiling(
    listing: Listing, board: Board, checks: bool = True, keys: bytes = b"", seed: int = 1
) -> Generator[None, None, Compiled]:
    """Compile a program for a board like that one, yielding often so that a view can draw.

    The keys and the seed steer its runs.
    """
    listing = replace(listing, image=tidied(listing.image, listing.pokes))

    def refused(*reasons: str) -> Compiled:
        return Compiled(listing, listing.size, {}, kept=[*dict.fromkeys(reasons)])

    if why := _refusal(listing, board, checks):
        return refused(why)
    for _ in follower_of(listing.image, table_of(board.firmware), listing.pokes).work:
        yield
    builder = Builder(listing, board)
    if why := builder.refusal:
        return refused(tr("its text cannot move, since {why}", why=why))
    started = set_up_by_its_slots(listing, board)
    yield from (profile := Profile(started, board, keys, seed)).running()
    room = _room_in(listing.image, profile, builder.use)
    choice = yield from choosing(builder, profile, board.firmware, room)
    outline, build, taken = builder.outline, choice.build, choice.taken
    left = [*report.describe_loops_left(choice.left, outline)]
    left += report.describe_lack_of_room(choice, room, outline)
    failure = (
        [tr("its run stops with this error: {error}", error=profile.error)] if profile.error else []
    )
    if not build:
        return refused(tr("no loop both gains and fits"), *left, *failure)
    copy = replace(listing, image=build.image, rows={}, set_up=listing.set_up.compiling(False))
    loops = [*report.describe_loops_taken(taken, build, outline), *left]
    result = Compiled(copy, listing.size, {}, kept=loops, charges=build.charges, build=build)
    if not checks:
        return result

    def checking(build: Build, budget: int) -> Generator[None, None, Verdict]:
        source = Version(started, list(build.stations))
        copy = Version(replace(started, image=build.image), list(build.stations.values()))
        return comparing(source, copy, board, keys, seed, budget, steps_all=False)

    verdict = yield from checking(build, _BUDGET)
    result.time = report.describe_time(verdict, board.firmware)
    # A loop that the check never saw the end of is checked again, made to stop at each lap.
    reached = verdict.reached if verdict.sights else set()
    unfinished = [it.loop.lap_by_lap() for it in taken if not reached & it.loop.exits]
    if unfinished and not (verdict.has_ended or verdict.difference):
        result.time = tr("the times are not compared, since a compiled loop outlasts the check")
        with suppress(NoRoom):
            if (stopping := (yield from builder.building(unfinished, room))).size <= room:
                verdict = yield from checking(stopping, _BUDGET // 2)
    if verdict.difference:
        return refused(*verdict.report(), *failure)
    if not verdict.sights:
        return refused(tr("the check found no point to compare"))
    result.check = [*report.warnings(outline), *verdict.report()]
    return result


def _refusal(listing: Listing, board: Board, checks: bool) -> str:
    if board.firmware.processor != THUMB:
        return tr(
            "firmware {name} runs on a RISC-V, and the compiler writes only Cortex-M0 code, "
            "for 1.2.3, 1.4 and 1.6",
            name=board.firmware.name,
        )
    if listing.size > LARGE_PROGRAM_SIZE:
        return tr("the program is over 16 KB, so it cannot be run to find its slow loops")
    try:
        if checks:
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
