"""A site's game, its pad and its slots."""

from helpers import image_of

GAME = image_of((10, b"IF !BTN(LEFT) CONT")).hex()


def test_the_pad_gives_way_to_the_letters_when_a_game_ends(open_tab):
    tab = open_tab(image=GAME)
    for action, page in [("stop", "letters"), ("run", "pad")]:
        tab.act(action)
        tab.frames(60)
        assert tab.parts["touchKeys"]["page"] == page


def test_only_an_untouched_tab_picks_up_a_game_that_its_site_has_gained(open_tab):
    untouched, used = open_tab(), open_tab()
    used.enter("10 ?1")
    assert open_tab(untouched, image=GAME).program == ["10 IF !BTN(LEFT) CONT"]
    assert open_tab(used, image=GAME).program == ["10 ?1"]


def test_slots_says_when_the_sites_slot_hides_the_visitors(open_tab):
    open_tab().enter("10 ?1", "SAVE 1", "SAVE 2")
    (tab := open_tab(slots=[(1, GAME), (3, GAME)])).act("slots")
    assert "its own slot 1, so LOAD" in tab.parts["question"]["text"]
