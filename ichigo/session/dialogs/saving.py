"""Gets the program out: to a file or the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...files.characters import printable
from ...files.writing import as_text, with_set_up
from ...host.port import Host
from ...wording import tr
from ..document import Document, File, Record, last_part
from ..media.outputs import Outputs
from ..notes import Notes
from ..written import Written
from .file_chooser import FileChooser
from .question import Ask, Choice, Question


def holds_more(name: str, content: bytes, written: Written) -> bool:
    """Say whether writing the program over that content would lose something."""
    rows = _rows(content.removeprefix(b"\xef\xbb\xbf"))
    untidied = with_set_up(as_text(written.image), written.set_up).encode()
    return all(rows != _rows(it) for it in (_content(name, written), untidied))


def _rows(content: bytes) -> list[bytes]:
    return [row.rstrip(b" ") for row in content.strip(b"\r\n").splitlines()]


def _is_image(name: str) -> bool:
    return name.lower().endswith(".bin")


def _content(name: str, written: Written) -> bytes:
    return written.image if _is_image(name) else written.text.encode()


@dataclass
class Saving:
    """Saves or copies the program, and asks before anything is overwritten.

    A question is about the program that was open when it was asked, even if a game has loaded
    another since.
    """

    _document: Document
    _outputs: Outputs
    _host: Host
    _notes: Notes
    _ask: Ask
    download: Callable[[str, bytes], None] | None = None  # where there are no folders

    def save(self) -> None:
        """Write the program to its file.

        Ask first if it has none, or if something would be lost.
        """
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
            self._confirm(
                file.name, " ".join(reasons), _suggestion_for(record), partial(self._write, record)
            )
        else:
            self._write(record, file.name)

    def save_as(self) -> None:
        self._ask_for_name(self._document.record)

    def save_dated(self) -> None:
        """Save under a new name, for a view that cannot ask."""
        self._write(self._document.record, self._host.new_name(".bas"))

    def copy(self) -> None:
        """Put the program's text on the clipboard."""
        self.copy_text(self._document.written.text)

    def copy_text(self, text: str) -> None:
        self._host.clipboard.put(text)
        self._notes.tell(tr("copied the program"))

    def save_beside(self, text: str) -> None:
        """Save the board's copy in a file of its own. The program still belongs to its old one."""
        record = self._document.record
        name = f"{record.name.rpartition('.')[0] or 'program'}-small.bas"

        def write(name: str) -> None:
            if record.file and self._host.version(name) == self._host.version(record.file.name):
                self._notes.warn(
                    tr("{name} is the source; choose another name", name=last_part(name))
                )
            elif self._outputs.write(name, lambda it: it.write(text.encode())):
                self._notes.tell(tr("wrote {name}", name=last_part(name)))

        if self.download:
            self.download(name, text.encode())
        else:
            self._ask_where(name, write)

    def _ask_for_name(self, record: Record) -> None:
        self._ask_where(_suggestion_for(record), partial(self._write, record))

    def _ask_where(self, suggestion: str, write: Callable[[str], None]) -> None:
        def chosen(name: str) -> None:
            name += "" if "." in last_part(name) else ".bas"
            if self._host.version(name) is None:
                write(name)
            else:
                why = tr("{name} exists already.", name=last_part(name))
                self._confirm(name, why, suggestion, write)

        chooser = FileChooser(self._host, self._ask, tr("Save"), chosen, suggestion)
        chooser.show(self._host.folder_of(self._document.last_file))

    def _confirm(self, name: str, why: str, suggestion: str, write: Callable[[str], None]) -> None:
        buttons = [
            Choice(tr("Another name"), lambda _: self._ask_where(suggestion, write)),
            Choice(tr("Overwrite"), lambda _: write(name), destroys=True),
        ]
        self._ask(Question(tr("Save"), printable(why), buttons))

    def _write(self, record: Record, name: str) -> None:
        written = self._document.written_of(record)
        if written.is_empty:
            return
        if _is_image(name) and written.is_more_than_a_slot:
            self._notes.warn(tr("A .bin file cannot hold all of this program. Save it as .bas."))
        elif self._outputs.write(name, lambda it: it.write(_content(name, written))):
            self._document.mark_saved(record, File(name, self._host.version(name)))
            self._notes.tell(tr("wrote {name}", name=last_part(name)))


def _suggestion_for(record: Record) -> str:
    stem = record.name.rpartition(".")[0] if record.file else ""
    return f"{stem or 'program'}.bas"
