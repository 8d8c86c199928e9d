"""Programs and slots on their way in and out of a page: picked, dropped, pasted or downloaded."""

import io
import re
import zipfile
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypedDict

from ...files.glyphs import Dots, check_picture_size
from ...files.links import links_in
from ...files.loader import refuse_if_large, whole_slot
from ...files.reading import LARGEST_FILE_BYTES, ListingError, Source, check_size, naming
from ...host.browser.port import Browser, encoded
from ...host.browser.slots import Refused, StoredSlots
from ...host.reading import slot_named
from ...machine import SlotError
from ...session.dialogs.kept import labelled, preview
from ...session.dialogs.opening import Origin
from ...session.dialogs.question import Choice, Question
from ...session.document import last_part
from ...session.session import Session
from ...session.slot_sources import SOURCE_NAME
from ...session.written import Written
from ...wording import tr
from ...wording.system_errors import reason_for

_SECOND_DOWNLOAD = re.compile(r"( ?\(\d+\)|[- ]\d+)(?=\.\w+$)")  # as browsers name one
_UNSAVED = re.compile(r"unsaved-[-0-9]{17,40}\.bas")


class Picked(TypedDict):
    name: str
    size: int
    content: str | None  # None if it is over the limit, or could not be read


class Exchange:
    def __init__(self, session: Session, browser: Browser, slots: StoredSlots) -> None:
        self._session = session
        self._browser = browser
        self._slots = slots
        session.saving.download = self._send

    def open(self, files: list[Picked]) -> None:
        """Several are slots, as a folder of them is on a desktop."""
        if len(files) > 1 or _is_zip(files[0]):
            self.upload(files)
            return
        try:
            source = _source_of(files[0])
        except ListingError as error:
            self._session.notes.warn(str(error))
        else:
            self._session.opening.load(Origin(source))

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
        """The program stays unsaved, since we are not told whether the download went through."""
        record = self._session.document.record
        stem = record.name.rpartition(".")[0] or "program"
        self._send(f"{stem}.bas", self._session.document.written.text.encode())

    def show_slots(self) -> None:
        images = {f"{number}.bin": image for number, image in self._slots.contents().items()}
        items = [
            Choice(labelled(name, image), partial(self._send, name, image), preview(image))
            for name, image in images.items()
        ]
        buttons = [Choice(tr("Upload"), lambda _: self._browser.pick("upload"))]
        if everything := images | self._sources() | self._unsaved():
            buttons.append(Choice(tr("Download all"), partial(self._send_all, everything)))
        text = (
            tr("SAVE keeps these in this browser. Choose one to download it.")
            if images
            else tr("Nothing has been saved in this browser yet.")
        )
        if hidden := self._slots.hidden:
            text += tr(
                " This site has its own slot {list}, so LOAD gives that and not yours.",
                list=", ".join(map(str, hidden)),
            )
        if everything:
            text += tr(
                " Safari deletes what a site has kept after seven days without a visit, and "
                "clearing any browser's data does too. Download all gives you a copy, with the "
                "programs that are not saved."
            )
        self._session.ask(Question(tr("Slots"), text, buttons, items))

    def upload(self, files: list[Picked]) -> None:
        """Take all or none. A desktop's folder may be picked whole, with its other files."""
        notes, images, listings = self._session.notes, {}, {}
        try:
            for name, read in _unpacked(files):
                if SOURCE_NAME.fullmatch(name) or _UNSAVED.fullmatch(name):
                    listings[name] = read().content
                elif (number := slot_named(_SECOND_DOWNLOAD.sub("", name))) is None:
                    notes.warn(tr("{name} is not named by slot, as 0.bin is", name=name))
                elif number in images:
                    raise ListingError(tr("two files name slot {number}", number=number))
                else:
                    images[number] = self._image_for(number, read())
        except ListingError as error:
            notes.warn(str(error))
            return
        saved = self._slots.contents()
        if taken := [str(it) for it, image in images.items() if saved.get(it, image) != image]:
            text = tr("These slots are in use: {list}", list=", ".join(taken))
            self._confirm(text, partial(self._fill, images, listings))
        else:
            self._fill(images, listings)

    def ask_about_refusal(self) -> None:
        if (refused := self._slots.refused) and not self._session.question:
            self._slots.refused = None
            text = tr("Not saved: {why}.", why=refused.why)
            self._confirm(text, partial(self._finish_save, refused))

    def _image_for(self, number: int, source: Source) -> bytes:
        machine = self._session.machine
        if number not in machine.look.slot_numbers:
            raise ListingError(tr("{name} names no slot that there is", name=source.name))
        if image := whole_slot(source):
            return image
        listing = machine.read(source)
        with naming(source.name):
            refuse_if_large(listing)
        for text in listing.notes:
            self._session.notes.warn(text)
        return listing.image

    def _sources(self) -> dict[str, bytes]:
        """Return the source of each slot that has one, by its name."""
        sources, images = self._session.document.slot_sources, self._slots.contents().items()
        found = ((sources.name_of(*it), sources.content_of(*it)) for it in images)
        return {name: content for name, content in found if content}

    def _unsaved(self) -> dict[str, bytes]:
        """Return each kept copy by its name, the open program's too if it is not saved."""
        host = self._session.host
        self._session.document.keep_up(at_once=True)
        found = (
            (it, host.read(it).content) for it in host.copies.names() if _UNSAVED.fullmatch(it)
        )
        return {name: content for name, content in found if isinstance(content, bytes)}

    def _confirm(self, text: str, overwrite: Callable[[], object]) -> None:
        text += tr(" What you overwrite is kept under Recover.")
        button = Choice(tr("Overwrite"), lambda _: overwrite(), destroys=True)
        self._session.ask(Question(tr("Slots"), text, [button]))

    def _finish_save(self, refused: Refused) -> None:
        if self._fill({refused.number: refused.image}, {}):
            self._session.machine.forget_failure()

    def _fill(self, images: dict[int, bytes], listings: Mapping[str, object]) -> bool:
        """Write those slots, and say whether that worked. A later SAVE spares what they held."""
        session, held = self._session, self._slots.contents()
        try:
            for number, image in images.items():
                if (old := held.get(number, image)) != image:
                    source = session.document.slot_sources.content_of(number, old)
                    session.host.copies.write(source.decode() if source else Written(old).text)
            for name, content in listings.items():
                if isinstance(content, bytes):
                    session.host.copies.put(name, content)
            if any(map(_UNSAVED.fullmatch, listings)):
                session.kept.mention()
            for number, image in images.items():
                self._slots.overwrite(number, image)
                session.notes.tell(tr("wrote slot {number}", number=number))
        except OSError as error:
            session.notes.warn(
                tr("cannot write {name}: {why}", name=error.filename, why=reason_for(error))
            )
        except SlotError as error:
            session.notes.warn(str(error))
        else:
            return True
        return False

    def _send(self, name: str, content: bytes, _typed: str = "") -> None:
        self._browser.download(name, encoded(content))

    def _send_all(self, images: dict[str, bytes], _typed: str) -> None:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, image in images.items():
                archive.writestr(name, image)
        self._send("slots.zip", packed.getvalue())


def _is_zip(file: Picked) -> bool:
    return file["name"].lower().endswith(".zip")


def _unpacked(files: list[Picked]) -> Iterator[tuple[str, Callable[[], Source]]]:
    """Yield each file's name and a way to read it. A zip stands for the files in it."""
    for file in files:
        if not _is_zip(file):
            yield file["name"], partial(_source_of, file)
            continue
        name, content = _source_of(file)
        assert isinstance(content, bytes)
        with naming(name):
            for member in _members_of(content):
                yield member.name, partial(Source, *member)


def _members_of(packed: bytes) -> list[Source]:
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        members = [it for it in archive.infolist() if not it.is_dir()]
        if sum(it.file_size + it.compress_size for it in members) < LARGEST_FILE_BYTES:
            sources = [Source(last_part(it.filename), archive.read(it)) for it in members]
            return [it for it in sources if not it.name.startswith(".")]  # macOS adds those
    raise ListingError(tr("it is too large to be a zip of slots"))


def _source_of(file: Picked) -> Source:
    with naming(file["name"]):
        check_size(file["size"])
        if file["content"] is None:
            raise ListingError(tr("cannot read it; open a file, and not a folder"))
    return Source(file["name"], b64decode(file["content"]))
