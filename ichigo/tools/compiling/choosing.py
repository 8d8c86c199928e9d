"""Chooses the loops to compile: those that save most, as far as there is room."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...board.firmware import Firmware
from ...wording import tr
from .building import Build, Builder
from .loops import Loop, Obstacle, is_delay, loops_of
from .profile import Profile, Spot
from .rewriting import NoRoom

_CALL_CYCLES = 50_000  # what BASIC takes to read GOTO USR(...), and a little for the code
_MOST_TRIES, _MOST_BYTES_TRIED = 12, 16_000  # each try shrinks the whole program
_LEAST_SECONDS, _LEAST_SHARE = 0.5, 0.01  # a loop must save the one or the other
_SLOW_SHARE = 0.05  # of the time that is left in BASIC


class Candidate(NamedTuple):
    """Holds a loop that ran, the seconds that compiling it would save, and any obstacle to that."""

    loop: Loop
    spots: set[Spot]
    share: float  # of the program's work
    saving: float
    obstacle: Obstacle | None


class Choice(NamedTuple):
    """Holds the build, the loops that it compiles, and the slow loops that stay in BASIC."""

    build: Build | None
    taken: list[Candidate]
    left: list[Candidate]  # the slow ones, each with an obstacle
    crowded_out: list[Candidate]


def choose(builder: Builder, profile: Profile, firmware: Firmware, room: int) -> Choice:
    """Pick the loops that save most time and fit in `room` bytes, and build the image."""
    candidates = sorted(_candidates(builder, profile, firmware), key=lambda it: -it.saving)
    least = min(_LEAST_SECONDS, _LEAST_SHARE * sum(profile.times.values()))
    possible = [it for it in candidates if not it.obstacle and it.saving > least]
    wanted: list[Candidate] = []
    for candidate in possible:
        if _adds_to(wanted, candidate):
            wanted.append(candidate)
    build, taken = None, list[Candidate]()
    with suppress(NoRoom):
        if wanted:
            build, taken = builder.build([it.loop for it in wanted], room), wanted
    size = sum(it.length + 1 for it in builder.outline.statements.values())
    tries = 0 if build else min(_MOST_TRIES, _MOST_BYTES_TRIED // (size + 1))
    for candidate in possible:
        if tries and _adds_to(taken, candidate):
            tries -= 1
            with suppress(NoRoom):
                build = builder.build([it.loop for it in (*taken, candidate)], room)
                taken.append(candidate)
    left = list(_slow_ones_left(candidates, taken, profile))
    return Choice(build, taken, left, [it for it in wanted if it not in taken])


def _candidates(builder: Builder, profile: Profile, firmware: Firmware) -> Iterator[Candidate]:
    outline, total = builder.outline, sum(profile.times.values())
    loops = loops_of(outline)
    delays = {it.head for it in loops if is_delay(it, outline)}
    for loop in loops:
        spots = profile.spots_in(loop, outline)
        if seconds := profile.seconds_in(spots):
            calls = profile.entries_to(spots) * (3 if loop.keeps_its_for else 1)
            saving = seconds - calls * _CALL_CYCLES / firmware.basic_rate.lit
            obstacle = builder.obstacle_to(loop)
            if not obstacle and (held := delays & loop.addresses):
                obstacle = Obstacle(min(held), tr("a loop that only counts is a delay"))
            yield Candidate(loop, spots, seconds / total, saving, obstacle)


def _adds_to(taken: list[Candidate], candidate: Candidate) -> bool:
    """Say whether a loop is more than a part of those that are taken."""
    is_new = all(it.loop.head != candidate.loop.head for it in taken)
    return is_new and bool(candidate.spots.difference(*(it.spots for it in taken)))


def _slow_ones_left(
    candidates: list[Candidate], taken: list[Candidate], profile: Profile
) -> Iterator[Candidate]:
    """Yield each slow loop that has an obstacle, unless it is slow only by holding another."""
    rest = set(profile.times).difference(*(it.spots for it in taken))
    least, named = _SLOW_SHARE * profile.seconds_in(rest), set[Obstacle | None]([None])
    for candidate in sorted(candidates, key=lambda it: it.share):
        if candidate.obstacle not in named and profile.seconds_in(candidate.spots & rest) > least:
            rest -= candidate.spots
            named.add(candidate.obstacle)
            yield candidate
