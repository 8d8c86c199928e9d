"""Our own machine stands in for a real board, with a board's limits."""

from collections import deque

from helpers import fresh


class Bench:
    """A board at the end of a cable. Its prompt takes a key a frame, and only 126 can wait."""

    is_open = True

    def __init__(self):
        self.machine, self._waiting = fresh(), deque()
        self.dropped = self.closings = self.most_waiting = self._owed = 0

    def write(self, data):
        for key in data:
            if key == 27:
                self.machine.write_serial(b"\x1b")
            elif len(self._waiting) < 126:
                self._waiting.append(key)
            else:
                self.dropped += 1
        self.most_waiting = max(self.most_waiting, len(self._waiting))

    def poll(self):
        return self.machine.read_serial()

    def close(self):
        self.closings += 1

    def pause(self, seconds):
        """Let that much of the board's time pass."""
        self._owed += seconds
        while self._owed >= 1 / 60:
            self._owed -= 1 / 60
            if self._waiting:
                self.machine.write_serial(bytes([self._waiting.popleft()]))
            self.machine.advance(1 / 60)

    def seconds(self):
        return self.machine.seconds + self._owed

    def finish(self, job):
        """Run a job that works this board, on the board's own clock."""
        for _ in job:
            self.pause(0.005)
        self.pause(1)
