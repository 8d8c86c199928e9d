"""The Python that prints. Alone it calls the console; in a loop it does the common case itself.

A loop is compiled for one `Mode` of the console, so only the cursor is left to be tested.
If that mode is quick, the wait for the serial port follows from the count of bytes alone.
Otherwise the port works it out.
"""

from ...board.console import CHARACTER_CYCLES, Mode, is_plain
from ...board.serial import PORT_BYTES
from ..syntax import Text
from .draft import Draft, Edge
from .sums import add, multiply
from .values import Value, constant

_STORED = "({0} > 31 and {0} != 127 or {0} < 8)"


def low_byte(value: Value) -> Value:
    return value if value.within(0, 255) else Value(f"({value.text} & 255)", 0, 255)


def begin_item(draft: Draft, ends_line: bool = False) -> None:
    draft.ends_line = ends_line
    draft.emit(f"serial.item_ends_line = {ends_line}")


def write_text(draft: Draft, text: Text) -> None:
    """Print a string, read from the program, since a user's text never enters the source."""
    start, length = draft.address + text.offset, len(text.content)
    source = f"memory[{start}:{start + length}]"
    if length == 1 and draft.in_loop:
        write_code(draft, constant(text.content[0]))
    elif not is_plain(text.content):
        draft.emit(f"write({source})")
    elif length:
        _write_plain(draft, source, length)


def write_number(draft: Draft, number: Value, width: int = 0) -> None:
    digits = draft.wrapped(number).text
    if width > 0:
        _write_plain(draft, f"decimal({digits}, {width})", width)
    else:
        _write_plain(draft, f"b'%d' % {digits}", None)


def write_code(draft: Draft, code: Value) -> None:
    code = low_byte(code)
    if not (mode := _shown(draft)) or code.within(8, 31) or code.within(127, 127):
        draft.emit(f"write_code({code.text})")
        return
    text, cell = draft.named(code).text, draft.compute("screen.cursor").text
    tests = [f"0 <= {cell} < {mode.size - 1}", "not editor.locating"]
    if not (code.outside(8, 31) and code.outside(127, 127)):
        tests.append(_STORED.format(text))
    lines = [f"cells[{cell}] = {text}", f"screen.cursor = {cell} + 1"]
    lines += _sending(draft, mode, 1, f"as_bytes[{text}]")
    _either(draft, tests, lines, f"write_code({text})")


def newline(draft: Draft) -> None:
    begin_item(draft)
    if not (mode := _shown(draft)):
        draft.emit("write_code(10)")
        return
    last_row, ready = mode.size - mode.width, "not editor.locating"
    pay = "; ".join(_sending(draft, mode, 1, repr(mode.line_end)))
    at_the_foot = f"screen.cursor >= {last_row} and not cells[{mode.size - 1}]"
    draft.emit(
        f"if {at_the_foot} and {ready}: {pay}; scroll_up(); screen.cursor = {last_row}",
        f"elif screen.cursor >= 0 and {ready}: {pay}; newline()",
        "else: write_code(10)",
    )


def on_screen(draft: Draft, mode: Mode, x: Value, y: Value) -> tuple[Value, Value, list[str]]:
    """The place, and the tests that it is on the screen, but for those that the ranges settle."""
    x, y = draft.named(draft.wrapped(x)), draft.named(draft.wrapped(y))
    sides = (x, mode.width), (y, mode.height)
    return x, y, [f"0 <= {it.text} < {size}" for it, size in sides if not it.within(0, size - 1)]


def locate(draft: Draft, mode: Mode, x: Value, y: Value) -> None:
    x, y, tests = on_screen(draft, mode, x, y)
    cell = add(draft, multiply(draft, y, constant(mode.width)), x)
    lines, clamped = [f"screen.cursor = {cell.text}"], f"screen.locate({x.text}, {y.text})"
    if mode.sends_controls:
        send = "send" if mode.is_quick else "serial.send"
        lines.append(f"{send}(locate_codes[{y.text}][{x.text}])")
        clamped += f"; {send}(console.locate_codes())"
        draft.timed |= not mode.is_quick
        wait = (3 - PORT_BYTES) * mode.byte_cycles if mode.is_quick else 0
        draft.go(Edge(draft.situation.site.next, cycles=wait))
    _either(draft, tests, lines, clamped)
    draft.emit("screen.cursor_shown = 0")


def _write_plain(draft: Draft, source: str, length: int | None) -> None:
    if not (mode := _shown(draft)):
        draft.emit(f"write({source})")
        return
    text, start = draft.compute(source).text, draft.compute("screen.cursor").text
    count = length or draft.compute(f"len({text})").text
    end = draft.compute(f"{start} + {count}").text
    tests = [f"{start} >= 0", f"{end} < {mode.size}", "not editor.locating"]
    lines = [f"cells[{start}:{end}] = {text}", f"screen.cursor = {end}"]
    _either(draft, tests, lines + _sending(draft, mode, count, text), f"write({text})")


def _sending(draft: Draft, mode: Mode, count: int | str, data: str) -> list[str]:
    """Return the lines that send the data for that many characters, and pay for them."""
    room, byte = PORT_BYTES - draft.ends_line * len(mode.line_end), mode.byte_cycles
    work, wait = f"{count} * {CHARACTER_CYCLES}", f"({count} - {room}) * {byte}"
    if not mode.sends_text:
        return [f"clock.left -= {work}"]
    if not mode.is_quick:
        return [f"serial.send({data}, {work})"]
    if isinstance(count, int):
        work = str(max(count * CHARACTER_CYCLES, (count - room) * byte))
        return [f"send({data})", f"clock.left -= {work}"]
    return [f"send({data})", f"clock.left -= {wait} if {wait} > {work} else {work}"]


def _shown(draft: Draft) -> Mode | None:
    mode = draft.situation.console
    return mode if mode and mode.shows_text else None


def _either(draft: Draft, tests: list[str], lines: list[str], otherwise: str) -> None:
    if tests:
        lines = [f"if {' and '.join(tests)}: {'; '.join(lines)}", f"else: {otherwise}"]
    draft.emit(*lines)
