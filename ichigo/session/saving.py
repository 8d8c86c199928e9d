"""Gets the program out: to its file, the clipboard or a link."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..basic.runtime import Happening
from ..files.characters import printable
from ..files.links import SITE
from ..files.qr import qr_code
from ..files.reading import Source
from ..files.tidying import tidied
from ..files.writing import as_link, as_text
from ..wording import tr
from .browsing import Browser, last_part
from .questions import Choice, Question

if TYPE_CHECKING:
    from .session import Session


class Saving:
    def __init__(self, session: "Session") -> None:
        self._session, self._host = session, session.host
        self.name: str | None = None  # of the file that the program belongs to
        self.last_name: str | None = None  # even if it no longer does
        self._version: object = None
        self._held_more = False

    def adopt(self, name: str, source: Source) -> None:
        """The program has just come from there."""
        if isinstance(content := source.content, bytes) and self._host.version(name):
            self.name = self.last_name = name
            self._version = self._host.version(name)
            plain = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip(b"\n")
            self._held_more = self._content(name) not in (content, plain + b"\n")

    def follow(self, happening: Happening) -> None:
        if happening in (Happening.ABOUT_TO_GO, Happening.ABOUT_TO_CHAIN):
            self.name = None  # the next program must not overwrite this one's file

    @contextmanager
    def as_an_edit(self) -> Iterator[None]:
        """The program is replaced, but still belongs to its file."""
        name = self.name
        yield
        self.name = name

    def save(self) -> None:
        if not (name := self.name):
            self.save_as()
        elif self.has_program():
            if self._host.version(name) not in (self._version, None):
                self._confirm(
                    name, tr("{name} has been changed by someone else.", name=last_part(name))
                )
            elif self._held_more:
                self._confirm(
                    name,
                    tr(
                        "{name} holds more than the program, and the rest would be lost.",
                        name=last_part(name),
                    ),
                )
            else:
                self._write(name)

    def save_as(self) -> None:
        if self.has_program():
            stem = last_part(self.name).rpartition(".")[0] if self.name else ""
            browser = Browser(
                self._host, self._session.ask, tr("Save"), self._chosen, f"{stem or 'program'}.bas"
            )
            browser.show(self._host.folder_of(self.last_name))

    def save_dated(self) -> None:
        """For a view that cannot ask."""
        if self.has_program():
            self._write(self._host.new_name(".bas"))

    def copy(self) -> None:
        if self.has_program():
            self._host.clipboard.put(as_text(tidied(self._image)))
            self._session.notes.tell(tr("copied the program"))

    def share(self) -> None:
        if not self.has_program():
            return
        site = self._session.settings.site
        self._host.clipboard.put(link := as_link(tidied(self._image), site or SITE))
        # A page may be refused the clipboard, so it shows the link too.
        text = (
            tr("This link opens the program on this site.")
            if site
            else tr("A link that opens this program in IchigoJam web has been copied.")
        )
        if not (code := qr_code(link)):
            text += tr(" It is too long for a QR code.")
        entry, dots = link if site else None, code.matrix if code else ()
        self._session.ask(Question(tr("Share"), text, entry=entry, code=dots))

    @property
    def _image(self) -> bytes:
        return self._session.machine.look.program.image

    def _content(self, name: str) -> bytes:
        return (
            self._image if name.lower().endswith(".bin") else as_text(tidied(self._image)).encode()
        )

    def has_program(self) -> bool:
        if not (has_program := any(self._image)):
            self._session.notes.tell(tr("there is no program yet"))
        return has_program

    def _chosen(self, name: str) -> None:
        name += "" if "." in last_part(name) else ".bas"
        if self._host.version(name) is None:
            self._write(name)
        else:
            self._confirm(name, tr("{name} exists already.", name=last_part(name)))

    def _confirm(self, name: str, why: str) -> None:
        buttons = [
            Choice(tr("Another name"), lambda _: self.save_as()),
            Choice(tr("Overwrite"), lambda _: self._write(name)),
        ]
        self._session.ask(Question(tr("Save"), printable(why), buttons))

    def _write(self, name: str) -> None:
        session = self._session
        if self.has_program() and session.outputs.write(
            name, lambda it: it.write(self._content(name))
        ):
            self.name = self.last_name = name
            self._version, self._held_more = self._host.version(name), False
            session.unsaved.mark_saved()
            session.notes.tell(tr("wrote {name}", name=name))
