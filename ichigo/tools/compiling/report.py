"""Says what was compiled and what was not, in the source's own lines."""

from collections.abc import Iterator

from ...basic.keywords import Does
from ...basic.outline import Outline
from ...board.clock import SECOND
from ...board.firmware import Firmware
from ...board.memory import PROGRAM, PROGRAM_SIZE
from ...files.characters import shown
from ...wording import tr
from ..comparing.trial import Verdict
from ..timing.published import duration
from .building import Build
from .choosing import Candidate, Choice
from .loops import Loop

_LONGEST_QUOTED = 40


def describe_loops_taken(taken: list[Candidate], build: Build, outline: Outline) -> Iterator[str]:
    """Yield a line for each compiled loop, with its size and its share of the work."""
    for it, size in sorted(
        zip(taken, build.loop_sizes, strict=True), key=lambda it: it[0].loop.head
    ):
        yield tr(
            "compiled the loop in {lines}: {size} bytes, for {share:.0%} of the work",
            lines=_lines_of(it.loop, outline),
            size=size,
            share=it.share,
        )


def describe_loops_left(left: list[Candidate], outline: Outline) -> Iterator[str]:
    """Yield a line for each slow loop left in BASIC, naming the statement that keeps it there."""
    for it in sorted(left, key=lambda it: it.loop.head):
        assert it.obstacle
        text = shown(outline.text_of(it.obstacle.address)).rstrip()
        yield tr(
            "left the loop in {lines} because of {statement} in line {line}: {why}",
            lines=_lines_of(it.loop, outline),
            statement=text[:_LONGEST_QUOTED] + ("…" if text[_LONGEST_QUOTED:] else ""),
            line=outline.line_of(it.obstacle.address).number,
            why=it.obstacle.reason,
        )


def describe_lack_of_room(choice: Choice, room: int, outline: Outline) -> Iterator[str]:
    """Yield a line if the program's data limits the room, then name loops that did not fit."""
    if room < PROGRAM_SIZE:
        yield tr("the program has data at #{at:X}, so all must fit below it", at=PROGRAM + room)
    for it, excess in choice.crowded_out:
        yield tr(
            "left the loop in {lines}, which would save {share:.0%} of the work: {why}",
            lines=_lines_of(it.loop, outline),
            share=it.share * it.saving / it.seconds,
            why=tr("it needs {count} more bytes", count=excess)
            if excess
            else tr("there is no room for it"),
        )


def describe_time(verdict: Verdict, firmware: Firmware) -> str:
    """Return the line that compares the checked run's time before and after compiling."""
    before, after = (it / verdict.runs / SECOND for it in verdict.times)
    return tr(
        "the run that was checked takes {before} before and {after} after, on firmware {name}: "
        "{ratio:,.1f} times the speed",
        before=duration(before),
        after=duration(after),
        name=firmware.name,
        ratio=before / after if after else 1,
    )


def warnings(outline: Outline) -> Iterator[str]:
    """Yield a caution if the program takes a player's keys, and nothing but BASIC paces it."""
    statements = outline.statements.values()
    is_played = any(it.involves(Does.READ) and not it.does(Does.WAIT) for it in statements)
    if is_played and not any(it.does(Does.HOLD) for it in statements):
        yield tr("a game that was paced by BASIC's slowness now needs a WAIT in its source")


def _lines_of(loop: Loop, outline: Outline) -> str:
    """Name the loop's own lines, without those of its subroutines."""
    own = [loop.head, *(place.address for place in loop.ways if not place.calls)]
    first, last = (outline.line_of(pick(own)).number for pick in (min, max))
    if first == last:
        return tr("line {line}", line=first)
    return tr("lines {first}-{last}", first=first, last=last)
