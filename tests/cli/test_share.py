import segno
from PIL import Image


def test_the_link_is_written_as_the_site_writes_it(cli, listing):
    status, out, _ = cli("share", listing(b'10 ?(1+2)*3;"\xb1\x01\x80"'))
    fragment = "10%20%3F%281%2B2%29*3%3B%22%EF%BD%B1%01%E3%80%80%22%0A"
    assert (status, out) == (0, f"https://fukuno.jig.jp/app/IchigoJam/#{fragment}\n")


def test_the_picture_holds_the_links_code(cli):
    link = cli("share", "blink", "--qr", "code.png")[1].strip()
    dots = segno.make_qr(link, error="L", mask=0).matrix
    with Image.open("code.png") as picture:
        picture = picture.convert("L")
        seen = [
            [not picture.getpixel((8 * x + 36, 8 * y + 36)) for x in range(len(dots))]
            for y in range(len(dots))
        ]
    assert seen == [list(map(bool, row)) for row in dots]


def test_a_link_too_long_for_a_code_is_still_printed(cli, listing, tmp_path):
    path = listing("".join(f"{n} '{'🍓' * 120}\n" for n in range(1, 5)))
    status, out, err = cli("share", path, "--qr", "code.png")
    assert (status, out[:5], "too many" in err, (tmp_path / "code.png").exists()) == (
        2,
        "https",
        True,
        False,
    )
