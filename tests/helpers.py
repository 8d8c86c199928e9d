import json
import os
import sys
import time
from pathlib import Path

import pytest

from ichigo import Machine

ROOT = Path(__file__).resolve().parents[1]
ICHIGO = [sys.executable, "-m", "ichigo"]
POST = ROOT.parent / "shared" / "life" / "post.txt"
FAULTS = ROOT / "tests" / "data" / "faults"
IS_THOROUGH = bool(os.environ.get("ICHIGO_THOROUGH"))
posix_only = pytest.mark.only_on("unix", "needs POSIX signals, links, pipes or terminals")
needs = pytest.mark.display  # given the programs that it needs
needs_post = pytest.mark.post  # left out unless asked for, since that listing is not shipped


def fresh(*arguments, **options):
    machine = Machine(*arguments, **options)
    machine.read_serial()
    return machine


def answer(machine, keys, seconds=600):
    """What the machine prints for those keys."""
    machine.type(keys)
    machine.run(seconds)
    return machine.read_serial().decode("latin-1")


def started(program, *arguments, **options):
    machine = fresh(*arguments, **options)
    machine.load_text(program)
    machine.type("RUN\n")
    return machine


def image_of(*lines):
    """The board's layout, worked out apart from the product."""
    image = b""
    for number, text in lines:
        text += b"\0" * (len(text) % 2)
        image += bytes([number % 256, number // 256, len(text)]) + text + b"\0"
    return image.ljust(1024, b"\0")


def state(machine):
    """All that a program could leave behind. It reads the serial port."""
    pins = [(machine.pins[name].level, machine.pins[name].pwm) for name in ("LED", "OUT1", "IN1")]
    memory = machine.peek(0x700, 0xA80)
    return memory, machine.read_serial(), machine.seconds, machine.cursor, machine.error, pins


def rows(name):
    return [json.loads(line) for line in (ROOT / "tests" / name).read_text("utf-8").splitlines()]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def examples(count):
    """CI tries them all. A quarter keeps the README's command short."""
    return count if IS_THOROUGH else count // 4


def some_of(sweep, stride=3):
    """CI tries the whole of a sweep, and the README's command every so many."""
    return list(sweep)[:: 1 if IS_THOROUGH else stride]
