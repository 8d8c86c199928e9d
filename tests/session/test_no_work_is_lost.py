"""All that a person has typed is in an open program, a slot's source, Recover or a file.

That holds with two windows on one store, and with a store that fails between any two writes. Only
what the person overwrites, or a slot's copy before the previous one, may go. Every line, comment
and set-up line holds its program's number and its own, to be known by.
"""

import errno
import io
import re
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from helpers import examples
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from sitting import Sitting, in_view
from tabs import Storage, Tab

from ichigo.cli import main
from ichigo.host.system import System
from ichigo.views.web.launch import Launch

SLOTS, FILES = st.sampled_from([1, 2]), st.sampled_from(["a.bas", "b.bas"])
CODE, SET_UP = "{line} ?{program},{line}", "A={program}+{line}"
COMMENT = "{line} '{program},{line} " + "X" * 150
KEPT_COPIES = 20
# Shrinking a failure would take longer than a test may.
ENOUGH = settings(
    max_examples=examples(40), stateful_step_count=KEPT_COPIES, phases=[Phase.generate]
)


def lines_in(content):
    """Each is a program's number and a line's, as text or in an image."""
    return frozenset((int(a), int(b)) for a, b in re.findall(rb"[?'=](\d+)[,+](\d+)", content))


class Killed(BaseException):
    """The process has gone, and can write nothing more."""


class Trouble:
    """Lets some writes through, and then fails one, or all, or kills the writer."""

    def __init__(self):
        self.begin(None)

    def begin(self, kind, writes_left=0):
        self.kind, self.writes_left = kind, writes_left

    def stops(self, is_removal=False):
        if not self.kind or (is_removal and self.kind != "kill"):
            return False
        if self.writes_left:
            self.writes_left -= 1
            return False
        if self.kind == "kill":
            raise Killed
        self.kind = None if self.kind == "once" else self.kind
        return True


def has_room(person):
    return not person.trouble.kind


