"""The window's events and its frame loop."""

import time
from functools import partial

import pygame

from ...files.characters import printable
from ...host.garbage import collect_only_new_objects
from ...session.actions import Action, actions_of, help_action, list_of_keys
from ...session.input.keys import Keys
from ...session.pacing import FRAME_SECONDS
from ...session.panels.status import status_of
from ...session.renewal import Renewal
from ...session.session import Session
from ...wording import tr
from . import display, keyboard, layout
from .arrangement import Arrangement
from .canvas import Canvas
from .dialog import Dialog
from .mouse import Mouse
from .panes.listing import ListingPane
from .panes.pane import Scrolling
from .panes.picture import PicturePane
from .speaker import Speaker
from .widgets import Widgets

_LIVELY_SECONDS = 0.4  # after any change that could be seen or heard
_DOZING_FRAME_SECONDS = 2 * FRAME_SECONDS
_PICTURES = (".png", ".gif", ".bmp", ".jpg", ".jpeg")
_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)


class Window:
    def __init__(self, session: Session, screen: display.Display) -> None:
        self._session = session
        self._speaker = Speaker()
        self._mouse = Mouse(session.editor.finish)
        self._arrangement = view = Arrangement(session)
        self._actions = actions_of(session) | {
            "listing": Action(
                view.toggle_listing, tr("Program"), is_on=lambda: view.stage_has_listing
            ),
            "full_screen": Action(
                view.toggle_full_screen,
                lambda: tr("Leave full screen") if view.is_full_screen else tr("Full screen"),
                tr("full screen, on or off"),
                "ENTER",
            ),
            "mute": Action(self._speaker.toggle_mute, "", tr("mute"), "m"),
            "help": help_action(session, self._list_keys),
        }
        self._keys = Keys(session, self._actions)
        self._canvas = Canvas()
        self._dialog: Dialog | None = None
        self._widgets: Widgets | None = None
        self._arranged: object = None
        self._renewal = Renewal(session.host.seconds)
        self._stirred_at = session.host.seconds()
        session.host.clipboard = display.SystemClipboard()
        pygame.font.init()
        self._screen = screen
        screen.show()
        pygame.key.start_text_input()
        self._arrange()
        self._look(self._renewal.begin())  # so that the first frame is whole
        collect_only_new_objects()

    def run(self) -> None:
        try:
            while not self._session.is_over:
                self.frame()
                time.sleep(self._session.runner.spare_seconds(self._frame_seconds()))
        finally:
            pygame.quit()

    def frame(self) -> None:
        while events := pygame.event.get():  # a widget answers an event with another
            for event in events:
                self._handle(event)
        self._keys.repeat()
        self._mouse.drag()
        is_time_to_look = self._renewal.is_due()  # asked once, or new panes could be left blank
        if is_time_to_look and not self._is_arranged():
            self._arrange()  # this takes a whole frame, so the machine catches up in the next
        else:
            self._run_machine()
        if is_time_to_look and self._is_arranged():
            self._look(self._renewal.begin())
        self._draw()

    def _run_machine(self) -> None:
        session = self._session
        tones = session.tick()
        self._speaker.play(tones, session.outputs.heard_seconds, session.pacer.speed)
        if tones:
            self._stirred_at = session.host.seconds()
        self._keys.let_go()
        self._mouse.let_go()

    def _frame_seconds(self) -> float:
        """A still window skips every other frame, which spares a laptop's battery."""
        is_still = self._session.host.seconds() > self._stirred_at + _LIVELY_SECONDS
        return (
            _DOZING_FRAME_SECONDS if is_still and self._session.pacer.speed <= 1 else FRAME_SECONDS
        )

    def _handle(self, event: pygame.event.Event) -> None:
        session, dialog = self._session, self._dialog
        assert self._widgets
        self._renewal.note_use()
        self._stirred_at = session.host.seconds()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            session.quit()
        elif event.type == pygame.DROPFILE:
            if event.file.lower().endswith(_PICTURES):
                session.glyph.take_picture(partial(session.host.read_picture, event.file))
            else:
                session.opening.open(event.file)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._canvas.is_stale = True
        is_for_board = event.type in _KEY_EVENTS and not (dialog and dialog.wants_keys)
        if is_for_board:
            self._board_key(event)
        elif not (dialog and dialog.takes_for_ime(event)):
            if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
                keyboard.forward(event, self._keys)
            is_taken = self._widgets.manager.process_events(event)
            self._mouse.handle(event, is_free=not is_taken and not dialog)
            self._widgets.handle(event)
            if dialog:
                dialog.handle(event)
        self._follow_question()

    def _board_key(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and self._dialog:
            self._session.answer(None)  # any key closes the list of keys
            if event.key == pygame.K_ESCAPE:
                return
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F10:
            self._list_keys()
        keyboard.forward(event, self._keys)

    def _list_keys(self) -> None:
        self._session.ask(list_of_keys(self._actions))

    def _follow_question(self) -> None:
        question = self._session.question
        if self._dialog and self._dialog.question is not question:
            self._dialog.close()
            self._dialog = None
        if question and self._widgets and not self._dialog:
            self._dialog = Dialog(self._widgets, question, pygame.Rect((0, 0), self._size()))

    def _is_arranged(self) -> bool:
        """Return whether the panes still suit the window's size and what it is to show."""
        return self._arranged == (self._screen.surface.get_size(), self._arrangement.key())

    def _arrange(self) -> None:
        self._screen.set_full(self._arrangement.is_full_screen)
        size = self._screen.surface.get_size()
        self._arranged = size, self._arrangement.key()
        self._canvas.clear(size)
        size = self._size()
        if self._dialog:
            self._dialog.close()
            self._dialog = None
        if not self._widgets or self._widgets.pen.scale != layout.scale_for(size):
            self._widgets = Widgets(self._session, self._actions, size, layout.scale_for(size))
        self._widgets.clear(size)
        tops = {type(it): it.top for it in self._mouse.panes if isinstance(it, Scrolling)}
        self._mouse.panes = self._arrangement.build(self._widgets, size, self._words)
        for pane in self._mouse.panes:
            if isinstance(pane, Scrolling):
                pane.top = tops.get(type(pane), 0)

    def _size(self) -> tuple[int, int]:
        """A tiling desktop may make the window smaller than we allow. It then shows a corner."""
        width, height = self._screen.surface.get_size()
        return max(width, layout.SMALLEST[0]), max(height, layout.SMALLEST[1])

    def _words(self) -> tuple[str, str, str]:
        words = status_of(self._session.runner)
        if self._speaker.muted:
            words.append(tr("muted"))
        return (
            "     ".join(words),
            self._keys.unfinished,
            "" if self._dialog else self._mouse.hint(),
        )

    def _draw(self) -> None:
        assert self._widgets
        has_changed = self._canvas.refresh(it for it in self._mouse.panes if it.is_live)
        if has_changed and not self._session.machine.waiting_for:  # a cursor's blink is no stir
            self._stirred_at = self._session.host.seconds()
        if self._canvas.paint(self._screen.surface, self._widgets.manager):
            self._screen.flip()

    def _look(self, seconds_later: float) -> None:
        self._follow_question()
        assert self._widgets
        self._widgets.follow_session()
        self._widgets.manager.update(seconds_later)
        self._canvas.follow_widgets(self._widgets.manager)
        self._canvas.refresh(it for it in self._mouse.panes if not it.is_live)
        self._follow_cursor_and_name()

    def _follow_cursor_and_name(self) -> None:
        self._screen.describe(printable(self._session.document.title), self._typing_place())

    def _typing_place(self) -> pygame.Rect:
        """Return where the letters go, which an IME's list of words stands beside."""
        session, panes = self._session, self._mouse.panes
        if self._dialog and (place := self._dialog.typing_place):
            return place
        listing = next((it for it in panes if isinstance(it, ListingPane)), None)
        if listing and session.editor.row is not None:
            return listing.rect
        assert isinstance(panes[0], PicturePane)
        return panes[0].rect_of(max(session.machine.look.display.cursor, 0))
