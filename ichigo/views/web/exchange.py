"""Programs and slots on their way in and out of a page: picked, dropped, pasted or downloaded."""

import io
import re
import zipfile
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypedDict

from ...files.glyphs import Dots, check_picture_size
from ...files.links import links_in
from ...files.loader import refuse_if_large, whole_slot
from ...files.reading import ListingError, Source, check_size, naming
from ...host.browser.port import Browser, encoded
from ...host.browser.slots import GuardedWork, Refused
from ...host.kept import KEPT_NAME, Saved, new_unsaved_name, source_name
from ...host.reading import slot_named
from ...machine import FIRMWARES, SlotError
from ...session.dialogs.opening import Origin
from ...session.dialogs.question import Choice, Question
from ...session.document import last_part
from ...session.session import Session
from ...wording import tr
from ...wording.system_errors import cannot_write

_SECOND_DOWNLOAD = re.compile(r"( ?\(\d+\)|[- ]\d+)(?=\.\w+$)")  # as browsers name one
_LARGEST_UNPACKED_BYTES = 8 << 20  # more than a browser's storage holds
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, IndexError, RuntimeError, ValueError)


class Picked(TypedDict):
    name: str
    size: int
    content: str | None  # None if it is over the limit, or could not be read


class Exchange:
    def __init__(self, session: Session, browser: Browser, slots: GuardedWork) -> None:
        self._session = session
        self._browser = browser
        self._slots = slots
        self._name = ""  # of the latest download
        session.saving.download = self._send

    def open(self, files: list[Picked]) -> None:
        """Several are slots, as a folder of them is on a desktop."""
        if len(files) > 1 or _is_zip(files[0]):
            self.upload(files)
            return
        with self._telling_why_not():
            self._session.opening.load(Origin(Source(files[0]["name"], _content_of(files[0]))))

    def take_picture(self, width: int, height: int, levels: str | None) -> None:
        """The browser has decoded it. There are no levels if it could not."""

        def read() -> Dots:
            check_picture_size(width, height)
            if levels is None:
                raise ListingError(tr("that is no picture"))
            return Dots(width, height, b64decode(levels))

        self._session.glyph.take_picture(read)

    def open_link(self, link: str) -> None:
        if links_in(link):
            self._slots.distrust()
            self._session.opening.load(Origin(Source(tr("the link"), link), lasts=False))
        else:
            self._session.notes.warn(tr("the link holds no program"))

    def paste(self, text: str) -> None:
        if "://" in text and "#" in text:
            self._slots.distrust()
        self._session.opening.take_text(text)

    def download(self) -> None:
        """Ask for a name. The program stays unsaved, since we are not told if it has arrived."""
        content = self._session.document.written.text.encode()

        def send(typed: str) -> None:
            if not typed.strip():
                self.download()
                return
            self._name = typed.strip().removesuffix(".bas")
            self._send(f"{self._name}.bas", content)

        text = tr("Type a name for the file, such as your own.")
        question = Question(tr("Download"), text, [Choice(tr("Download"), send)], entry=self._name)
        self._session.ask(question)

    def show_slots(self) -> None:
        session = self._session
        buttons = [Choice(tr("Upload"), lambda _: self._browser.pick("upload"))]
        text = (
            tr("SAVE keeps these in this browser. Choose one to download it.")
            if self._slots.slots()
            else tr("Nothing has been saved in this browser yet.")
        )
        if hidden := self._slots.hidden:
            text += tr(
                " This site has its own slot {list}, so LOAD gives that and not yours.",
                list=", ".join(map(str, hidden)),
            )
        if self._everything():
            buttons.append(Choice(tr("Download all"), self._send_all))
            text += tr(
                " Safari deletes what a site has kept after seven days without a visit, and "
                "clearing any browser's data does too. Download all gives you a copy, with the "
                "programs that are not saved."
            )
        session.kept.offer_slots(text, buttons, lambda it, image: self._send(f"{it}.bin", image))

    def upload(self, files: list[Picked]) -> None:
        """Take all that can be taken. A desktop's folder may be picked whole."""
        images: dict[int, bytes] = {}
        copies: dict[str, bytes] = {}
        for file in files:
            with self._telling_why_not():
                for name, content in _unpacked(file):
                    with self._telling_why_not():
                        if (kept := KEPT_NAME.fullmatch(name)) and not kept["image"]:
                            copies[name] = content
                        else:
                            self._take_slot(Source(name, content), images)
        slots = {
            number: Saved(image, copies.pop(source_name(number, image), b""))
            for number, image in images.items()
        }
        held = self._slots.slots()
        taken = {it: slots.pop(it) for it in images if held.get(it, slots[it]) != slots[it]}
        self._fill(slots, copies)
        if taken:
            text = tr("These slots are in use: {list}.", list=", ".join(map(str, taken)))
            self._confirm(text, partial(self._fill, taken, copies))

    def ask_about_refusal(self) -> None:
        if (refused := self._slots.refused) and not self._session.question:
            self._slots.refused = None
            text = tr("Not saved: {why}.", why=refused.why)
            self._confirm(text, partial(self._finish_save, refused))

    def _take_slot(self, source: Source, images: dict[int, bytes]) -> None:
        """Add the file's program to the images, under the number that its name gives."""
        name = source.name
        source = source._replace(name=_SECOND_DOWNLOAD.sub("", name).removesuffix(".txt"))
        if (number := slot_named(source.name)) is None:
            raise ListingError(tr("{name} is not named by slot, as 0.bin is", name=name))
        if not any(number in it.slots for it in FIRMWARES.values()):
            raise ListingError(tr("{name} names no slot that there is", name=name))
        if number in images:
            raise ListingError(
                tr("{name} was left out, since another file names that slot", name=name)
            )
        if not (image := whole_slot(source)):
            listing = self._session.machine.read(source)
            with naming(name):
                refuse_if_large(listing)
            for text in listing.notes:
                self._session.notes.warn(text)
            image = listing.image
        images[number] = image

    def _everything(self) -> dict[str, bytes]:
        """Return all that is kept by name, with the open program even if it has no copy."""
        document = self._session.document
        document.keep_up(at_once=True)
        everything = self._slots.everything()
        for content in document.unkept:
            everything[new_unsaved_name(everything)] = content
        return everything

    def _confirm(self, text: str, overwrite: Callable[[], object]) -> None:
        text += tr(" What you overwrite is kept under Recover.")
        button = Choice(tr("Overwrite"), lambda _: overwrite(), destroys=True)
        self._session.ask(Question(tr("Slots"), text, [button]))

    def _finish_save(self, refused: Refused) -> None:
        with self._telling_why_not():
            self._overwrite(refused.number, refused.saved)
            self._session.machine.forget_failure()

    def _fill(self, slots: dict[int, Saved], copies: dict[str, bytes]) -> None:
        """Write the slots and then the copies, since writing a slot prunes its sources."""
        for number, saved in slots.items():
            with self._telling_why_not():
                self._overwrite(number, saved)
        for name, content in copies.items():
            try:
                self._slots.restore(name, content)
            except OSError as error:
                self._session.notes.warn(cannot_write(name, error))
        if copies:
            self._session.kept.mention()

    def _overwrite(self, number: int, saved: Saved) -> None:
        self._slots.overwrite(number, saved)
        self._session.machine.take_back_slot(number)
        self._session.notes.tell(tr("wrote slot {number}", number=number))

    @contextmanager
    def _telling_why_not(self) -> Iterator[None]:
        try:
            yield
        except (ListingError, SlotError) as error:
            self._session.notes.warn(str(error))

    def _send(self, name: str, content: bytes) -> None:
        self._browser.download(name, encoded(content))

    def _send_all(self, _typed: str) -> None:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in self._everything().items():
                archive.writestr(name, content)
        self._send("slots.zip", packed.getvalue())


def _is_zip(file: Picked) -> bool:
    return ".zip" in file["name"].lower()


def _unpacked(file: Picked) -> list[tuple[str, bytes]]:
    """Return the file's name and content, or those of each file in it if it is a zip."""
    content = _content_of(file)
    if not _is_zip(file):
        return [(file["name"], content)]
    with naming(file["name"], _ZIP_DAMAGE), zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [it for it in archive.infolist() if not it.is_dir()]
        if sum(it.file_size for it in members) > _LARGEST_UNPACKED_BYTES:
            raise ListingError(tr("it is too large to be a zip of slots"))
        if any(it.compress_type > zipfile.ZIP_DEFLATED for it in members):
            raise zipfile.BadZipFile  # we write none such, and a browser may lack their libraries
        found = [(last_part(it.filename), archive.read(it)) for it in members]
    return [it for it in found if not it[0].startswith(".")]  # macOS adds those


def _content_of(file: Picked) -> bytes:
    with naming(file["name"]):
        check_size(file["size"])
        if file["content"] is None:
            raise ListingError(tr("cannot read it; open a file, and not a folder"))
    return b64decode(file["content"])
