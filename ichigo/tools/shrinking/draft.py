"""The program as it is being shrunk. No edit gets in without passing the test of meaning."""

from collections.abc import Callable, Iterator, Sequence

from ...basic.program import can_be_typed
from .flow import Flow, Lines
from .rewriting import Rewrite

EMPTY = b"'"  # a line cannot be stored with no text

Proposal = Callable[[Lines], None]  # it edits the lines that it is given

# Of lines that are read again after an edit. Only a program far too large for a board gets there.
_MOST_CHARACTERS = 150_000


class DraftCopy:
    """Holds the lines while they are shrunk, and takes only edits that keep their meaning."""

    def __init__(self, lines: Lines, flow: Flow, title: int | None) -> None:
        self.lines, self.flow, self._title = lines, flow, title
        self.reader = flow.reader(lines)
        self._meaning = flow.meaning(lines)
        self._characters_left = _MOST_CHARACTERS

    @property
    def is_cut_short(self) -> bool:
        """Whether the limit on work has been reached, so that no more edits are tried."""
        return self._characters_left <= 0

    def editable(self) -> list[int]:
        """Return the numbers of the lines that may be changed."""
        return [it for it in self.lines if it != self._title and it not in self.flow.fixed]

    def taking(self, changes: Sequence[Proposal]) -> Iterator[None]:
        """Make each of those changes that passes. They are tried together, and then by halves."""
        if not changes or self.is_cut_short:
            return
        yield
        lines = dict(self.lines)
        for change in changes:
            change(lines)
        if self._passes(lines):
            self.lines, self.reader = lines, self.flow.reader(lines)
            return
        self._characters_left -= len(lines)
        if half := len(changes) // 2:
            yield from self.taking(changes[:half])
            yield from self.taking(changes[half:])

    def rewriting(self, rewrite: Rewrite) -> Iterator[None]:
        """Shorten each line by itself."""
        self.lines = dict(self.lines)
        for number in self.editable():
            yield
            self.lines[number] = self.rewritten(self.lines[number], rewrite) or EMPTY

    def rewritten(self, text: bytes, rewrite: Rewrite) -> bytes:
        """Make each edit that leaves the line's meaning, until none makes it shorter.

        One that saves nothing is made too, as from hex to decimal: what follows may then close up.
        """
        meaning, length = self.reader.meaning(text), len(text) + 1
        while meaning is not None and len(text) < length:
            length = untouched = len(text)
            edits = [it for it in rewrite(text, self.reader) if len(it.text) <= it.end - it.start]
            for start, end, new in sorted(edits, key=lambda it: (-it.start, len(it.text) - it.end)):
                tried = text[:start] + new + text[end:]
                if end <= untouched and tried != text and not self.is_cut_short:
                    self._characters_left -= len(tried)
                    is_deeper = self.reader.excess_depth(tried) > self.reader.excess_depth(text)
                    if self.reader.meaning(tried) == meaning and not is_deeper:
                        text, untouched = tried, start
        return text

    def _passes(self, lines: Lines) -> bool:
        changed = (it for it in lines.items() if self.lines.get(it[0]) != it[1])
        all_fit = all(can_be_typed(*it) for it in changed)
        return bool(lines) and all_fit and self.flow.meaning(lines) == self._meaning
