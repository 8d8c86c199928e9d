"""Run, Stop and Cancel do what a newcomer expects."""

from itertools import count

from sitting import Sitting

from ichigo.files.editing import with_lines


def test_run_with_no_program_offers_the_examples():
    (it := Sitting()).do("run")
    assert it.session.question.title == "Examples"


def test_stop_silences_a_tune_that_has_outlived_its_program():
    (it := Sitting()).type('PLAY "$CDE"\nA=SOUND()\n')
    it.do("stop")
    it.type("B=SOUND()\n")
    assert (it.machine.variables["A"], it.machine.variables["B"]) == (1, 0)


def test_a_game_goes_on_when_shrinking_is_cancelled():
    (it := Sitting()).type("10 A = A + 1\n20 GOTO 10\nRUN\n")
    it.session.document.revise(
        with_lines(it.session.document.image, [(n, b"'" * 150) for n in range(30, 38)])
    )
    it.session.board_copy._timer = count().__next__  # so that it takes many frames
    it.actions["board"].perform()
    assert it.session.pacer.paused
    it.do("cancel")
    assert (it.session.pacer.paused, it.session.question) == (False, None)


def test_a_note_leads_back_to_a_prompt_that_video_0_has_hidden():
    (it := Sitting(has_buttons=True)).type("VIDEO 0\n")
    it.do(it.session.notes.current()[-1].action)
    it.frames(30)
    assert (it.machine.look.display.on, it.notes) == (True, [])
