"""The machine's state in a few words, and its place on the slider that rewinds."""

from typing import NamedTuple

from ...wording import tr
from ..debugging import Debugging
from ..runner import Runner


class Rewind(NamedTuple):
    """The state of the slider that rewinds. Its places are shares of its length."""

    position: float = 1
    run_start: float | None = None
    is_possible: bool = False
    is_paused: bool = False


def status_of(runner: Runner) -> list[str]:
    """Return the status line's parts: the time, and words such as "paused" that apply."""
    machine = runner.machine
    words = [tr("{seconds} s", seconds=f"{machine.seconds:.1f}")]
    if runner.pacer.paused:
        words.append(tr("paused"))
    elif machine.waiting_for == "button":
        words.append(tr("asleep: press the button"))
    elif not machine.look.display.on:
        words.append(tr("VIDEO 0: F8 turns it on"))
    if runner.outputs.film:
        words.append(tr("recording"))
    if machine.look.kana:
        words.append(tr("kana"))
    return words


def rewind_of(runner: Runner, debugging: Debugging) -> Rewind:
    """Return the slider's state, which is disabled while there is no past to go to."""
    look, end, earliest = runner.machine.look, runner.machine.history.end, debugging.earliest
    if not earliest:
        return Rewind()
    length, began = max(end.time - earliest.time, 1), look.provenance.latest_run or 0
    return Rewind(
        round(1 - (end.time - look.now) / length, 3),
        round((began - earliest.time) / length, 3) if earliest.time <= began <= end.time else None,
        is_possible=True,
        is_paused=runner.pacer.paused,
    )
