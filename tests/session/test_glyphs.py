import pytest
from helpers import fresh, started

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


FULL = "A=1:" * 44 + "A=2"  # its line has no room for a POKE


@pytest.mark.parametrize(
    "program",
    [
        "10 CLS:CLP\n20 WAIT 1:GOTO 20",
        "10 POKE #700,1,2,3,4,5,6,7,8\n20 CLP:GOTO 30\n30 WAIT 1:GOTO 30",
        "1 GOSUB 3\n2 WAIT 1:GOTO 2\n3 CLP:RETURN",
        "1 IF A=0 THEN CLP\n2 WAIT 1:GOTO 2",
        "1 WAIT 1:GOTO 1",
        "1 'T\n2 @A:'x\n3 WAIT 1:GOTO @A",
        "10 CLP:?1:END",
        "10 ?CHR$(224):CONT\n20 CLP:?1",
        "10 ?1:RUN\n20 CLP:?1",
        "10 GOTO 30\n20 POKE #700,1,2,3,4,5,6,7,8\n30 ?1",
        "1 CLP:GOSUB 9\n3 END\n9 WAIT 1:GOTO 9",
        "10 CLP:?1:STOP",
        "10 CLP:?1:CLP:?2",
        "10 IF A=0 THEN CLP:INPUT B\n20 ?B",
        "10 CLP:WAIT 600\n20 ?B",
        f"1 {FULL}",
        f"1 'T\n2 {FULL}\n3 IF A {FULL}\n4 WAIT 1:GOTO 4",
        f"1 CLP:{FULL}\n2 WAIT 1:GOTO 2",
    ],
)
def test_a_glyph_survives_clp_and_needs_no_free_line_number(sit, program):
    it = sit()
    it.machine.load_text(program)
    top_row(it)
    size = len(it.program)
    it.do("draw_glyph", 0, 1, True)
    assert shape_after_run(it, 0xE0) == b"\xff\x80" + bytes(6)
    assert len(it.program) <= size + 2  # its POKEs are rewritten, and no more are added


def test_a_poke_is_never_put_where_a_run_may_not_come(sit):
    it = sit()
    it.machine.load_text(f"1 {FULL}:GOTO 1\n2 END")
    before = it.program
    it.do("clear_glyph")
    assert (it.program, "no room for a POKE by line 1" in it.notes[-1]) == (before, True)
    it.type("1 GOTO 1\n")
    assert it.notes == []


def test_a_poke_that_would_outgrow_its_line_names_the_line(sit):
    it = sit()
    it.machine.load_text(f"7 POKE 1792,0,0,0,0,0,0,0,0:{FULL[:170]}2")
    it.do("draw_glyph", 0, 0, True)
    assert "no room for a POKE by line 7" in it.notes[-1]


def test_words_after_a_label_are_not_turned_into_code(sit):
    it = sit()
    it.machine.load_text("1 @MAIN ?7\n2 END")
    it.do("clear_glyph")
    assert it.program == "1 @MAIN ?7:POKE #700" + ",#00" * 8 + "\n2 END\n"


def test_a_faulty_clp_does_not_gain_a_poke_with_each_dot(sit):
    it = sit()
    it.machine.load_text("1 CLP 'reset\n2 ?1")
    top_row(it)
    assert it.program.count("POKE") == 1


@pytest.mark.parametrize(
    ("program", "code", "line"),
    [
        ("10 FOR I=0 TO 7\n20 POKE #700+I,255\n30 NEXT", 0xE0, 20),
        ("10 FOR I=0 TO 7\n20 POKE #700+I,255\n30 NEXT", 0xE1, None),
        ("10 A=#700:POKE A,1,2,3,4,5,6,7,8,9", 0xE1, 10),
        ("10 COPY #700,65*8,16", 0xE1, 10),
        ("10 COPY #900,#700,8:?PEEK(#700)", 0xE0, None),
        ("10 POKE #700,1,48,112,71\n20 ?USR(#700,5)", 0xE0, 10),
        ("10 POKE #700" + ",0" * 12 + ",1,48,112,71\n20 ?USR(#700,5)", 0xE1, 20),
        ("10 POKE #700,1,48,112,71,0,0,0,0\n20 ?USR(#700,5)", 0xE2, None),
        ("10 POKE #700,1,2,3,4,5,6,7,8\n20 POKE #900+X,224", 0xE0, None),
    ],
)
def test_a_glyph_whose_memory_has_another_use_gets_a_warning(sit, program, code, line):
    it = sit()
    it.machine.load_text(program)
    it.do("choose_glyph", code)
    it.frames()
    it.do("clear_glyph")
    it.frames()
    it.do("draw_glyph", 0, 0, True)
    expected = [f"Line {line} uses this glyph's memory too. Undo takes the drawing back."]
    assert it.notes == (expected if line else [])
    it.do("undo")
    it.do("undo")
    assert it.notes == []


def test_only_real_data_after_the_end_stops_a_drawing(sit):
    it = sit()
    it.type("10 POKE #700,100,100,100,0,0,0,0,0\n20 ?FREE()\n")
    top_row(it)
    assert it.notes == []
    it.type("POKE #C40,1\n")
    it.do("choose_glyph", 0xE1)
    before = it.program
    it.do("clear_glyph")
    assert ("change the source" in it.notes[-1], it.program) == (True, before)


def test_moving_text_that_the_program_addresses_gets_a_warning(sit):
    it = sit()
    it.type("10 'HI\n20 ?PEEK(#C04)\n")
    it.do("clear_glyph")
    assert "line 20 uses an address inside it" in it.notes[-1]


def test_a_picture_goes_in_whole_or_not_at_all(sit):
    picture = Dots(64, 32, b"\0\0\0\xff" + bytes(4 * 64 * 32 - 4))
    it = sit()
    it.type("1 CLS\n2 END\n")
    before = it.program, it.machine.peek(0x700, 256)
    it.session.glyph.take_picture(lambda: picture)
    assert ((it.program, it.machine.peek(0x700, 256)), "no room" in it.notes[-1]) == (before, True)
    it.type("RENUM\nCLP\n")
    it.session.glyph.take_picture(lambda: picture)
    it.type("CLP\nRUN\n")
    assert it.machine.peek(0x700, 256) == b"\x80" + bytes(255)


@pytest.mark.parametrize("way", ["open", "type"])
def test_it_opens_on_a_used_glyph_and_shows_none_of_the_last_programs(sit, way):
    it, arrow = sit(), fresh().peek(0x700, 8)
    top_row(it)
    if way == "open":
        it.host.files["a.bas"] = b"10 ?CHR$(#EC)"
        it.session.opening.open("a.bas")
    else:
        it.type("NEW\n10 ?CHR$(#EC)\n")
    shown = it.session.glyph.show()
    assert (shown.chosen, shown.shapes[:8]) == (0xEC, arrow)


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


def test_a_poke_of_another_frame_is_left_as_it_is(sit):
    it = sit()
    it.type("10 POKE #700,1,1,1,1,1,1,1,1\n20 WAIT 9:POKE #700,2,2,2,2,2,2,2,2\n")
    it.do("clear_glyph")
    assert it.program == "10 POKE #700,0,0,0,0,0,0,0,0\n20 WAIT 9:POKE #700,2,2,2,2,2,2,2,2\n"
