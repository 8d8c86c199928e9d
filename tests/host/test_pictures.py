"""Pictures as cameras and paint programs save them."""

import pytest
from PIL import Image

from ichigo.files.glyphs import cut_into_glyphs
from ichigo.files.reading import ListingError
from ichigo.host.system import System

TOP_AND_LEFT = [b"\xff" + b"\x80" * 7]


def corner(mode, paper, top, left):
    picture = Image.new(mode, (8, 8), paper)
    for at in range(8):
        picture.putpixel((0, at), left)
        picture.putpixel((at, 0), top)
    return picture


@pytest.fixture
def glyphs_of(tmp_path):
    def read(picture, **options):
        picture.save(path := tmp_path / "a.png", **options)
        return cut_into_glyphs(System(tmp_path).read_picture(str(path)))

    return read


@pytest.mark.parametrize(
    "colours",
    [
        ("I;16", 60000, 3000, 3000),
        ("RGB", (0, 0, 0), (255, 0, 0), (0, 255, 0)),
        ("RGB", (255, 255, 255), (255, 255, 0), (0, 0, 0)),
        ("RGB", (0, 200, 0), (200, 0, 0), (200, 0, 0)),
        ("L", 20, 90, 90),
    ],
)
def test_the_ink_is_what_stands_out_from_the_paper(glyphs_of, colours):
    assert glyphs_of(corner(*colours)) == TOP_AND_LEFT


def test_a_photograph_is_turned_as_its_camera_says(glyphs_of):
    exif = Image.Exif()
    exif[0x112] = 6  # to be shown a quarter turn clockwise
    assert glyphs_of(corner("L", 0, 255, 255), exif=exif) == [b"\xff" + b"\x01" * 7]


def test_a_picture_of_one_colour_is_refused(glyphs_of):
    with pytest.raises(ListingError, match="all one colour"):
        glyphs_of(corner("L", 200, 203, 198))


@pytest.mark.parametrize(
    ("length", "why"),
    [
        (3, "that is no picture"),
        (50, "cannot read it: it is damaged, or is not what its name says"),
    ],
)
def test_a_bad_picture_is_refused_in_plain_words(tmp_path, length, why):
    corner("L", 0, 255, 255).save(path := tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ListingError) as refusal:
        System(tmp_path).read_picture(str(path))
    assert str(refusal.value) == f"{path}: {why}"