class Person(RuleBasedStateMachine):
    """What the window and the page have in common. A subclass says how each is done there."""

    def __init__(self):
        super().__init__()
        self.numbers = count(100, 10)
        self.typed = set()  # the lines of each program that must not be lost
        self.slots = {}  # the lines that were last saved in each
        self.trouble, self.clock, self.stack = Trouble(), SimpleNamespace(now=0.0), ExitStack()
        self.folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.patch("ichigo.host.environment.seconds", lambda: self.clock.now)
        self.patch("time.sleep", lambda it: setattr(self.clock, "now", self.clock.now + it + 0.01))
        self.patch("gc.freeze", lambda: None)

    def patch(self, name, value):
        self.stack.enter_context(patch(name, value))

    def teardown(self):
        self.stack.close()

    @property
    def session(self):
        return self.views[0].session

    def text(self, view=None):
        return (view or self.views[0]).session.document.written.text.encode()

    def kept(self):
        """What each slot stands for, and each copy under Recover with the slot that it was in."""
        work = self.session.host.kept
        slots = {number: it.source or it.image for number, it in work.slots().items()}
        return slots, [(it.slot, it.content) for it in work.copies()]

    def places(self):
        slots, copies = self.kept()
        contents = [*slots.values(), *(content for _, content in copies), *self.files()]
        for view in self.views:
            rows = "".join(it.text + "\n" for it in view.session.listing.show().lines)
            contents.append(self.text(view) + rows.encode())
            if not has_room(self):  # what cannot be kept is listed in the notes
                contents.append("\n".join(it.text for it in view.session.notes.all).encode())
        return [*map(lines_in, contents)]

    def give_up(self, *contents):
        """Forget the programs that were nowhere but in those, which the person has overwritten."""
        gone = {it for it in self.typed if not any(it <= place for place in self.places())}
        self.typed -= {it for it in gone if any(it <= lines_in(old) for old in contents)}

    def wait(self):
        for view in self.views:
            self.clock.now += 1.1
            view.frames(2)

    @invariant()
    def every_program_can_still_be_had(self):
        places = self.places()
        assert [it for it in self.typed if not any(it <= place for place in places)] == []

    # Writing

    def add_line(self, form, enter):
        before = lines_in(self.text())
        program, line = min(before or [(next(self.numbers),)])[0], next(self.numbers)
        enter(form.format(program=program, line=line))
        assert lines_in(self.text()) == before | {(program, line)}
        self.typed = self.typed - {before} | {lines_in(self.text())}

    @rule(form=st.sampled_from([CODE, COMMENT]))
    def type_a_line(self, form):
        self.add_line(form, self.enter)

    @rule(form=st.sampled_from([CODE, COMMENT]), ending=st.sampled_from(["\n", ""]))
    def write_in_the_listing(self, form, ending):
        def write(text):
            self.do("edit_line", 0)
            self.session.editor.strike((text + ending).encode())
            self.do("stop")

        self.add_line(form, write)

    @precondition(lambda self: lines_in(self.text()))
    @rule()
    def leave_a_row_that_cannot_be_stored(self):
        line = next(self.numbers)
        first = self.session.machine.look.program.lines[0].number
        self.do("edit_line", first, 0)
        self.session.editor.strike(b"?1,%d:" % line)
        self.do("stop")
        self.typed.add(frozenset([(1, line)]))

    @initialize(comments=st.sampled_from([1, 7]), has_set_up=st.booleans())
    def begin_with_a_saved_program(self, comments, has_set_up):
        self.paste_a_program(comments, has_set_up, None)
        self.save(1, None, 0, agrees=True)

    @rule(comments=st.sampled_from([1, 7]), has_set_up=st.booleans(), lent=st.none() | SLOTS)
    def paste_a_program(self, comments, has_set_up, lent):
        """Seven long comments make it large."""
        program = next(self.numbers)
        forms = [SET_UP] * has_set_up + [CODE, CODE] + [COMMENT] * (1 if lent else comments)
        text = "".join(it.format(program=program, line=next(self.numbers)) + "\n" for it in forms)
        self.session.opening.take_text(text + (f"SAVE {lent}\n" if lent else ""))
        if self.session.question:
            self.do("tab", "")
            self.choose("Replace")
        self.do("stop")
        assert self.text().decode().startswith(text)
        assert [*self.session.machine.look.lent_slots] == [lent] * bool(lent)
        self.typed.add(lines_in(self.text()))

    @rule(x=st.integers(0, 7))
    def draw(self, x):
        before = lines_in(self.text())
        if before:
            self.do("draw_glyph", x, 0, True)
        assert lines_in(self.text()) == before

    # Going elsewhere

    @rule()
    def new(self):
        self.enter("NEW")

    @rule(slot=SLOTS)
    def load(self, slot):
        is_lent = slot in self.session.machine.look.lent_slots
        self.enter(f"LOAD {slot}")
        assert is_lent or lines_in(self.text()) == self.slots.get(slot, frozenset())

    @rule(which=st.integers(0, 2))
    def recover(self, which):
        self.do("recover")
        items = self.session.question.items
        self.session.answer(items[which % len(items)] if items else None)
        self.do("stop")

    @rule(move=st.sampled_from([("step_back",), ("seek", 0), ("step",), ("run",), ("board",)]))
    def look_at_it(self, move):
        before = self.text()
        if lines_in(before):  # or Run would offer the examples
            self.do(*move)
            self.session.answer(None)
        assert self.text() == before

    @rule(name=st.sampled_from(["1.2.3", "1.4.3"]))
    def change_firmware(self, name):
        self.do("stop")
        self.session.runner.restart(name)
        for program, line in re.findall(rb"^A=(\d+)\+(\d+)", self.text())[-1:]:
            assert self.session.machine.variables["A"] == int(program) + int(line)

    @rule()
    def go_to_the_other_window(self):
        self.wait()
        if len(self.views) == 1:
            self.views.append(self.opened())
        self.views.reverse()

    @precondition(has_room)
    @rule()
    def lose_the_window(self):
        """It has no time to keep anything, but the last edit was a second ago."""
        self.wait()
        self.views[0] = self.opened()

    # Saving, and trouble

    @rule(
        slot=SLOTS,
        kind=st.sampled_from([None, None, "once", "full", "kill"]),
        writes=st.integers(0, 6),
        agrees=st.booleans(),
    )
    def save(self, slot, kind, writes, agrees):
        self.do("stop")
        self.wait()
        lines, before, lasting = lines_in(self.text()), self.kept(), self.trouble.kind
        self.trouble.begin(lasting or kind, 0 if lasting else writes)
        try:
            self.enter(f"SAVE {slot}")
            if question := self.session.question:  # the page asks about another tab's slot
                self.session.answer(question.buttons[0] if agrees else None)
        except Killed:
            self.trouble.begin(None)
            self.views[0] = self.opened()
        self.trouble.begin(lasting)
        self.wait()
        self.check_save(slot, lines, before)

    def check_save(self, slot, lines, before):
        """It has been done whole, or not at all."""
        slots, copies = self.kept()
        previous = [it for it in before[1] if it[0] is not None]
        if slots == before[0]:
            assert [it for it in previous if it[1] not in dict(map(reversed, copies))] == []
        else:
            assert (slots | {slot: b""}, lines_in(slots[slot])) == (before[0] | {slot: b""}, lines)
            self.slots[slot] = lines
            self.give_up(*(content for number, content in previous if number == slot))

    @rule()
    def fill_the_store_or_make_room(self):
        self.trouble.begin("full" if has_room(self) else None)
        self.wait()


