import json

import pytest
from helpers import POST, needs_post


@pytest.fixture
def timing(cli):
    def run(*words):
        status, out, _ = cli("timing", *words, "--json")
        assert status == 0
        return json.loads(out)

    return run


def test_the_main_loop_is_the_outer_one_that_goes_on(timing, listing):
    path = listing(
        "10 N=N+1:IF N<5 WAIT 300:GOTO 10\n"
        "20 WAIT 45:I=0\n30 WAIT 5:I=I+1:IF I<3 GOTO 30\n40 GOTO 20"
    )
    found = timing(path)
    assert (found["lap_line"], timing(path, "--lap", 40)["lap_line"]) == (20, 40)
    assert found["seconds"] == pytest.approx(dict.fromkeys(["1.2.3", "1.4.3", "1.5"], 1), rel=0.001)
    assert [(it["line"], round(it["share"], 2)) for it in found["lines"][:2]] == [
        (20, 0.75),
        (30, 0.25),
    ]


def test_a_program_that_ends_is_timed_whole(timing, listing):
    found = timing(listing("10 FOR I=1 TO 3:WAIT 60:NEXT"), "--hardware", 4)
    assert found["lap_line"] is None
    assert found["comparisons"][0]["difference"] == pytest.approx(-0.25, abs=0.001)
    assert found["host_seconds"] > 0


def test_an_outer_for_loop_can_be_the_main_loop(timing, listing):
    found = timing(listing("10 FOR I=1 TO 30000\n20 WAIT 30\n30 NEXT"), "--seconds", 20)
    assert (found["lap_line"], round(found["seconds"]["1.4.3"], 3)) == (20, 0.5)


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("10 INPUT A:GOTO 10", 3, "INPUT"),
        ("10 ?1/0", 1, "Divide by 0"),
        ("10 FOR I=1 TO 30000:NEXT:GOTO 10", 1, "--seconds"),
    ],
)
def test_it_gives_up_and_says_why(cli, listing, text, status, reason):
    found, out, err = cli("timing", listing(text), "--seconds", 5)
    assert (found, out) == (status, "")
    assert reason in err


def test_the_published_loops(cli, timing):
    differences = [it["difference"] for it in timing()["comparisons"]]
    assert differences[:3] == pytest.approx([0, 0, 0], abs=0.04)
    assert (differences[3] + differences[4]) / 2 == pytest.approx(0.13, abs=0.02)
    assert "ichigo timing post.txt" in cli("timing")[1]


def test_the_fast_life_is_five_times_faster(timing):
    plain, fast = (
        timing(name, "--seconds", 60)["seconds"]["1.4.3"] for name in ("life", "life-fast")
    )
    assert plain > 5 * fast


@needs_post
def test_the_post_is_recognised_and_compared(cli, timing):
    assert timing(POST, "--seconds", 90)["seconds"]["1.4.3"] == pytest.approx(22.1, rel=0.02)
    assert "published: about 40 s, difference -" in cli("timing", POST, "--seconds", 90)[1]
