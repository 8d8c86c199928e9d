"""The one door for events, and the record that lets a machine return to an earlier moment.

By itself it keeps just enough for a snapshot. A KeyframePolicy, such as the debugger's, keeps more.
"""

import pickle
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from operator import attrgetter
from typing import Concatenate, ParamSpec, Protocol

from ..basic.probe import Probe
from ..basic.scheduler import Governor, Scheduler
from ..board.clock import NEVER, SECOND
from .record import Event, Keyframe, Moment, Recipe
from .unread import UnreadOutput

_Arguments = ParamSpec("_Arguments")
_MOMENT = attrgetter("moment")
_FRESH = SECOND // 10  # a keyframe this young will do, as for one USR after another
_OVERHEAD_BYTES = 400  # of the tuples and numbers round an event's or a keyframe's data


class KeyframePolicy(Protocol):
    def running(self) -> AbstractContextManager[Governor]:
        """Return a context for each run, which gives the governor to run under."""

    def consider_keyframe(self) -> None:
        """A statement is about to start in which none can be taken."""


class History:
    def __init__(self, core: Scheduler, unread: UnreadOutput) -> None:
        self._core, self._unread, self.outside = core, unread, core.runtime.board.outside
        self.policy: KeyframePolicy | None = None
        self.keyframes: list[Keyframe] = []  # the first is never later than `start`
        self.events: list[Event] = []  # from the first keyframe on
        self._applied = self._size = 0
        self.start = self.end = self.moment  # of what is remembered
        core.on_last_chance = self._last_chance

    @property
    def moment(self) -> Moment:
        return Moment(self._core.now, self._applied, self._core.settled)

    @property
    def size(self) -> int:
        """In bytes."""
        return self._size + self.outside.answers.size

    def send(
        self,
        action: Callable[Concatenate[Scheduler, _Arguments], None],
        *arguments: _Arguments.args,
        **_: _Arguments.kwargs,
    ) -> None:
        self.drop_future()
        event = Event(
            self.moment, action, arguments, _OVERHEAD_BYTES + len(pickle.dumps(arguments))
        )
        if self.policy or self._core.interpreter.mid_statement:
            self.events.append(event)
            self._size += event.size
        self._apply(event)
        self.end = self.moment

    def run(
        self,
        until: int = NEVER,
        idle: bool = False,
        probe: Probe | None = None,
        governor: Governor | None = None,
    ) -> bool:
        """As the scheduler's. After going back, the remembered events happen again on the way."""
        with self._running(governor) as governor:
            while (event := self._next_event()) and event.moment.time < until:
                if self._reach(event.moment, probe, governor):
                    return True
                self._apply(event)
            return self._core.run(until, idle, probe, governor)

    def settle(self) -> None:
        """Do all that takes no time, so that a machine with no keys to take is seen to wait."""
        self._core.settle()
        self.end = max(self.end, self.moment)

    def go_to(
        self, moment: Moment, probe: Probe | None = None, governor: Governor | None = None
    ) -> bool:
        """Return whether it got there. If the governor stopped it first, call it again.

        With a probe it goes forward from here, and the probe must not stop it.
        """
        with self._unread.muted():
            keyframe = self.keyframe_before(moment)
            if not probe and not keyframe.moment <= self.moment <= moment:
                self._load(keyframe)
            with self._running(governor) as governor:
                while self._applied < moment.events and (event := self._next_event()):
                    if self._reach(event.moment, probe, governor):
                        return False
                    self._apply(event)
                return not self._reach(moment, probe, governor)

    def travelling(self) -> AbstractContextManager[None]:
        """Return a context for several `go_to`, of which only the last is to count."""
        return self._unread.muted()

    def keyframe_before(self, moment: Moment, or_at: bool = True) -> Keyframe:
        index = (bisect_right if or_at else bisect_left)(self.keyframes, moment, key=_MOMENT)
        return self.keyframes[max(index - 1, 0)]

    def moment_at(self, time: int) -> Moment:
        """Before the events of that time."""
        index = bisect_left(self.events, (time,), key=_MOMENT)
        return max(Moment(time, self.keyframes[0].moment.events + index), self.start)

    def moments_round(self, time: int) -> list[Moment]:
        """Those that are known exactly: the ends, and the events on either side."""
        index = bisect_left(self.events, (time,), key=_MOMENT)
        events = self.events[max(index - 1, 0) : index + 1]
        return [self.start, *(it.moment for it in events if it.moment >= self.start), self.end]

    def moment_after_last_event(self) -> Moment:
        index = self._applied - self.keyframes[0].moment.events - 1
        after = Moment(self.events[index].moment.time, self._applied) if index >= 0 else self.start
        return max(after, self.start)

    def add_keyframe(self) -> bool:
        """Returns whether it is a moment at which one can be taken."""
        if self._core.interpreter.mid_statement:
            return False
        index = bisect_right(self.keyframes, self.moment, key=_MOMENT)
        if not index or self.keyframes[index - 1].moment != self.moment:
            self.keyframes.insert(index, keyframe := self._keyframe())
            self._size += _OVERHEAD_BYTES + len(keyframe.state)
        return True

    def keep_only(self, keyframes: list[Keyframe]) -> None:
        """What lies before the first is forgotten."""
        first = keyframes[0]
        events = [it for it in self.events if it.moment.events >= first.moment.events]
        answers = self.outside.answers
        self.outside.answers = answers.between(first.asked, answers.count)
        self._set(keyframes, events)
        self.start = max(self.start, first.moment)

    def begin(self, policy: KeyframePolicy | None) -> None:
        """Remember from now on."""
        self.drop_future()
        recipe = self.recipe()
        self.outside.answers = recipe.answers
        self._set([recipe.keyframe], list(recipe.events))
        self.policy, self.start = policy, self.moment

    def drop_future(self) -> None:
        if (now := self.moment) < self.end:
            keyframes = [it for it in self.keyframes if it.moment <= now]
            self._set(keyframes, [it for it in self.events if it.moment.events < now.events])
            self.outside.answers = self.outside.answers.between(0, self.outside.asked)
            self._unread.drop_future()
            self.end = now

    def recipe(self) -> Recipe:
        now = self.moment
        is_between = not self._core.interpreter.mid_statement
        keyframe = self._keyframe() if is_between else self.keyframe_before(now)
        first, last = (bisect_left(self.events, it, key=_MOMENT) for it in (keyframe.moment, now))
        answers = self.outside.answers.between(keyframe.asked, self.outside.asked)
        return Recipe(keyframe, tuple(self.events[first:last]), answers, now)

    def follow(self, recipe: Recipe) -> None:
        """Become the machine that it describes, with no other past."""
        self._set([recipe.keyframe], list(recipe.events))
        self.outside.answers = recipe.answers.between(0, recipe.answers.count)
        self.start = self.end = recipe.moment
        with self._unread.muted(same_past=False):
            self._load(recipe.keyframe)
            self.go_to(recipe.moment)

    def mirror(self, other: "History") -> None:
        """Take a like machine's past, to search it while that machine stays as it is."""
        self._set(list(other.keyframes), list(other.events))
        self.outside.answers = other.outside.answers
        self.start = other.start
        self.end = other.end
        with self._unread.muted(same_past=False):
            self._load(self.keyframe_before(other.moment))

    def _set(self, keyframes: list[Keyframe], events: list[Event]) -> None:
        self.keyframes, self.events = keyframes, events
        self._size = sum(_OVERHEAD_BYTES + len(it.state) for it in keyframes)
        self._size += sum(it.size for it in events)

    def _keyframe(self) -> Keyframe:
        return Keyframe(self.moment, self.outside.asked, pickle.dumps(self._core.save()))

    def _load(self, keyframe: Keyframe) -> None:
        self._core.load(pickle.loads(keyframe.state))
        self._applied = keyframe.moment.events

    def _last_chance(self) -> None:
        if self.policy:
            self.policy.consider_keyframe()
            return
        last = self.keyframes[-1].moment if self.keyframes else None
        if not last or last.events != self._applied or last.time + _FRESH < self._core.now:
            self.keep_only([self._keyframe()])

    def _next_event(self) -> Event | None:
        if self._applied >= self.end.events:
            return None
        return self.events[self._applied - self.keyframes[0].moment.events]

    def _apply(self, event: Event) -> None:
        self._applied += 1
        self._core.settled = False
        event.action(self._core, *event.arguments)

    def _reach(self, moment: Moment, probe: Probe | None, governor: Governor | None) -> bool:
        stopped = self._core.run(moment.time, True, probe, governor)
        if moment.settled and not stopped:
            self._core.settle()
        return stopped

    @contextmanager
    def _running(self, governor: Governor | None) -> Iterator[Governor | None]:
        try:
            if self.policy:
                with self.policy.running() as own:
                    yield (lambda now: min(own(now), governor(now))) if governor else own
            else:
                yield governor
        except BaseException:  # Ctrl+C, or a fault in a user's device: no replay could repeat it
            self._core.restart()
            self._core.now = self._core.runtime.board.clock.now
            self.begin(self.policy)
            raise
        finally:
            self.end = max(self.end, self.moment)
