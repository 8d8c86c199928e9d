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
    [("1.4.3", 1, 495, 0.02), ("1.5", 1, 4153, 0.01)],
)
def test_loops_a_second_as_counted_on_boards(firmware, video, published, tolerance):
    machine = fresh(firmware)
    machine.type(f"10 OUT1,1:OUT1,0:GOTO10\nVIDEO {video}:RUN\n")
    machine.step(2 + 3 * published)
    assert machine.seconds == pytest.approx(1, rel=tolerance)


def test_1_2_3_is_13_per_cent_slower_than_the_two_betas_that_were_timed():
    ticks = answer(fresh("1.2.3"), "10 CLT:FOR I=1 TO 10000:A=A+1:NEXT:?TICK()\nRUN\n").split()[0]
    assert int(ticks) == pytest.approx((1650 + 1793) / 2 * 1.13, rel=0.01)


@pytest.mark.parametrize(
    ("firmware", "video", "millions"),
    [
        *(("1.4.3", 0, 38), ("1.2.3", 0, 29.9), ("1.6", 0, 530), ("1.6", 1, 480), ("1.5", 3, 223)),
        *(("1.4.3", it, 27 * 1.31) for it in (3, 4)),
        *(("1.4.3", it, 27 * 1.47) for it in (5, 6)),
        *(("1.4.3", it, 27 * 1.55) for it in (7, 8)),
        ("1.2.3", 3, 16.8 * 1.31),
    ],
)
def test_cycles_a_second(firmware, video, millions):
    gain = seconds_for(LOOP, firmware) / seconds_for(f"VIDEO {video}:{LOOP}", firmware)
    plain = {"1.2.3": 16.8, "1.4.3": 27, "1.5": 223, "1.6": 480}[firmware]
    assert gain * plain == pytest.approx(millions, rel=0.002)
    assert seconds_for(LOOP, firmware) * plain == pytest.approx(seconds_for(LOOP) * 27, rel=0.02)


@pytest.mark.parametrize(
    ("line", "ticks"),
    [
        ("WAIT 1", 1),
        ("WAIT -300:WAIT 1", 1),  # a frame ends in the first, and is the second's at once
        ("WAIT -300:WAIT 3", 3),
        ("WAIT -1100:WAIT 2", 5),  # four count as one
        ("WAIT -300:WAIT 1:WAIT 1", 2),
        ("WAIT -300:WAIT 0:WAIT 1", 1),
        ("WAIT -300:VIDEO 0:WAIT 1", 1),
        ("WAIT -300:VIDEO 0,2:WAIT 2", 2),
        ("WAIT -300:VIDEO 1", 0),
        ("WAIT -300:VIDEO 1:WAIT 1", 1),
        ("WAIT 5,0", 0),
        ("WAIT 5,1", 5),
        ("VIDEO 0:WAIT 5,0", 5),
    ],
)
def test_a_frame_that_has_ended_counts_once_and_video_forgets_it(line, ticks):
    assert answer(fresh(), f"CLT:{line}:?TICK()\n") == f"{ticks}\nOK\n"


@pytest.mark.parametrize(
    ("firmware", "line", "frames"),
    [
        ("1.4.3", "CLT", 1),
        ("1.4.3", "WAIT -392:CLT", 1.5),
        ("1.4.3", "WAIT -130:VIDEO 1:WAIT 1", 1.5),
        ("1.6", "CLT", 0),
        ("1.6", "WAIT -392:WAIT 2", 3.5),
    ],
)
def test_how_long_waits_last(firmware, line, frames):
    assert seconds_for(line, firmware) * 60 == pytest.approx(frames, abs=0.2)


def test_a_negative_wait_zeroes_the_count_of_scan_lines_alone():
    ticks, lines, _ = answer(fresh(), "WAIT 9:WAIT -100:A=TICK(1):?TICK(),A\n").split()
    assert (int(ticks), int(lines)) == (9, pytest.approx(100, abs=20))


def test_a_wait_that_esc_cuts_short_leaves_nothing_in_the_future():
    machine = fresh()
    answer(machine, "WAIT 600,0\n", 1)
    machine.press("ESC")
    assert answer(machine, "WAIT 3:?TICK()<5\n") == "Break\n1\nOK\n"
    assert machine.seconds < 1.1


def test_video_keeps_the_ticks_on_ichigojam_p():
    assert answer(fresh("1.6"), "WAIT 9:VIDEO 1:WAIT 1,0:?TICK()\n") == "10\nOK\n"


@pytest.mark.parametrize("before", ["", "INPUT A:WAIT 1\n"])
def test_frames_spent_waiting_for_a_key_do_not_shorten_a_wait(before):
    machine = fresh()
    machine.type(before)
    machine.advance(0.5)
    answer(machine, "\n" if before else "WAIT 1\n")
    assert machine.seconds * 60 == pytest.approx(31, abs=0.2)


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
