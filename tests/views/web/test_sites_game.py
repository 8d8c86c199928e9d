"""A site's game, its pad and its slots."""

import pytest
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


def is_player(tab):
    return tab.parts["actions"]["workbench"]["is_possible"]


def test_a_game_opens_as_a_player_and_one_button_leads_to_its_source_and_back(open_tab):
    site = {"image": GAME, "title": "game.bas", "source": "'ichigo: compile\n10 GOTO 10\n"}
    tab = open_tab(**site)
    assert (is_player(tab), tab.parts["status"]["game"], tab.parts["isPlaying"]) == (
        True,
        "game",
        True,
    )
    tab.act("workbench")
    tab.frames(30)
    assert (tab.machine.look.is_running, tab.parts["actions"]["undo"]["is_possible"]) == (
        True,
        False,
    )
    tab = open_tab(tab, **site)
    assert (is_player(tab), tab.text) == (False, site["source"])
    tab.act("sites_program")
    assert (is_player(tab), tab.program) == (True, ["10 IF !BTN(LEFT) CONT"])


def test_a_starter_is_loaded_in_the_workbench_and_not_run(open_tab):
    tab = open_tab(image=GAME, is_starter=True)
    assert (is_player(tab), tab.parts["isPlaying"], len(tab.program)) == (False, False, 1)
    tab.enter("20 ?1")
    tab.act("sites_program")
    assert (is_player(tab), tab.parts["isPlaying"], len(tab.program)) == (False, False, 1)


@pytest.mark.parametrize(
    ("own", "shared"), [("127.0.0.1", "192.168.1.20"), ("10.0.0.5", "10.0.0.5")]
)
def test_the_teachers_link_has_an_address_that_a_tablet_can_reach(
    open_tab, monkeypatch, own, shared
):
    monkeypatch.setattr("tabs.Tab.address", f"http://{own}:8150/")
    (tab := open_tab(address="http://192.168.1.20:8150/")).enter("10 ?1")
    tab.act("share")
    assert tab.clipboard.get().startswith(f"http://{shared}:8150/#")
