"""Where the program in memory came from. This is state, so it goes back in time with the rest."""

from typing import NamedTuple


class Arrival(NamedTuple):
    """One coming of a program into memory. It names that program for as long as it is edited."""

    number: int = 0
    digest: int = 0  # of the bytes as they came: after going back, a number may be given again
    is_from_store: bool = False  # from a slot outside the machine, which others may write


class Provenance(NamedTuple):
    arrival: Arrival = Arrival()
    edits: int = 0  # by a person since then, and not by the program itself
    saves: int = 0
    first_run: int | None = None  # the time when one first began, since a person changed anything
    latest_run: int | None = None

    def replaced(self, image: bytes, is_from_store: bool = False) -> "Provenance":
        arrival = Arrival(self.arrival.number + 1, hash(image), is_from_store)
        return self._replace(arrival=arrival, edits=0)

    def edited(self) -> "Provenance":
        return self.not_run()._replace(edits=self.edits + 1)

    def not_run(self) -> "Provenance":
        return self._replace(first_run=None, latest_run=None)

    def run_at(self, time: int) -> "Provenance":
        first = time if self.first_run is None else self.first_run
        return self._replace(first_run=first, latest_run=time)
