import pytest
from helpers import answer, fresh, started

LOOP = "FOR I=1 TO 3000:NEXT"


def seconds_for(line, firmware="1.4.3"):
    machine = fresh(firmware)
    answer(machine, line + "\n")
    return machine.seconds


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("CLT:WAIT 60:?TICK()", 60),
        ("VIDEO 0:CLT:WAIT 90:?TICK()", 90),
        ("CLT:WAIT -2610:?TICK()", 10),
        ("CLT:WAIT 4:?TICK(1)/261", 4),
        ("CLT:WAIT 32767:WAIT 3:?TICK()", 2),
        ("CLT:FOR I=1 TO 120:WAIT 1:NEXT:?TICK()", 120),
    ],
)
def test_ticks_follow_waits(line, printed):
    assert answer(fresh(), line + "\n") == f"{printed}\nOK\n"


def test_ticks_follow_work():
    machine = fresh()
    assert int(answer(machine, f"{LOOP}:?TICK()\n").split()[0]) == int(machine.seconds * 60)


@pytest.mark.parametrize(
    ("firmware", "video", "published", "tolerance"),
    [("1.4.3", 1, 495, 0.02), ("1.4.3", 0, 922, 0.04), ("1.5", 1, 4153, 0.01)],
)
def test_loops_a_second_as_counted_on_boards(firmware, video, published, tolerance):
    machine = fresh(firmware)
    machine.type(f"10 OUT1,1:OUT1,0:GOTO10\nVIDEO {video}:RUN\n")
    machine.step(2 + 3 * published)
    assert machine.seconds == pytest.approx(1, rel=tolerance)


def test_1_2_3_is_13_per_cent_slower_than_the_two_betas_that_were_timed():
    ticks = answer(fresh("1.2.3"), "10 CLT:FOR I=1 TO 10000:A=A+1:NEXT:?TICK()\nRUN\n").split()[0]
    assert int(ticks) == pytest.approx((1650 + 1793) / 2 * 1.13, rel=0.01)


def test_the_picture_takes_the_same_share_of_the_chip_on_1_2_3_as_on_1_4_3():
    old, new = (
        seconds_for("VIDEO 0:" + LOOP, it) / seconds_for(LOOP, it) for it in ("1.2.3", "1.4.3")
    )
    assert old == pytest.approx(new, rel=0.01)


def test_the_divider_slows_work_until_the_picture_returns():
    assert seconds_for("VIDEO 0,8:" + LOOP) == pytest.approx(
        8 * seconds_for("VIDEO 0:" + LOOP), rel=0.01
    )
    assert seconds_for("VIDEO 0,8:VIDEO 1:" + LOOP) == pytest.approx(seconds_for(LOOP), rel=0.01)


def test_advance_is_exact_in_a_wait_and_at_the_prompt():
    machine = started("10 WAIT 60:A=1")
    machine.advance(0.75)
    assert (machine.seconds, machine.variables["A"]) == (0.75, 0)
    machine.advance(2)
    assert (machine.seconds, machine.variables["A"]) == (2.75, 1)


def test_the_idle_prompt_draws_a_random_number_each_frame():
    idle = fresh()
    idle.advance(0.5)
    drawn = answer(fresh(), "FOR I=1 TO 30:A=RND(9):NEXT:?RND(30000)\n")
    assert answer(idle, "?RND(30000)\n") == drawn


def test_list_pauses_40_frames_a_screenful():
    machine = fresh()
    machine.load_text("".join(f"{n} A=1\n" for n in range(1, 31)))
    answer(machine, "LIST\n")
    assert machine.seconds == pytest.approx(40 / 60, abs=0.03)


def test_files_pauses_60_frames_a_screenful():
    assert seconds_for("FILES 100,129") == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(("divider", "seconds"), [(10, 10), (255, 255), (256, 1), (0, 1), (-3, 1)])
def test_the_divider_slows_waits_and_ticks_alike(divider, seconds):
    machine = fresh()
    assert answer(machine, f"VIDEO 0,{divider}:WAIT 60:?TICK()\n") == "60\nOK\n"
    assert machine.seconds == pytest.approx(seconds, rel=0.01)
