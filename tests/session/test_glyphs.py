import pytest
from helpers import started

from ichigo.files.glyphs import Dots, cut_into_glyphs


def top_row(it):
    it.do("clear_glyph")
    it.frames()
    it.do("draw_glyph", 0, 0, True)
    it.do("draw_glyph", 7, 0, False)


def shape_after_run(it, code):
    machine = started(it.program)
    machine.run(0.2)
    return machine.peek(8 * code, 8)


def test_a_stroke_shows_at_once_and_the_program_draws_it_too(sit):
    it = sit()
    it.type("10 ?CHR$(225)\n")
    it.do("choose_glyph", 0xE1)
    top_row(it)
    assert it.machine.peek(0x708, 8) == shape_after_run(it, 0xE1) == b"\xff" + bytes(7)
    assert it.program.count("POKE") == 1


def test_a_whole_stroke_is_one_step_to_undo(sit):
    it = sit()
    top_row(it)
    it.do("undo")
    assert it.machine.peek(0x700, 8) == shape_after_run(it, 0xE0) == bytes(8)


def test_the_programs_own_poke_is_rewritten_and_the_rest_of_its_line_is_kept(sit):
    it = sit()
    it.type("10 CLS:POKE #700,1,2,3,4,5,6,7,8,9,9,9,9,9,9,9,9:A=1\n")
    it.do("choose_glyph", 0xE1)
    top_row(it)
    assert it.program == "10 CLS:POKE #700,1,2,3,4,5,6,7,8,255,0,0,0,0,0,0,0:A=1\n"


def test_a_running_game_goes_on(sit):
    it = sit(started("10 FOR I=1 TO 999\n20 WAIT 1:NEXT"))
    it.frames(10)
    top_row(it)
    it.frames(60)
    assert (it.machine.look.failure, it.machine.peek(0x700, 1)) == (None, b"\xff")
    assert it.machine.variables["I"] > 60


def test_with_no_room_nothing_changes(sit):
    it = sit()
    it.machine.load_text("".join(f"{n}0 '{'A' * 194}\n" for n in range(1, 6)) + "60 ?12345678")
    before = it.program, it.machine.peek(0x700, 8)
    it.do("clear_glyph")
    assert (it.program, it.machine.peek(0x700, 8)) == before
    assert "bytes" in it.notes[-1]


@pytest.mark.parametrize(
    ("ink", "paper"),
    [(b"\0\0\0\xff", b"\xff" * 4), (b"\xff" * 4, b"\0\0\0\xff"), (b"\0\0\0\xff", bytes(4))],
)
def test_a_picture_is_cut_across_whatever_its_background(ink, paper):
    dots = b"".join(ink if x in (y, 9) else paper for y in range(8) for x in range(10))
    diagonal = bytes([128, 64, 32, 16, 8, 4, 2, 1])
    assert cut_into_glyphs(Dots(10, 8, dots)) == [diagonal, b"\x40" * 8]


def test_a_large_picture_is_refused(sit):
    it = sit()
    it.session.glyph.take_picture(lambda: Dots(64, 64, bytes(4 * 64 * 64)))
    assert ("64x64" in it.notes[-1], it.program) == (True, "")
