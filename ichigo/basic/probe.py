"""How a tool looks at a run, statement by statement."""

from functools import lru_cache, reduce
from typing import NamedTuple

from .commands import Span
from .site import Site


class Focus(NamedTuple):
    """The statements that a probe must not miss. They are kept out of compiled loops."""

    lines: frozenset[int] = frozenset()  # the first statement of each
    addresses: frozenset[int] = frozenset()
    memory: tuple[Span, ...] = ()  # every statement that may write there


class Probe:
    """It is shown each statement that is stepped, but for line edits. True stops the run."""

    focus: Focus | None = None  # with None, every statement is stepped

    def before(self, site: Site) -> bool:
        """If it stops the run, it is asked again when the run goes on."""
        return False

    def after(self, site: Site, next_address: int) -> bool:
        return False

    def failed(self) -> bool:
        """An error has been reported, in place of `after`."""
        return False


class Countdown(Probe):
    """Stops after that many statements."""

    def __init__(self, count: int) -> None:
        self.left = count

    def after(self, site: Site, next_address: int) -> bool:
        self.left -= 1
        return self.left <= 0


def together(first: Probe, *others: Probe | None) -> Probe:
    """Any of them may stop the run."""
    return reduce(_Pair, filter(None, others), first)


@lru_cache(maxsize=16)
def _both(one: Focus | None, other: Focus | None) -> Focus | None:
    if one is None or other is None:
        return None
    return Focus(
        one.lines | other.lines, one.addresses | other.addresses, one.memory + other.memory
    )


class _Pair(Probe):
    def __init__(self, first: Probe, second: Probe) -> None:
        self._first, self._second = first, second

    @property
    def focus(self) -> Focus | None:  # type: ignore[override]
        return _both(self._first.focus, self._second.focus)

    def before(self, site: Site) -> bool:
        return self._first.before(site) or self._second.before(site)

    def after(self, site: Site, next_address: int) -> bool:
        return self._first.after(site, next_address) | self._second.after(site, next_address)

    def failed(self) -> bool:
        return self._first.failed() | self._second.failed()
