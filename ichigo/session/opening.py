"""Gets a program into the machine: from a file, an example, a kept copy or the clipboard."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ..basic.program import LONGEST_LINE
from ..board.image import lines_of
from ..files.characters import printable, shown, to_codes
from ..files.listing import Listing
from ..files.reading import ListingError, SeveralListings, Source
from ..files.remarks import Gravity
from ..wording import tr
from .browsing import Browser, last_part
from .notes import Level
from .questions import Choice, Question

if TYPE_CHECKING:
    from .session import Session

_Result = TypeVar("_Result")

_MOST_TYPED_LINES = 2
_COPY_NAME = re.compile(r"unsaved-([-\d]{10})-(\d\d)(\d\d)(\d\d)")


class Opening:
    def __init__(self, session: "Session") -> None:
        self._session, self._host = session, session.host

    def browse(self) -> None:
        browser = Browser(self._host, self._session.ask, tr("Open"), self.open)
        browser.show(self._host.folder_of(self._session.saving.last_name))

    def open(self, name: str) -> None:
        if source := self._attempt(lambda: self._host.read(name)):
            self.load(source, then=lambda: self._session.saving.adopt(name, source))

    def choose_example(self) -> None:
        items = [
            Choice(f"{name} - {_about(name)}", partial(self._load_part, source, None, lambda: None))
            for name, source in self._host.examples().items()
        ]
        self._session.ask(Question(tr("Examples"), items=items))

    def recover(self) -> None:
        items = []
        for name in reversed(self._host.copies.names()):
            with suppress(ListingError):
                source = self._host.read(name)
                label = first_line(self._session.machine.read(source).image)
                items.append(Choice(f"{_when(name)}    {label}", partial(self._recover, source)))
        text = tr("These copies were kept of programs that were not saved, or were saved over.")
        self._session.ask(
            Question(
                tr("Recover"), text if items else tr("No copy has been kept yet."), items=items
            )
        )

    def paste(self) -> None:
        self.take_text(self._host.clipboard.get())

    def take_text(self, text: str) -> None:
        """A line or two is typed; more is a listing."""
        session = self._session
        lines = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\n").split("\n")
        filled = [line for line in lines if line.strip()]
        source = Source(tr("the pasted text"), text)
        if not filled:
            session.notes.tell(tr("there is no text to paste"))
        elif len(filled) <= _MOST_TYPED_LINES and self._is_for_typing(filled):
            session.machine.type(to_codes("\n".join(filled) + "\n" * (not lines[-1].strip())))
        elif not session.machine.look.program.lines:
            self.load(source, then=session.unsaved.mark_unsaved)
        elif listing := self._attempt(lambda: session.machine.read(source)):
            buttons = [
                Choice(tr("Add"), lambda _: self._add(source.name, listing)),
                Choice(
                    tr("Replace"), lambda _: self.load(source, then=session.unsaved.mark_unsaved)
                ),
            ]
            text = tr(
                "Add the pasted lines to the program, or replace it? "
                "A line with the same number is replaced either way."
            )
            session.ask(Question(tr("Paste"), text, buttons))

    def take_over(self, listing: Listing, is_running: bool) -> None:
        """The command line has loaded it."""
        name, settings = self._session.title, self._session.settings
        self.announce(name or tr("the program"), listing, is_running)
        if settings.file and (source := self._attempt(partial(self._host.read, settings.file))):
            adopt = partial(self._session.saving.adopt, settings.file, source)
            adopt()
            if listing.parts and settings.offers_parts and not is_running:
                self.offer_parts(source, listing.parts, adopt)

    def reload(self, name: str, read: Callable[[], Listing]) -> bool:
        if listing := self._attempt(read):
            self._install(name, listing)
        return listing is not None

    def announce(self, name: str, listing: Listing, is_running: bool = False) -> None:
        """Say what has been loaded, for as long as that is news."""
        session, image = self._session, self._session.machine.look.program.image
        until = self._host.seconds() + 10

        def is_loaded() -> bool:
            return session.machine.look.program.image == image

        def is_news() -> bool:
            has_run = session.meter.reading() is not None
            return is_loaded() and (not has_run or (is_running and self._host.seconds() < until))

        for text, gravity in listing.remarks:
            if gravity is Gravity.INFORMATION:
                session.notes.tell(text, while_=is_news)
            else:
                session.notes.tell(text, Level.WARNING, is_loaded)
        text = tr("Loaded {name}: {size} bytes.", name=last_part(name), size=listing.size)
        if not is_running:  # a page may have no keyboard
            text += tr(" Press Run.") if session.settings.site else tr(" Press F5 to run it.")
        session.notes.tell(text, while_=is_news, logged=False)

    def offer_parts(self, source: Source, parts: list[str], then: Callable[[], None]) -> None:
        items = [
            Choice(f"{number}:  {title[:60]}", partial(self._load_part, source, number, then))
            for number, title in enumerate(parts, 1)
        ]
        text = tr(
            "{name} holds {count} listings. Which one?",
            name=printable(last_part(source.name)),
            count=len(parts),
        )
        everything = Choice(tr("All, in order"), partial(self._load_part, source, None, then))
        self._session.ask(Question(tr("Open"), text, [everything], items))

    def load(self, source: Source, then: Callable[[], None] = lambda: None) -> None:
        session = self._session
        try:
            listing = session.machine.read(source, session.settings.encoding)
        except SeveralListings as error:
            self.offer_parts(source, error.parts, then)
        except ListingError as error:
            session.notes.warn(str(error))
        else:
            if listing.parts:
                self.offer_parts(source, listing.parts, then)
            else:
                self._install(source.name, listing)
                then()

    def _load_part(
        self, source: Source, part: int | None, then: Callable[[], None], _: str
    ) -> None:
        session = self._session
        if self.reload(
            source.name, lambda: session.machine.read(source, session.settings.encoding, part)
        ):
            then()

    def _recover(self, source: Source, _: str) -> None:
        self.load(source, then=self._session.unsaved.mark_unsaved)

    def _add(self, name: str, listing: Listing) -> None:
        session = self._session
        with session.saving.as_an_edit():
            if self.reload(name, lambda: session.machine.with_lines_of(listing)):
                session.unsaved.mark_unsaved()

    def _install(self, name: str, listing: Listing) -> None:
        session = self._session
        session.machine.drop_typed_keys()
        session.machine.install(listing)
        session.pacer.paused, session.title = False, last_part(name)
        self.announce(name, listing)

    def _attempt(self, read: Callable[[], _Result]) -> _Result | None:
        try:
            return read()
        except ListingError as error:
            self._session.notes.warn(str(error))
            return None

    def _is_for_typing(self, lines: list[str]) -> bool:
        """Not a link, nor lines that have run together, nor a new program over an old one."""
        machine, text = self._session.machine, "\n".join(lines)
        if max(map(len, lines)) > LONGEST_LINE:
            return False
        with suppress(ListingError):
            count = len(lines_of(machine.read(Source("", text)).image))
            numbered = sum(line.lstrip()[0].isdigit() for line in lines)
            return count <= (min(numbered, 1) if machine.look.program.lines else numbered)
        return True


def first_line(image: bytes) -> str:
    """To know a program by."""
    return "".join(f"{it.number} {shown(it.text)}" for it in lines_of(image)[:1])[:40]


def _when(name: str) -> str:
    if dated := _COPY_NAME.search(last_part(name)):
        return "{} {}:{}:{}".format(*dated.groups())
    return tr("slot {number}, before its last SAVE", number=last_part(name).partition(".")[0])


def _about(example: str) -> str:
    return {
        "blink": tr("blink the LED"),
        "dodge": tr("a game: dodge the UFOs with the left and right keys"),
        "draw": tr("draw a picture with dots"),
        "life": tr("the Game of Life"),
        "life-fast": tr("the Game of Life, seven times faster"),
        "pancake": tr("colour and sound, with --device pancake"),
        "thermometer": tr("a thermometer on an LCD, with --device lcd --device thermometer"),
        "pcg": tr("make a character of your own"),
        "tune": tr("play a tune"),
        "usr": tr("race machine code against BASIC"),
    }.get(example, "")
