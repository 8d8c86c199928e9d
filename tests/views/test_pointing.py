"""What the window puts beside the mouse, and beside the typing."""

import pygame


def test_a_tooltip_goes_at_a_click_and_returns_only_with_the_mouse(desk, monkeypatch):
    def has_tooltip_at(point):
        monkeypatch.setattr(pygame.mouse, "get_pos", lambda: point)
        for _ in range(4):
            desk.window._look(1)
        return any(it.tool_tip for it in desk.window._widgets._buttons)

    stop = desk.find("■ Stop")[1].center
    assert has_tooltip_at(stop)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        desk.send(kind, pos=stop, button=1)
        desk.window.frame()
    assert [has_tooltip_at(it) for it in (stop, (200, 300), stop)] == [False, False, True]


def test_an_imes_words_stand_beside_the_listing_while_a_line_is_open(desk, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    desk.session.editor.open(0)
    title = desk.find("Program")[1]
    assert places[-1].contains(title)
    desk.session.editor.strike(b"\x1b")
    desk.words()
    assert not places[-1].colliderect(title)
