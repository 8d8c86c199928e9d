"""Makes a link that opens the program, with a QR code."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...files.links import SITE
from ...files.qr import qr_code
from ...files.tidying import tidied
from ...files.writing import as_link
from ...host.port import Host
from ...wording import tr
from ..board_copy import BoardCopy
from ..written import Written
from .board import report_of
from .question import Ask, Question

if TYPE_CHECKING:
    from ...tools.copying import Shrunk


@dataclass
class Sharing:
    """Shows the Share dialog. `site` is the address of the page that we are, if we are one."""

    _board_copy: BoardCopy
    _host: Host
    _site: str | None
    _ask: Ask

    def share(self, written: Written) -> None:
        """Copy and show a link to the program, or to the board's copy if it needs one."""
        if written.needs_copy:
            self._board_copy.when_checked(self._share_copy)
        else:
            self._show_link(written, "")

    def _share_copy(self, result: "Shrunk") -> None:
        if result.fits:
            text = tr(
                " It holds the board's copy, of {size:,} bytes and without your comments.",
                size=result.size,
            )
            self._show_link(Written(result.listing.image, result.listing.set_up), text)
        else:
            text = tr("A link holds the board's copy, and none could be made.")
            self._ask(Question(tr("Share"), f"{text}\n{report_of(result)}"))

    def _show_link(self, written: Written, more: str) -> None:
        link = as_link(tidied(written.image), self._site or SITE, written.set_up)
        self._host.clipboard.put(link)
        question = Question(tr("Share"))
        if self._site:  # a page may be refused the clipboard, so it shows the link too
            question.text = tr("This link opens the program on this site.")
            question.entry = link
        else:
            question.text = tr("A link that opens this program in IchigoJam web has been copied.")
        question.text += more
        if code := qr_code(link):
            question.code = code.matrix
        else:
            question.text += tr(" It is too long for a QR code.")
        self._ask(question)
