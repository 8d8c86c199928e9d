import pytest
from helpers import fresh

from ichigo.host.memory import MemoryHost
from ichigo.session.session import Session
from ichigo.session.settings import Settings


class Sitting:
    """A session on a host whose clock the test controls."""

    def __init__(self, machine=None, host=None, **settings):
        self.machine, self.host, self.told = machine or fresh(), host or MemoryHost(), []
        self.session = Session(self.machine, self.host, Settings(**settings), self.told.append)

    def frames(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.host.now += seconds
            self.session.tick()

    def type(self, keys):
        self.machine.type(keys)
        self.frames(70)

    @property
    def copies(self):
        return [self.host.files[name].decode() for name in self.host.copies.names()]


@pytest.fixture
def sit():
    return Sitting
