"""The pacer against a host clock that the test controls."""

import pytest
from helpers import started

from ichigo.ui import pacing


class Host:
    now = 0.0

    def frames(self, pacer, count, seconds=0.0173):
        for _ in range(count):
            self.now += seconds
            pacer.tick()


@pytest.fixture
def host(monkeypatch):
    host = Host()
    monkeypatch.setattr(pacing.time, "monotonic", lambda: host.now)
    return host


@pytest.mark.parametrize("text", ["10 GOTO 10", "10 WAIT 100:GOTO 10", "10 END"])
@pytest.mark.parametrize("speed", [1, 25])
def test_emulated_time_follows_the_wall(host, text, speed):
    machine = started(text)
    host.frames(pacing.Pacer(machine, speed, None), 200)
    assert machine.seconds == pytest.approx(host.now * speed)


def test_a_pause_or_a_stall_is_not_made_up(host):
    machine = started("10 GOTO 10")
    pacer = pacing.Pacer(machine, 1, None)
    pacer.toggle_pause()
    host.frames(pacer, 100)
    pacer.toggle_pause()
    host.frames(pacer, 1, seconds=5)
    host.frames(pacer, 10, seconds=0.01)
    assert machine.seconds == pytest.approx(0.1 + 1 / 60)


@pytest.mark.parametrize("speed", [3, pacing.FLAT_OUT])
def test_the_limit_is_met_exactly(host, speed):
    machine = started("10 END")
    pacer = pacing.Pacer(machine, speed, 2)
    host.frames(pacer, 100)
    assert pacer.time_is_up
    assert machine.seconds == 2
