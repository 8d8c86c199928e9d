"""Run, Stop and Cancel do what a newcomer expects."""

from sitting import Sitting


def test_run_with_no_program_offers_the_examples():
    (it := Sitting()).do("run")
    assert it.session.question.title == "Examples"
