"""Run, Stop and Cancel do what a newcomer expects."""

from sitting import Sitting


def test_run_with_no_program_offers_the_examples():
    (it := Sitting()).do("run")
    assert it.session.question.title == "Examples"


def test_stop_silences_a_tune_that_has_outlived_its_program():
    (it := Sitting()).type('PLAY "$CDE"\nA=SOUND()\n')
    it.do("stop")
    it.type("B=SOUND()\n")
    assert (it.machine.variables["A"], it.machine.variables["B"]) == (1, 0)
