"""Looking a word up in Help."""

import re

import pytest
from sitting import Sitting

from ichigo.session.actions import help_action
from ichigo.wording import set_language
from ichigo.wording.keywords import keywords, table_in


def labels(typed):
    session = Sitting().session
    help_action(session, print).perform()
    return [it.label for it in session.question.found(typed)]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *(("IN", "IN("), ("out", "OUT n"), ("RUN", "RUN,"), ("OR", "OR "), ("TO", "FOR ")),
        *(("RND(10)", "RND("), ("ＲＮＤ", "RND("), ("led1", "LED n"), ('PRINT "A"', "PRINT")),
        *(("?", "PRINT"), ("<>", "= =="), ("CHR", "CHR$"), ("INK", "INKEY"), ("servo", "PWM")),
    ],
)
def test_the_word_that_was_typed_comes_first(typed, first):
    assert labels(typed)[0].startswith(first)


def test_with_nothing_typed_a_first_lessons_words_come_before_all_the_rest():
    words = [re.match(r"\w*", it)[0] for it in labels(" ")]
    assert " ".join(words[:13]) == "LED WAIT PRINT BEEP RUN LIST GOTO CLS IF FOR RND SAVE ABS"
    assert len(words) == len(keywords())


def test_in_japanese_no_argument_is_named_in_english():
    set_language("ja")
    assert [it for it in labels("") if re.search("[a-z]", it)] == []
    assert labels("beep")[0] == "BEEP 高さ,長さ"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *(("乱数", "RND("), ("ランダム", "RND("), ("さいころ", "RND("), ("dice", "RND(")),
        *(("待つ", "WAIT"), ("delay", "WAIT"), ("おと", "BEEP"), ("音を出す", "BEEP")),
        *(("music", "PLAY"), ("ｵﾝｶﾞｸ", "PLAY"), ("くりかえし", "FOR"), ("collision", "SCR(")),
    ],
)
def test_an_everyday_word_finds_its_keyword_in_either_language(typed, first):
    assert labels(typed)[0].startswith(first)


def test_every_list_of_everyday_words_belongs_to_a_keyword():
    assert table_in("everyday.toml").keys() <= {name for it in keywords() for name in it.names}