class AtTheWindow(Person):
    def __init__(self):
        super().__init__()
        (self.folder / "a.bas").write_text("1 ?1,1\n")
        (self.folder / "b.bas").write_text("1 ?2,1\n")
        replace, unlink = Path.replace, Path.unlink

        def replacing(draft, path):
            if path.parent.name == "slots" and self.trouble.stops():
                raise OSError(errno.ENOSPC, "No space left on device")
            return replace(draft, path)

        def removing(path, **options):
            if path.suffix != ".tmp":
                self.trouble.stops(is_removal=True)
            return unlink(path, **options)

        self.patch("pathlib.Path.replace", replacing)
        self.patch("pathlib.Path.unlink", removing)
        self.patch("os.fsync", lambda _: None)
        self.views = [self.opened()]

    def opened(self):
        view = Sitting(in_view(slots=self.folder / "slots"), System(self.folder / "slots"))
        view.pass_time = lambda seconds: setattr(self.clock, "now", self.clock.now + seconds)
        return view

    def files(self):
        return [it.read_bytes() for it in self.folder.glob("*.bas")]

    def do(self, *action):
        self.views[0].do(*action)
        self.views[0].frames(4)

    def choose(self, words):
        self.views[0].choose(words)

    def enter(self, line):
        self.do("stop")
        self.session.machine.type(f"\x13\x0c{line}\n")
        self.views[0].frames(8)

    @rule(name=FILES)
    def open(self, name):
        self.session.opening.open(str(self.folder / name))
        self.views[0].frames(3)

    @rule(name=FILES)
    def save_in_a_file(self, name):
        before = self.files()
        self.do("save_as")
        if self.session.question:
            self.views[0].choose("Save", str(self.folder / name))
            self.choose("Overwrite")
            self.give_up(*before)

    @precondition(has_room)
    @rule()
    def quit_and_start_again(self):
        self.wait()
        self.session.close()
        self.views[0] = self.opened()

    @precondition(lambda self: has_room(self) and self.slots)
    @rule(slot=SLOTS, form=st.sampled_from([CODE, COMMENT]))
    def change_a_slot_at_the_console(self, slot, form):
        self.wait()
        origin, line, before = min(self.slots), next(self.numbers), self.kept()
        keys = f"LOAD {origin}\n{form.format(program=3, line=line)}\nSAVE {slot}\n"
        with (
            patch("sys.stdin", io.TextIOWrapper(io.BytesIO(keys.encode()))),
            redirect_stdout(io.TextIOWrapper(io.BytesIO())),
            redirect_stderr(io.TextIOWrapper(io.BytesIO())),
        ):
            main(["console", "--large", "--slots", str(self.folder / "slots")])
        lines = self.slots[origin] | {(3, line)}
        self.typed.add(lines)
        self.check_save(slot, lines, before)


class OnThePage(Person):
    def __init__(self):
        super().__init__()
        (self.folder / "launch.json").write_text(Launch().written())
        self.storage = storage = Storage()
        storage.put = lambda *it: "full" if self.trouble.stops() else Storage.put(storage, *it)
        storage.remove = lambda it: self.trouble.stops(True) or Storage.remove(storage, it)
        self.views = [self.opened()]

    def opened(self, own_storage=None):
        return Tab(self.folder, self.clock, self.storage, own_storage or Storage())

    def files(self):
        return []

    def do(self, *action):
        self.views[0].act(*action)

    def choose(self, words):
        self.views[0].choose(words)

    def enter(self, line):
        self.do("stop")
        self.session.machine.type(f"\x13\x0c{line}\n")
        self.views[0].frames()

    @precondition(has_room)
    @rule()
    def reload(self):
        self.wait()
        before = self.text()
        self.do("hide")
        self.views[0] = self.opened(self.views[0].tab)
        assert self.text() == before


AtTheWindow.TestCase.settings = OnThePage.TestCase.settings = ENOUGH
TestAtTheWindow, TestOnThePage = AtTheWindow.TestCase, OnThePage.TestCase
