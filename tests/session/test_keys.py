import pytest
from helpers import fresh

from ichigo.session.input.keys import With
from ichigo.session.input.romaji import Romaji

CHORD = With.CONTROL | With.SHIFT


@pytest.mark.parametrize(
    ("romaji", "kana"),
    [
        ("ichigo", "ｲﾁｺﾞ"),
        ("kitte", "ｷｯﾃ"),
        ("matcha", "ﾏｯﾁｬ"),
        ("shinbunn", "ｼﾝﾌﾞﾝ"),
        ("konnnyaku", "ｺﾝﾆｬｸ"),
        ("hon'ya", "ﾎﾝﾔ"),
        ("ge-mu.", "ｹﾞｰﾑ｡"),
        ("sisutemu", "ｼｽﾃﾑ"),
        ("k", ""),
        ("lalilulelo", "ｧｨｩｪｫ"),
        ("yiyewiwe", "ｲｴｳｨｳｪ"),
        ("cacicucecocya", "ｶｷｸｹｺｷｬ"),
        ("fyafyifyufyefyo", "ﾌｬﾌｨﾌｭﾌｪﾌｮ"),
        ("qaqiqo", "ｸｧｸｨｸｫ"),
        ("kha", "Kﾊ"),
        ("dji", "Dｼﾞ"),
        ("xtsuxtujashefa", "ｯｯｼﾞｬｼｪﾌｧ"),
        ("ky1", "KY1"),
    ],
)
def test_romaji(romaji, kana):
    assert b"".join(map(Romaji().feed, romaji)) == kana.encode("shift_jis")


def test_a_backslash_is_the_yen_sign():
    assert Romaji().feed("\\") == b"\xa0"


@pytest.mark.parametrize(
    ("firmware", "presses", "toggles"),
    [
        ("1.4.3", [("SPACE", With.CONTROL)], True),
        ("1.4.3", [("KANA", With.NOTHING)], True),
        ("1.4.3", [("CONTROL", With.CONTROL), ("SHIFT", CHORD)], True),
        ("1.4.3", [("SHIFT", With.SHIFT), ("CONTROL", CHORD), ("v", CHORD)], False),
        ("1.4.3", [("RIGHT_ALT", With.NOTHING)], False),
        ("1.2.3", [("RIGHT_ALT", With.NOTHING)], True),
        ("1.2.3", [("RIGHT_ALT", With.NOTHING), ("q", With.NOTHING)], False),
    ],
)
def test_what_toggles_kana(sit, firmware, presses, toggles):
    machine = fresh(firmware)
    keys = sit(machine).keys
    for press in presses:
        keys.down(*press)
    for key, _ in reversed(presses):
        keys.up(key, With.NOTHING)
    keys.text("a")
    assert machine.peek(0x1004) == (b"\xb1" if toggles else b"A")


@pytest.mark.parametrize(("released", "count"), [(True, 1), (False, 2)])
def test_after_a_stall_a_key_repeats_once_and_only_if_it_is_still_down(sit, released, count):
    it = sit()
    machine, host, keys = it.machine, it.host, it.keys
    keys.down("ENTER", With.NOTHING)
    keys.repeat()
    host.now += 3
    if released:
        keys.up("ENTER", With.NOTHING)
    keys.repeat()
    keys.repeat()
    assert machine.peek(0x1003)[0] == count
