import itertools
import random

import pytest
from helpers import answer, fresh, image_of, some_of, started, state
from random_events import WAITERS, script
from random_programs import program

from ichigo import Debugger
from ichigo.tools.debug import timeline

CALLS = "10 FOR I=1 TO 300\n20 GOSUB 100:B=I\n30 NEXT\n40 END\n"
CALLS += "100 A=A+I\n110 IF I=250 [3]=I\n120 RETURN"


def debugging(text, **options):
    machine = started(text, **options)
    return machine, Debugger(machine)


def test_a_breakpoint_stops_before_its_line_each_time():
    machine, debugger = debugging(CALLS)
    debugger.break_at(100)
    for i in (1, 2, 3):
        assert debugger.run() == ("breakpoint", 100)
        assert (machine.variables["I"], machine.variables["A"]) == (i, sum(range(i)))
    assert (debugger.line, debugger.calls, debugger.loops) == (100, [20], [10])
    debugger.clear()
    assert debugger.run() == ("waiting", None)
    assert (debugger.line, debugger.calls, debugger.loops) == (None, [], [])


def test_a_condition_is_basic_and_costs_no_emulated_time():
    (machine, debugger), plain = debugging(CALLS), started(CALLS)
    debugger.break_at(110, when="I>280 and I%7=0&&LINE()=110")
    assert [(debugger.run().reason, machine.variables["I"]) for _ in range(3)] == [
        ("breakpoint", 287),
        ("breakpoint", 294),
        ("waiting", 300),
    ]
    plain.run()
    assert state(machine) == state(plain)


def test_a_breakpoint_is_not_missed_when_time_runs_out_just_before_it():
    machine, debugger = debugging("10 WAIT 60\n20 A=1")
    debugger.break_at(20)
    assert [debugger.run(0.5).reason for _ in range(3)] == ["time", "time", "breakpoint"]
    assert machine.seconds == 1


def test_a_breakpoint_follows_its_line_through_an_edit():
    machine, debugger = debugging("10 A=1\n20 'NOTE\n30 A=3")
    debugger.break_at(20)
    machine.type("5 A=123456\nRUN\n")
    assert [debugger.run() for _ in range(2)] == [("breakpoint", 30)] * 2


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda it: it.break_at(15), "no line 15"),
        (lambda it: it.break_at(20), "nothing runs after it"),
        (lambda it: it.break_at(10, when="A>"), "Syntax error at column 3"),
        (lambda it: it.break_at(10, when="A=1:B=2"), "Syntax error at column 4"),
        (lambda it: it.break_at(10, when=""), "Syntax error"),
        (lambda it: it.break_at(10, when="RND(2)"), "RND has a side effect"),
        (lambda it: it.break_at(10, when="1+INKEY()"), "INKEY has a side effect"),
        (lambda it: it.watch("AB"), "A to Z"),
        (lambda it: it.watch(102), "0 to 101"),
        (lambda it: it.watch_memory(0x100, 2), "#700-#117F"),
        (lambda it: it.seek(5), "not remembered"),
    ],
)
def test_bad_arguments_say_why(action, cause):
    with pytest.raises(ValueError, match=cause):
        action(debugging("10 END\n20 'NOTE")[1])


def test_a_watch_stops_after_the_statement_that_changed_it_both_ways():
    machine, debugger = debugging(CALLS)
    debugger.watch(3)
    assert (debugger.run(), machine.variables[3], debugger.line) == (("watch", 110), 250, 120)
    found = state(machine)
    assert debugger.run().reason == "waiting"
    assert debugger.run_back() == ("watch", 110)
    assert state(machine) == found
    assert (debugger.run_back().reason, machine.seconds) == ("start", 0)


@pytest.mark.parametrize("seed", some_of(range(80)))
def test_a_watch_sees_the_same_changes_as_single_steps_do(seed):
    rng = random.Random(seed)
    text = program(rng, meddling=seed % 4 == 0)
    address, count = rng.choice(
        [(0x8CC + 2 * rng.randrange(4), 2), (0x800, 8), (0x900, 40), (0x1003, 1)]
    )
    stepped, (machine, debugger) = started(text), debugging(text)
    for it in (stepped, machine):
        it.run(0.5)  # by now its loops are compiled
    expected = []
    while stepped.seconds < 2.5 and len(expected) < 20 and not stepped.waiting_for:
        before = stepped.peek(address, count)
        stepped.step()
        if stepped.peek(address, count) != before and not stepped.waiting_for:
            expected.append(stepped.seconds)
    debugger.watch_memory(address, count)
    assert [debugger.run(3).reason and machine.seconds for _ in expected] == expected
    back = [debugger.run_back().reason and machine.seconds for _ in expected[1:]]
    assert back == expected[-2::-1]


