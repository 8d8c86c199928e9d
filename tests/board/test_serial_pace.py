"""The wait for the serial line: a byte takes ten bits' time, and the port holds two."""

import pytest
from helpers import answer, fresh, started, state

from ichigo import Debugger


def bytes_waited(setting, line, baud):
    """How much longer the line takes than it does under UART 0, in bytes' times."""

    def seconds(then):
        machine = fresh()
        answer(machine, f"OK 2\n{setting}:{then}\n")
        start = machine.seconds
        answer(machine, line + "\n")
        return machine.seconds - start

    return (seconds("") - seconds("UART 0")) * baud / 10


@pytest.mark.parametrize(("setting", "baud"), [("BPS 0", 115200), ("BPS 50", 50)])
@pytest.mark.parametrize(
    ("modes", "line", "count"),
    [
        (2, '?"AB";', 0),
        (2, '?"A"', 0),
        (2, '?"AB"', 1),
        (2, '?"ABCDE";', 3),
        (2, "?1234", 3),
        (3, '?"A"', 1),
        (9, '?"ABCDE";', 3),
        (2, "LC 1,1", 1),
        (1, "LC 1,1", 0),
        (0, '?"ABCDE"', 0),
    ],
)
def test_a_third_byte_waits(setting, baud, modes, line, count):
    """Drawing the characters goes on meanwhile, and hides a little of the wait."""
    waited = bytes_waited(f"{setting}:UART {modes}", line, baud)
    assert waited == pytest.approx(count, abs=0.45)


@pytest.mark.parametrize(("speed", "baud"), [(300, 300), (-1, 57600), (-2, 38400), (-100, 10000)])
def test_bps_sets_the_pace(speed, baud):
    line = f'?"{"A" * 150}";'
    work = 150 * 190 / 27e6 * baud / 10
    assert bytes_waited(f"BPS {speed}", line, baud) + work == pytest.approx(148, rel=0.001)


@pytest.mark.parametrize(
    ("statement", "count"), [('?"A";', 1), ("?CHR$(1,2);3;", 3), ("CLS", 2), ("SCROLL 1", 2)]
)
def test_a_slow_line_holds_up_a_loop_of_short_statements(statement, count):
    machine = fresh()
    answer(machine, f"OK 2\nBPS 300:FOR I=1 TO 60:{statement}:NEXT\n")
    assert machine.seconds == pytest.approx((60 * count - 2) / 30, abs=0.01)


def test_a_quick_line_empties_while_the_next_item_is_read():
    assert bytes_waited("BPS 0", '?"AB";"CD";CHR$(1,2,3);', 115200) == 0


def test_bps_leaves_no_slow_byte_to_wait_for():
    machine = fresh()
    answer(machine, 'BPS 10:?"AB";:BPS 0:LC 1,1\n')
    assert machine.seconds < 0.01


def test_going_back_restores_what_the_port_holds():
    machine = started("10 BPS 300:FOR I=1 TO 40:?I;:WAIT I&3:NEXT")
    debugger = Debugger(machine)
    debugger.run()
    end = machine.seconds
    debugger.seek(1.01)
    saved = machine.snapshot()
    (other := fresh()).restore(saved)
    other.run()
    debugger.run()
    assert (machine.seconds, state(other)[2]) == (end, end)
