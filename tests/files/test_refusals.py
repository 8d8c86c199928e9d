"""A refusal names its cause in plain words."""

import pytest

from ichigo.files.patterns import parse_pattern
from ichigo.files.reading import ListingError, decode, naming
from ichigo.wording import said


def test_an_mcell_pattern_is_refused_by_name():
    with pytest.raises(ListingError, match="its format is MCell"):
        parse_pattern("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A\n")


@pytest.mark.parametrize(
    ("data", "encoding", "name"), [(b"10 ?\x81", "cp932", "cp932"), (b"\xff\xfe1", None, "UTF-16")]
)
def test_a_wrong_encoding_is_named_without_pythons_words(data, encoding, name):
    with pytest.raises(ListingError) as refusal:
        decode(data, encoding)
    assert str(refusal.value) == f"cannot decode it: it is not {name} text"


@pytest.mark.parametrize("path", ["/home/class/3b/game.bas", "C:\\Users\\class\\game.bas"])
def test_a_note_names_the_file_and_a_command_line_its_path(path):
    with pytest.raises(ListingError) as refusal, naming(path):
        raise ListingError("no")
    words = str(refusal.value)
    assert (said(words), said(words, with_options=False)) == (f"{path}: no", "game.bas: no")
