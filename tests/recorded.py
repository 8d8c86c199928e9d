"""Runs a recorded case; cases/README.md gives the format. A browser runs this file too."""

from ichigo import Machine

BEHAVIOUR = (
    "written",
    "usr",
    "expressions",
    "programs",
    "mistyped",
    "keystrokes",
    "faults",
    "split",
)
RESULTS = ("serial", "screen", "cursor", "variables", "program", "loaded")
CYCLES_A_SECOND = 27e6


def trimmed(data):
    return data.rstrip(b"\0").decode("latin-1")


def typed(case):
    machine = Machine()
    machine.read_serial()
    if "cycles" in case:  # they were counted with no wait for the serial line
        machine.type(b"UART0\n")
        machine.run()
    machine.type(b"\x13\x0c" + case["keys"].encode("latin-1"))
    return machine


def outcome(case):
    """In the case's own form, with the clock and the notes too."""
    if "bytes" in case:
        machine = Machine()
        machine.load_text(case["bytes"].encode("latin-1"))
        return {"loaded": trimmed(machine.peek(0xC00, 1024))}
    machine = typed(case)
    if "cycles" in case:
        machine.step(2)
        return {"cycles": cycles_of_steps(machine, case["steps"])}
    if "steps" in case:
        machine.step(case["steps"])
    else:
        machine.run(case.get("seconds", 600))
    return left_in(machine)


def cycles_of_steps(machine, count):
    start = machine.seconds
    machine.step(count)
    return (machine.seconds - start) * CYCLES_A_SECOND


def left_in(machine):
    screen = [trimmed(machine.peek(0x900 + 32 * y, 32)) for y in range(24)]
    while screen and not screen[-1]:
        screen.pop()
    variables = machine.variables.items()
    return {
        "serial": machine.read_serial().decode("latin-1"),
        "screen": screen,
        "cursor": list(machine.cursor),
        "variables": {k if isinstance(k, str) else f"[{k}]": v for k, v in variables if v},
        "program": trimmed(machine.peek(0xC00, 1024)),
        "seconds": machine.seconds,
        "notes": machine.read_notes(),
    }


def results(case):
    return {name: case[name] for name in RESULTS if name in case}
