"""What the components of a machine have in common: state as data, and work on the clock."""

from typing import Any, ClassVar, Protocol


class Component:
    """Loading works in place, since compiled code holds references to the components.

    What `save` returns may be live, so it is pickled at once.
    """

    __slots__ = ()
    STATE: ClassVar[tuple[str, ...]] = ()  # the attributes that change

    def save(self) -> Any:
        return [getattr(self, name) for name in self.STATE]

    def load(self, state: Any) -> None:
        for name, value in zip(self.STATE, state, strict=True):
            setattr(self, name, value)


class Timed(Protocol):
    """A component that works in the background. No statement starts while a change is overdue."""

    next_change: int

    @property
    def is_busy(self) -> bool:
        """Whether a machine that waits for a key may yet get one from here."""

    def catch_up(self, time: int) -> None: ...
