"""A session with no view, for the tests."""

from helpers import fresh

from ichigo.files.reading import Source
from ichigo.files.writing import as_text
from ichigo.host.stand_in import MemoryHost
from ichigo.host.storage import Folder
from ichigo.session.actions import actions_of
from ichigo.session.dialogs.opening import Origin
from ichigo.session.input.keys import Keys
from ichigo.session.panels.notes import current_notes
from ichigo.session.session import Session
from ichigo.session.settings import Settings


def in_view(*arguments, **options):
    """A machine as a view makes it."""
    return fresh(*arguments, large=True, **options)


def on_disk(folder):
    """A host whose kept work is in that folder, and whose clock the test controls."""
    host = MemoryHost()
    host.kept.storage = Folder(folder)
    return host


class AnyView:
    """What a test does and sees in the same way at a session and on a page."""

    def open(self, text):
        self.session.opening.load(Origin(Source("a.bas", text)), offers_parts=False)
        self.frames(3)

    @property
    def machine(self):
        return self.session.machine

    @property
    def text(self):
        return self.session.document.written.text

    @property
    def open_rows(self):
        lines = self.session.listing.show().lines
        return [it.text for it in lines if it.refusal or it.caret is not None]

    @property
    def refusals(self):
        return [it.refusal for it in self.session.listing.show().lines if it.refusal]

    @property
    def said(self):
        """The notes, as they are shown."""
        return [it.text for it in current_notes(self.session.notes, self.session.runner).rows]

    @property
    def remedy(self):
        return current_notes(self.session.notes, self.session.runner).action


class Sitting(AnyView):
    """A session on a host whose clock the test controls."""

    def __init__(self, machine=None, host=None, is_debugging=True, **settings):
        self.host, self.told = host or MemoryHost(), []
        self.session = Session(
            machine or in_view(slots=self.host.kept),
            self.host,
            Settings(**settings),
            self.told.append,
        )
        self.session.debugging.is_on = is_debugging
        self.actions = actions_of(self.session)
        self.keys = Keys(self.session, self.actions)

    def do(self, action, *arguments):
        """It returns when any job is done."""
        self.actions[action].perform(*arguments)
        while self.session.runner.work and self.machine.waiting_for != "input":
            self.frames()

    def another(self):
        """Open a second window on the same kept work."""
        return Sitting(host=self.host, has_buttons=True)

    def enter(self, *lines):
        for line in lines:
            self.type(line + "\n")

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.pass_time(seconds)
            self.session.tick()

    def pass_time(self, seconds):
        self.host.now += seconds

    def type(self, keys):
        self.machine.type(keys)
        self.frames(70)

    def choose(self, start, typed=""):
        question = self.session.question
        choice = next(it for it in question.buttons + question.items if it.label.startswith(start))
        self.session.answer(choice, typed)

    @property
    def notes(self):
        return [note.text for note in self.session.notes.current()]

    @property
    def listed(self):
        """The listing's lines, less the row for a new one."""
        return self.session.listing.show().lines[:-1]

    @property
    def program(self):
        return as_text(self.machine.look.program.image)

    @property
    def copies(self):
        return [it.content.decode() for it in self.host.kept.copies() if it.slot is None][::-1]
