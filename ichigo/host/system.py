"""The Host that is this computer."""

import io
import os
import struct
import sys
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from ..files.glyphs import Dots, check_picture_size
from ..files.links import is_link
from ..files.reading import LARGEST_FILE_BYTES, ListingError, Source, naming
from ..wording import tr
from . import environment
from .environment import default_slot_folder
from .examples import example_sources, examples
from .kept import KeptWork
from .port import Cable, Clipboard
from .reading import read_file, read_source, slot_files
from .signals import Signals
from .stand_in import MemoryClipboard
from .storage import Folder
from .writing import STANDARD_STREAM, writing


class System:
    def __init__(self, slot_folder: Path | None = None) -> None:
        self.clipboard: Clipboard = MemoryClipboard()  # a window brings the real one
        self.kept = KeptWork(Folder(slot_folder or default_slot_folder()))
        self.signals = Signals()

    def use_slot_folder(self, folder: str) -> None:
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.kept.storage = Folder(Path(folder))

    def ports(self) -> dict[str, str]:
        from .serial_ports import usb_ports  # pyserial is slow to import

        return usb_ports()

    def connect(self, port: str) -> Cable:
        from .serial_ports import Port

        return Port(port)

    def is_remembered(self, switch: str) -> bool:
        return os.path.exists(default_slot_folder().with_name(switch))  # noqa: PTH110 - never raises

    def remember(self, switch: str, is_on: bool) -> None:
        path = default_slot_folder().with_name(switch)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            (path.touch if is_on else path.unlink)()

    def seconds(self) -> float:
        return environment.seconds()

    def local_time(self) -> datetime:
        return datetime.now()

    def is_leaving(self) -> bool:
        return self.signals.received is not None

    def read(self, name: str) -> Source:
        if Path(name) in examples().values():
            return Source(name, example_sources()[Path(name).stem].content)
        if name != STANDARD_STREAM:
            return read_source(name)
        with self.signals.interrupting():
            data = sys.stdin.buffer.read(LARGEST_FILE_BYTES + 1)
        if len(data) > LARGEST_FILE_BYTES:
            raise ListingError(tr("standard input is over the limit of 1 MiB"))
        return Source(tr("standard input"), data)

    def version(self, name: str) -> object:
        try:
            paths = slot_files(Path(name)).values() if Path(name).is_dir() else [name]
            return [(it.st_mtime_ns, it.st_size, it.st_ino) for it in map(os.stat, paths)]
        except (OSError, ValueError):
            return None

    def writing(self, name: str) -> AbstractContextManager[BinaryIO]:
        return writing(name)

    def folder_of(self, name: str | None) -> str:
        return str(Path(name).absolute().parent if name else Path.cwd())

    def entries(self, folder: str) -> list[tuple[str, bool]]:
        with os.scandir(folder) as found:
            entries = [(it.name, os.path.isdir(it)) for it in found]  # noqa: PTH112 - never raises
        is_top = Path(folder).parent == Path(folder)
        return entries + [(drive, True) for drive in (environment.drives() if is_top else ())]

    def join(self, folder: str, name: str) -> str:
        return name if is_link(name) else os.path.normpath(Path(folder, os.path.expanduser(name)))  # noqa: PTH111

    def read_picture(self, name: str) -> Dots:
        from PIL import Image, ImageOps, UnidentifiedImageError  # slow to import

        damage = (OSError, ValueError, SyntaxError, TypeError, EOFError, struct.error)
        with naming(name, (*damage, Image.DecompressionBombError)):
            try:
                image: Image.Image = Image.open(io.BytesIO(read_file(Path(name))))
            except UnidentifiedImageError as error:
                raise ListingError(tr("that is no picture")) from error
            check_picture_size(*image.size)
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip at 255
                image = image.convert("I").point(lambda level: level * (1 / 257)).convert("L")
            return Dots(*image.size, image.convert("RGBA").tobytes())

    def examples(self) -> dict[str, Source]:
        return example_sources()

    def new_name(self, suffix: str) -> str:
        while (path := Path(f"ichigo-{datetime.now():%Y-%m-%d-%H%M%S-%f}{suffix}")).exists():
            pass  # Windows may give the same time twice
        return str(path.absolute())
