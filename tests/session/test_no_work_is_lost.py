"""Whatever a person does, nothing written is lost, and no file or slot changes unasked.

Every line, comment and set-up line holds its program's number and its own, to be known by.
"""

import re
from base64 import b64decode
from itertools import count
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from helpers import examples
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from sitting import Sitting, in_view
from tabs import Storage, Tab

from ichigo.board.slots import MemorySlots
from ichigo.views.web.launch import Launch

SLOTS, FILES = st.sampled_from([1, 2]), st.sampled_from(["a.bas", "b.bas"])
CODE, SET_UP = "{line} ?{program},{line}:WAIT 3", "A={program}+{line}"
COMMENT = "{line} '{program},{line} " + "X" * 150
KEPT_COPIES = 20
ENOUGH = settings(max_examples=examples(40), stateful_step_count=KEPT_COPIES)


def lines_in(content):
    """Each is a program's number and a line's, as text or in an image."""
    return {(int(a), int(b)) for a, b in re.findall(rb"[?'=](\d+)[,+](\d+)", content)}


def programs_in(content):
    return {program for program, _ in lines_in(content)}


class Person(RuleBasedStateMachine):
    """What the window and the page have in common. A subclass says how each is done there."""

    def __init__(self):
        super().__init__()
        self.numbers = count(100, 10)
        self.typed = {}  # each program's lines, as they were when it was last edited

    def image(self):
        """The open program, with its set-up lines."""
        return self.session.document.written.text.encode()

    def add_line(self, form, enter):
        program = min(programs_in(self.image()) or [next(self.numbers)])
        line, before = next(self.numbers), lines_in(self.image())
        enter(form.format(program=program, line=line))
        assert lines_in(self.image()) == before | {(program, line)}
        self.typed[program] = lines_in(self.image())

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

    @rule(comments=st.sampled_from([1, 7]), has_set_up=st.booleans())
    def paste_a_program(self, comments, has_set_up):
        """Seven long comments make it large."""
        program = next(self.numbers)
        forms = [SET_UP] * has_set_up + [CODE, CODE] + [COMMENT] * comments
        text = "".join(it.format(program=program, line=next(self.numbers)) + "\n" for it in forms)
        self.session.opening.take_text(text)
        if self.session.question:
            self.do("tab", "")
            self.choose("Replace")
        self.do("stop")
        assert self.image().decode() == text
        self.typed[program] = lines_in(self.image())

    @rule(x=st.integers(0, 7))
    def draw(self, x):
        before = lines_in(self.image())
        self.do("draw_glyph", x, 0, True)
        assert lines_in(self.image()) == before

    @rule()
    def shrink(self):
        before = self.image()
        self.do("shrink")
        self.session.answer(None)
        assert self.image() == before

    @rule()
    def new(self):
        self.enter("NEW")

    @rule(slot=SLOTS)
    def load(self, slot):
        self.enter(f"LOAD {slot}")

    @rule()
    def run(self):
        if any(self.image()[:2]):  # or it would offer the examples
            self.do("run")

    @rule(move=st.sampled_from([("step_back",), ("seek", 0), ("seek", 0.5), ("step",)]))
    def move_in_time(self, move):
        before = self.image()
        self.do(*move)
        assert self.image() == before

    @rule(name=st.sampled_from(["1.2.3", "1.4.3"]))
    def change_firmware(self, name):
        self.do("firmware")
        self.choose(name)

    def in_slot(self, slot, image):
        return self.session.document.slot_sources.content_of(slot, image) or image or b""

    def check_save(self, old, new):
        assert lines_in(new) == lines_in(self.image())
        if not lines_in(old) <= lines_in(new):
            self.give_up(old)

    def give_up(self, content):
        """The person has asked for that to be overwritten."""
        for program in programs_in(content):
            self.typed.pop(program, None)

    @invariant()
    def every_program_can_still_be_had(self):
        places = [lines_in(content) for content in self.everything()]
        for lines in self.typed.values():
            assert any(lines <= place for place in places)


