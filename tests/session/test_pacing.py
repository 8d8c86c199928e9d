import pytest
from helpers import started

from ichigo.session.settings import FLAT_OUT


@pytest.mark.parametrize("text", ["10 GOTO 10", "10 WAIT 100:GOTO 10", "10 END"])
@pytest.mark.parametrize("speed", [1, 25])
def test_emulated_time_follows_the_wall(sit, text, speed):
    it = sit(started(text), speed=speed)
    it.frames(200, 0.0173)
    assert it.machine.seconds == pytest.approx(it.host.now * speed)


def test_a_pause_or_a_stall_is_not_made_up(sit):
    it = sit(started("10 GOTO 10"))
    it.session.runner.toggle_pause()
    it.frames(100)
    it.session.runner.toggle_pause()
    it.frames(1, seconds=5)
    it.frames(10, seconds=0.01)
    assert it.machine.seconds == pytest.approx(0.1 + 1 / 60)


@pytest.mark.parametrize("speed", [3, FLAT_OUT])
def test_the_limit_is_met_exactly(sit, speed):
    it = sit(started("10 END"), speed=speed, seconds=2)
    it.frames(100)
    assert (it.session.is_over, it.machine.seconds) == (True, 2)


@pytest.mark.parametrize("text", ['10 PLAY "T30000$C32D32":WAIT 30000:GOTO 10', "10 GOTO 10"])
def test_a_frame_ends_when_the_hosts_time_is_used_up(sit, text):
    """Each look at this host's clock takes a millisecond."""
    it = sit(started(text), speed=FLAT_OUT)

    def seconds():
        it.host.now += 0.001
        return it.host.now

    it.host.seconds = seconds
    it = sit(it.machine, it.host, speed=FLAT_OUT)
    it.frames()
    before = it.host.now
    it.frames()
    assert (it.host.now - before < 0.06, 0 < it.machine.seconds < 100) == (True, True)


def test_a_breakpoint_pauses_and_the_pause_key_goes_on(sit):
    it = sit(started("10 A=A+1\n20 GOTO 10"))
    it.session.runner.debugger.break_at(20)
    for laps in (1, 2):
        it.frames(5)
        assert (it.session.pacer.paused, it.machine.variables["A"]) == (True, laps)
        it.session.runner.toggle_pause()
    assert "line 20" in it.session.notes.all[0].text
