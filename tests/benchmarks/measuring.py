"""What the sections share."""

import os
import subprocess
import sys
import time

from ichigo import Machine

ROUNDS = 5

_REPORT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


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
    """A process's seconds on the wall and on the processor."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def peak_megabytes(command):
    """A child's peak counts its parent's size, so a small Python stands between."""
    peak = subprocess.check_output([sys.executable, "-c", _REPORT_PEAK, *command])
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e3)