@pytest.mark.parametrize(
    "write",
    [
        '?"A";',
        "?HEX$(1);",
        "CLS",
        "SCROLL 1",
        "DRAW 0,0",
        "COPY #900,#208,9",
        "POKE #8FF,0,9",
        "VIDEO 3",
        "HELP",
    ],
)
def test_a_watch_on_the_screen_sees_into_a_hot_loop(write):
    machine, debugger = debugging(
        f"10 CLS:POKE #900,1:FOR I=1 TO 999\n20 IF I=900 {write}\n30 NEXT"
    )
    debugger.step(3)
    debugger.watch_memory(0x900)
    assert (debugger.run(), machine.variables["I"]) == (("watch", 20), 900)


def test_an_error_stops_it_and_one_step_back_is_before_the_statement():
    machine, debugger = debugging("10 GOSUB 20\n20 A=A+1\n30 B=1/(A-1)")
    assert (debugger.run(), machine.waiting_for, debugger.calls) == (("error", 30), "prompt", [10])
    assert (debugger.step_back().line, machine.error, machine.variables["A"]) == (30, None, 1)
    machine.variables["A"] = 2
    assert (debugger.run().reason, machine.variables["B"]) == ("waiting", 1)


def test_step_over_runs_a_call_but_not_past_a_breakpoint_in_it():
    machine, debugger = debugging(
        "10 GOSUB 50\n20 GOSUB 50\n30 END\n50 A=A+1:IF A%99 GOSUB 70:GOTO 50\n60 RETURN\n70 RETURN"
    )
    debugger.step()
    assert (debugger.step_over(), machine.variables["A"]) == (("step", 20), 99)
    debugger.break_at(60)
    assert (debugger.step_over(), debugger.calls) == (("breakpoint", 60), [20])
    assert debugger.step_over() == ("step", 30)


@pytest.mark.parametrize("seed", range(30))
def test_steps_back_retrace_the_steps_forward(seed):
    rng = random.Random(seed)
    machine, debugger = debugging(program(rng) if seed else "10 WAIT 600:A=A+1:GOTO 10")
    seen = []
    while len(seen) < 60 and (not seen or not machine.waiting_for):
        seen.append((machine.peek(0x700, 0xA80), machine.seconds, debugger.line))
        debugger.step()
    while seen:
        count = rng.randint(1, min(len(seen), 9))
        debugger.step_back(count)
        assert (machine.peek(0x700, 0xA80), machine.seconds, debugger.line) == seen[-count]
        del seen[-count:]
    assert debugger.step_back().reason == "start"


def test_seek_finds_a_time_that_the_machine_gave():
    machine, debugger = debugging("10 A=A+1:?A:GOTO 10")
    seen = []
    for _ in range(40):
        machine.step(97)
        seen.append((machine.seconds, machine.peek(0x700, 0xA80)))
    random.Random(1).shuffle(seen)
    for seconds, memory in seen:
        debugger.seek(seconds)
        assert (machine.seconds, machine.peek(0x700, 0xA80)) == (seconds, memory)


def test_new_input_drops_the_old_future():
    machine, debugger = debugging("10 A=A+INKEY():GOTO 10")
    for key in "AB":
        machine.run(1)
        machine.tap(key)
    machine.run(1)
    debugger.seek(1.5)
    machine.tap("C")
    machine.run(3)
    assert (machine.variables["A"], debugger.remembered) == (65 + 67, (0, 4.5))


def test_going_back_neither_writes_nor_reads_a_slot_on_disk(tmp_path):
    (tmp_path / "2.bin").write_bytes(image_of((1, b"?7")))
    machine, debugger = debugging("10 SAVE 1:LRUN 2", slots=tmp_path)
    assert answer(machine, "") == "Saved 18byte\n7\nOK\n"
    for name in ("1.bin", "2.bin"):
        (tmp_path / name).write_bytes(image_of((1, b"?8")))
    debugger.seek(0)
    assert answer(machine, "") == "Saved 18byte\n7\nOK\n"
    assert (tmp_path / "1.bin").read_bytes() == image_of((1, b"?8"))
    assert answer(machine, "LRUN 2\n") == "8\nOK\n"


