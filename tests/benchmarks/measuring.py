"""What the sections share."""

import os
import subprocess
import sys
import time

from ichigo import Machine

ROUNDS = 5


def timed(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def started(listing):
    machine = Machine()
    machine.load_text(listing)
    machine.type("RUN\n")
    return machine


def timed_run(listing, seconds=None):
    """The host's seconds, and the emulated ones."""
    machine = started(listing)
    return timed(machine.run, seconds), machine.seconds


def child(command):
    """A process's seconds on the wall and on the processor, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes
