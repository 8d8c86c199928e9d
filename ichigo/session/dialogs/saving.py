"""Gets the program out: to its file, the clipboard or a link."""

from functools import partial

from ...files.characters import printable
from ...files.links import SITE
from ...files.qr import qr_code
from ...files.tidying import tidied
from ...files.writing import as_link, as_text
from ...host.port import Host
from ...wording import tr
from ..document import Document, File, Record, last_part, text_of
from ..media.outputs import Outputs
from ..notes import Notes
from .file_chooser import FileChooser
from .question import Ask, Choice, Question


def holds_more(name: str, content: bytes, image: bytes) -> bool:
    """Say whether writing the program over that content would lose something."""
    rows = _rows(content.removeprefix(b"\xef\xbb\xbf"))
    return all(rows != _rows(it) for it in (_content(name, image), as_text(image).encode()))


def _rows(content: bytes) -> list[bytes]:
    return [row.rstrip(b" ") for row in content.strip(b"\r\n").splitlines()]


def _content(name: str, image: bytes) -> bytes:
    return image if name.lower().endswith(".bin") else text_of(image).encode()


class Saving:
    """A question is about the program that was open when it was asked, though a game chain on."""

    def __init__(
        self, document: Document, outputs: Outputs, host: Host, notes: Notes, ask: Ask
    ) -> None:
        self._document = document
        self._outputs = outputs
        self._host = host
        self._notes = notes
        self._ask = ask

    def save(self) -> None:
        record = self._document.record
        if not (file := record.file):
            self._ask_for_name(record)
            return
        name, reasons = last_part(file.name), []
        if self._host.version(file.name) not in (file.version, None):
            reasons.append(tr("{name} has been changed by someone else.", name=name))
        if file.holds_more:
            reasons.append(
                tr("{name} holds more than the program, and the rest would be lost.", name=name)
            )
        if reasons:
            self._confirm(record, file.name, " ".join(reasons))
        else:
            self._write(record, file.name)

    def save_as(self) -> None:
        self._ask_for_name(self._document.record)

    def save_dated(self) -> None:
        """Save under a new name, for a view that cannot ask."""
        self._write(self._document.record, self._host.new_name(".bas"))

    def copy(self) -> None:
        self._host.clipboard.put(text_of(self._document.image))
        self._notes.tell(tr("copied the program"))

    def share(self, site: str | None) -> None:
        self._host.clipboard.put(link := as_link(tidied(self._document.image), site or SITE))
        question = Question(tr("Share"))
        if site:  # a page may be refused the clipboard, so it shows the link too
            question.text = tr("This link opens the program on this site.")
            question.entry = link
        else:
            question.text = tr("A link that opens this program in IchigoJam web has been copied.")
        if code := qr_code(link):
            question.code = code.matrix
        else:
            question.text += tr(" It is too long for a QR code.")
        self._ask(question)

    def _ask_for_name(self, record: Record, _typed: str = "") -> None:
        stem = record.name.rpartition(".")[0] if record.file else ""
        chosen, suggestion = partial(self._chosen, record), f"{stem or 'program'}.bas"
        chooser = FileChooser(self._host, self._ask, tr("Save"), chosen, suggestion)
        chooser.show(self._host.folder_of(self._document.last_file))

    def _chosen(self, record: Record, name: str) -> None:
        name += "" if "." in last_part(name) else ".bas"
        if self._host.version(name) is None:
            self._write(record, name)
        else:
            self._confirm(record, name, tr("{name} exists already.", name=last_part(name)))

    def _confirm(self, record: Record, name: str, why: str) -> None:
        buttons = [
            Choice(tr("Another name"), partial(self._ask_for_name, record)),
            Choice(tr("Overwrite"), lambda _: self._write(record, name), destroys=True),
        ]
        self._ask(Question(tr("Save"), printable(why), buttons))

    def _write(self, record: Record, name: str) -> None:
        if record is self._document.record and not any(record.image):
            return
        if self._outputs.write(name, lambda it: it.write(_content(name, record.image))):
            self._document.mark_saved(record, File(name, self._host.version(name)))
            self._notes.tell(tr("wrote {name}", name=name))
