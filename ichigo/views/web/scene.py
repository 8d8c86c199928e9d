"""What the page shows, as plain data: a part for each of its modules to draw."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from ...files.characters import shown
from ...host.browser.port import encoded
from ...machine import FONT_SIZE, Bitmap, Machine
from ...session.keys import Keys
from ...session.notes import Note
from ...session.parts import (
    COLDEST,
    HOTTEST,
    PIN_NAMES,
    device_lines,
    device_title,
    devices_in_tab,
    is_lit,
    pin_reading,
)
from ...session.picture import Picture, picture_of
from ...session.questions import Question
from ...session.session import Session
from ...session.wires import i2c_lines, serial_lines
from ...wording import tr

Parts = dict[str, Any]

_WIRE_LINES, _MOST_LEDS = 12, 60


def live_parts(session: Session) -> Parts:
    """Those that are looked at in every frame."""
    machine = session.machine
    return {
        "picture": _picture(picture_of(machine, session.cursor_is_lit)),
        "lamps": {"led": machine.pins.led, "button": machine.pins.button},
        "devices": [_device(machine, name) for name in devices_in_tab(machine)],
    }


def slow_parts(session: Session, keys: Keys, tab: str) -> Parts:
    """Of the tabs, only the one that is open."""
    machine, debugging, stopwatch = session.machine, session.debugging, session.stopwatch
    cell, columns = debugging.cell, machine.look.display.width
    parts = {
        "screen": {
            "text": machine.screen_text().rstrip(),
            "columns": columns,
            "cell": cell,
            "aboutCell": "" if cell is None else debugging.about_cell(cell),
        },
        "controls": {
            "title": session.title,
            "isPaused": session.pacer.paused,
            "speed": session.pacer.label,
            "firmware": machine.look.firmware.name,
            "position": round(debugging.position, 3),
            "status": session.status() + [tr("kana")] * machine.look.kana,
            "typing": keys.composition or keys.romaji.pending,
            "missesPart": bool(session.plugging.missed),
            "usesPins": session.uses_pins,
        },
        "notes": _notes(session.notes.current()),
        "stopwatch": {
            "headline": stopwatch.headline(),
            "bars": [it._asdict() for it in stopwatch.bars()],
            "caveat": stopwatch.caveat(),
            "compares": stopwatch.has_published_time,
        },
        "listing": {
            "title": session.source.title(),
            "lines": [it._asdict() | {"text": shown(it.text)} for it in session.source.lines()],
        },
        "glyphs": encoded(machine.peek(0, FONT_SIZE)),
    }
    return parts | ({tab: _TABS[tab](session)} if tab in _TABS else {})


def question_part(question: Question, number: int) -> Parts:
    return {
        "number": number,  # the same words may be asked again
        "title": question.title,
        "text": question.text,
        "buttons": [it.label for it in question.buttons],
        "items": [it.label for it in question.items],
        "entry": question.entry,
        "code": _code(question),
        "table": question.table,
    }


def _code(question: Question) -> Parts | None:
    dots, side = b"".join(map(bytes, question.code)), len(question.code)
    return _bitmap(Bitmap((side, side), dots, ((255, 255, 255), (0, 0, 0)))) if dots else None


@lru_cache(maxsize=2)
def _picture(picture: Picture) -> Parts:
    if picture.pancake and not picture.is_on:
        return _bitmap(picture.pancake)
    return _bitmap(Bitmap(picture.size, bytes(picture.dots()), ((0, 0, 0), (255, 255, 255))))


def _bitmap(bitmap: Bitmap) -> Parts:
    return {"size": bitmap.size, "dots": encoded(bitmap.dots), "palette": bitmap.palette}


def _device(machine: Machine, name: str) -> Parts:
    device = machine.devices[name]
    bitmap, sliders = device.bitmap(), []
    if name == "thermometer":
        sliders = [("°C", COLDEST, HOTTEST, 0.5, device.celsius)]
    elif name == "accelerometer":
        sliders = [(axis, -1, 1, 0.05, g) for axis, g in zip("xy", device.g, strict=False)]
    return {
        "name": name,
        "title": device_title(machine, name),
        "bitmap": bitmap and _bitmap(bitmap),
        "text": device.text() if name == "lcd" else "",
        "lines": device_lines(machine, name),
        "sliders": sliders,
        "arms": [(it, round(device.angle(it))) for it in device.pins] if name == "servo" else [],
    }


def _notes(notes: Iterable[Note]) -> list[tuple[str, str]]:
    return [(note.level.name.lower(), note.text) for note in notes]


def _variables(session: Session) -> Parts:
    cells = [it._asdict() for it in session.debugging.variables()]
    return {"stacks": session.source.stacks(), "cells": cells}


def _pins(session: Session) -> Parts:
    machine, pins = session.machine, session.machine.pins
    rows = [
        {
            "name": name,
            "isOutput": pins[name].is_output,
            "isLit": is_lit(machine, name),
            "level": pins[name].level,
            "reading": pin_reading(pins[name]),
        }
        for name in PIN_NAMES
    ]
    return {"rows": rows, "colours": pins.colours[:_MOST_LEDS]}


def _wires(session: Session) -> list[str]:
    serial = serial_lines(session.machine, _WIRE_LINES)
    bus = i2c_lines(session.machine, _WIRE_LINES // 2)
    lines = [f"{'→' if is_sent else '←'} {text}" for is_sent, text in serial]
    return [tr("Serial line:   → sent   ← received"), *lines, *(["", "I2C", *bus] if bus else [])]


_TABS: dict[str, Callable[[Session], object]] = {
    "variables": _variables,
    "pins": _pins,
    "wires": _wires,
    "history": lambda session: _notes(session.notes.all),
}
