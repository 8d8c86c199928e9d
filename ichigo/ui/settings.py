"""What the command line asks of a window or a terminal view."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..machine import Machine
from .watch import Watch


@dataclass
class Settings:
    title: str = ""
    speed: float = 1
    seconds: float | None = None
    encoding: str | None = None
    watch: Watch | None = None
    reload: Callable[[Machine], list[str]] | None = None  # if the watched file is no listing
    screenshot: Path | None = None
    gif: Path | None = None
    wav: Path | None = None