class AtTheWindow(Person):
    def __init__(self):
        super().__init__()
        self.slots = MemorySlots()
        self.it = Sitting(in_view(slots=self.slots))
        self.session = self.it.session
        self.files = self.it.host.files
        self.files |= {"a.bas": b"1 ?1,1:WAIT 3\n", "b.bas": b"1 ?2,1:WAIT 3\n"}

    def everything(self):
        return [self.image(), *self.files.values(), *self.slots.images.values()]

    def do(self, *action):
        self.it.do(*action)
        self.it.frames(8)

    def choose(self, words):
        self.it.choose(words)

    def enter(self, line):
        self.do("stop")
        self.it.machine.type(f"\x13\x0c{line}\n")
        self.it.frames(8)

    @rule(name=FILES)
    def open(self, name):
        self.it.session.opening.open(name)
        self.it.frames(3)

    @rule(slot=SLOTS)
    def save_in_a_slot(self, slot):
        old = self.in_slot(slot, self.slots.read(slot))
        self.enter(f"SAVE {slot}")
        self.check_save(old, self.in_slot(slot, self.slots.read(slot)))

    @rule(name=FILES)
    def save(self, name):
        before = {it: self.files[it] for it in ("a.bas", "b.bas")}
        self.do("save")
        if self.it.session.question:
            self.it.choose("Save", name)
            self.give_up(before.pop(name))
            self.it.choose("Overwrite")
        for file, old in before.items():
            assert programs_in(self.files[file]) == programs_in(old)
            if not lines_in(old) <= lines_in(
                self.files[file]
            ):  # an older version, saved on purpose
                self.give_up(old)


class OnThePage(Person):
    def __init__(self):
        super().__init__()
        self.clock, self.storage = SimpleNamespace(now=0.0), Storage()
        self.folder = TemporaryDirectory()
        with open(f"{self.folder.name}/launch.json", "w") as file:  # noqa: PTH123
            file.write(Launch().written())
        self.patches = [
            patch("ichigo.host.environment.seconds", lambda: self.clock.now),
            patch("gc.freeze"),
        ]
        for it in self.patches:
            it.start()
        self.tabs = [self.opened(Storage())]
        self.seen = [{}]  # by each tab, in each slot

    def teardown(self):
        for it in self.patches:
            it.stop()
        self.folder.cleanup()

    def opened(self, own_storage):
        return Tab(self.folder.name, self.clock, self.storage, own_storage)

    def slot(self, number):
        return b64decode(self.storage.get(f"{number}.bin", ""))

    @property
    def session(self):
        return self.tabs[0].session

    def everything(self):
        return [
            *(it.session.document.written.text.encode() for it in self.tabs),
            *map(b64decode, self.storage.values()),
        ]

    def do(self, *action):
        self.tabs[0].act(*action)

    def choose(self, words):
        self.tabs[0].choose(words)

    def enter(self, line):
        self.do("stop")
        self.do("type_code", 0x13)
        self.do("type_code", 0x0C)
        self.tabs[0].enter(line)

    @rule(slot=SLOTS)
    def load(self, slot):
        self.enter(f"LOAD {slot}")
        self.seen[0][slot] = self.slot(slot)

    @rule(slot=SLOTS, agrees=st.booleans())
    def save_in_a_slot(self, slot, agrees):
        old = self.slot(slot)
        old_source = self.in_slot(slot, old)
        self.enter(f"SAVE {slot}")
        if self.tabs[0].parts["question"]:  # what is overwritten then is kept for good
            assert self.slot(slot) == old
            self.do("answer", 0 if agrees else None, "")
            if not agrees:
                return
        else:
            assert old in (b"", self.seen[0].get(slot), self.slot(slot))
            self.check_save(old_source, self.in_slot(slot, self.slot(slot)))
        self.seen[0][slot] = self.slot(slot)

    @rule()
    def reload(self):
        before = self.image()
        self.do("hide")
        self.tabs[0] = self.opened(self.tabs[0].tab)
        assert self.image() == before

    @rule()
    def go_to_the_other_tab(self):
        self.do("hide")
        if len(self.tabs) == 1:
            self.tabs.append(self.opened(Storage()))
            self.seen.append({slot: self.slot(slot) for slot in (1, 2)})
        self.tabs.reverse()
        self.seen.reverse()

    @precondition(lambda self: len(self.tabs) == 2)
    @rule()
    def close_the_tab(self):
        self.do("hide")
        del self.tabs[0], self.seen[0]


AtTheWindow.TestCase.settings = OnThePage.TestCase.settings = ENOUGH
TestAtTheWindow, TestOnThePage = AtTheWindow.TestCase, OnThePage.TestCase
