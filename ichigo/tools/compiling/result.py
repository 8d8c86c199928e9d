"""What compiling has made of a program, and its report."""

from dataclasses import dataclass

from ...wording import tr
from ..shrinking import Shrunk
from .building import Build


@dataclass
class Compiled(Shrunk):
    """A copy whose slow loops are machine code, or else the reason why there is none."""

    build: Build | None = None
    time: str = ""  # before and after, if it was checked

    @property
    def size(self) -> int:
        return self.build.size if self.build else self.before

    @property
    def fits(self) -> bool:
        return self.build is not None

    @property
    def headline(self) -> str:
        if not self.build:
            return tr("nothing was compiled")
        return tr(
            "{total} of 1024 bytes used: {text} of BASIC, and {code} of machine code",
            total=self.build.size,
            text=self.build.text_size,
            code=self.build.code_size,
        )

    @property
    def gauge(self) -> str:
        if not self.build:
            return tr("{before:,} bytes; it cannot be compiled", before=self.before)
        return tr("{sizes}, {code} as machine code", sizes=super().gauge, code=self.build.code_size)

    def obstacles(self) -> list[str]:
        return self.kept

    def report(self) -> list[str]:
        return [*filter(None, [self.headline, self.time]), *self.kept, *self.check]
