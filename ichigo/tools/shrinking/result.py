"""What shrinking has made of a program, and its report."""

from dataclasses import dataclass, field

from ...board.image import Charges
from ...board.memory import PROGRAM_SIZE
from ...files.listing import Listing
from ...wording import tr

_MOST_NAMED = 5


@dataclass
class Shrunk:
    """The board's copy of a program, with the figures and remarks for its report."""

    listing: Listing  # the board's copy
    before: int
    costs: dict[int, int]  # the bytes of the copy that each of the source's lines accounts for
    savings: list[tuple[str, int]] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # what was left on purpose, and why
    check: list[str] = field(default_factory=list)
    charges: Charges = field(default_factory=dict)  # that give the source this copy's pace

    @property
    def size(self) -> int:
        return self.listing.size

    @property
    def fits(self) -> bool:
        return self.size <= PROGRAM_SIZE

    @property
    def headline(self) -> str:
        """The report's first row: the size before and after."""
        before, after = self.before, self.size
        text = tr("{before} bytes before, and {after} after", before=before, after=after)
        if self.fits:
            return text
        return text + tr(", which is still {count} too many", count=after - PROGRAM_SIZE)

    @property
    def gauge(self) -> str:
        """The sizes of the source and of its copy, in a few words."""
        before, after = self.before, self.size
        text = tr("{before:,} bytes; {after:,} of 1,024 on the board", before=before, after=after)
        if self.fits:
            return text
        return text + tr(", {count:,} too many", count=after - PROGRAM_SIZE)

    def obstacles(self) -> list[str]:
        """Say which lines of a copy that is too large cost most, and what was kept on purpose."""
        kept = self.kept[:_MOST_NAMED]
        if len(self.kept) > len(kept):
            kept.append(tr("and {count} more like those", count=len(self.kept) - len(kept)))
        if self.fits:
            return kept
        costliest = sorted(self.costs, key=self.costs.__getitem__, reverse=True)
        named = ", ".join(f"{it} ({self.costs[it]})" for it in costliest[:_MOST_NAMED])
        return [*kept, tr("these lines cost the most bytes: {lines}", lines=named)]

    def report(self) -> list[str]:
        """Return the report's rows: the sizes, each saving, what was kept, and the check."""
        savings = (tr("{change}: {count} saved", change=it, count=n) for it, n in self.savings)
        return [self.headline, *savings, *self.obstacles(), *self.check]