def test_going_back_makes_no_sound_and_repeats_no_note():
    machine, debugger = debugging("10 BPS 1:BEEP:WAIT 9:BEEP 20:WAIT 9")
    machine.run()
    machine.read_notes()
    debugger.step_back()
    debugger.seek(0.1)
    assert (machine.read_notes(), machine.read_tones()) == ([], [(0.1, 0, 0, 0)])


def test_a_debugger_can_be_attached_in_the_middle_of_a_statement():
    machine = started("10 INPUT A:B=A")
    answer(machine, "4")
    debugger = Debugger(machine)
    answer(machine, "2\n")
    assert (debugger.step_back(5).reason, machine.waiting_for) == ("start", "input")
    answer(machine, "3\n")
    assert machine.variables["B"] == 43


@pytest.mark.parametrize("seconds", [0.5, 10])
def test_memory_is_bounded_and_the_last_ten_minutes_are_kept(monkeypatch, seconds):
    """This host is so slow that every run earns a keyframe."""
    monkeypatch.setattr(timeline, "LIMIT_BYTES", 600_000)
    machine = fresh()
    debugger = Debugger(machine, timer=itertools.count(0, 0.0019).__next__)
    machine.type("10 WAIT 60:A=A+1:GOTO 10\nRUN\n")
    while machine.seconds < 1500:
        machine.run(seconds)
        assert machine.history.size <= 600_000
    first, last = debugger.remembered
    assert 0 < first <= last - 600
    debugger.seek(last - 599.5)
    assert machine.variables["A"] == 900


def test_an_event_in_the_past_replaces_the_future_also_in_a_replay():
    machine = started("10 S=S+INKEY():WAIT 6:GOTO 10")
    debugger = Debugger(machine)
    machine.run(2)
    machine.tap("A")
    machine.run(1)
    debugger.seek(1)
    machine.tap("B")
    machine.run(3)
    debugger.seek(0.5)
    debugger.seek(3.5)
    assert machine.variables["S"] == ord("B")


def uneven_timer(seed):
    rng = random.Random(seed)
    return itertools.accumulate(iter(lambda: rng.choice([0, 0, 0, 0.005]), None)).__next__


@pytest.mark.parametrize("seed", some_of(range(24)))
def test_going_back_does_not_depend_on_where_keyframes_fall(seed):
    def states(timer):
        rng = random.Random(seed)
        machine = fresh()
        machine.load_text(WAITERS[seed // 2 % len(WAITERS)] if seed % 2 else program(rng))
        debugger = Debugger(machine, timer)
        machine.type("RUN\n")
        for item in [lambda _: debugger.step(1), *script(rng, 5)]:
            item(machine)
            stop = debugger.step_back(rng.randrange(1, 3))
            yield stop, machine.waiting_for, state(machine)
            debugger.step(rng.randrange(4))

    expected = list(states(lambda: 0))
    for host in range(4):
        assert list(states(uneven_timer(4 * seed + host))) == expected


def test_memory_is_bounded_in_the_past_too(monkeypatch):
    monkeypatch.setattr(timeline, "LIMIT_BYTES", 600_000)
    machine = started("10 FOR I=100 TO 130:POKE #F00,I:SAVE I:NEXT\n20 A=A+1:WAIT 1:GOTO 20")
    debugger = Debugger(machine, timer=itertools.count(0, 0.0019).__next__)
    machine.run(5)
    reached = machine.variables["A"]
    for _ in range(150):
        debugger.step_back()
        assert machine.history.size <= 600_000
    assert machine.variables["A"] == reached - 50


def test_a_breakpoint_follows_renum_both_ways_in_time():
    machine, debugger = debugging("1 A=1\n2 A=2\n3 A=3")
    debugger.break_at(2)
    debugger.run()
    machine.type("1\nRENUM\n5 A=4\nRENUM 100\nRUN\n")
    assert [debugger.run(), debugger.run_back()] == [("breakpoint", 110), ("breakpoint", 2)]
