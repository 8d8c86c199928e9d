"""A site's game, its pad and its slots."""

from helpers import image_of

GAME = image_of((10, b"IF !BTN(LEFT) CONT")).hex()


def test_the_pad_gives_way_to_the_letters_when_a_game_ends(open_tab):
    tab = open_tab(image=GAME)
    for action, page in [("stop", "letters"), ("run", "pad")]:
        tab.act(action)
        tab.frames(60)
        assert tab.parts["touchKeys"]["page"] == page
