"""What a site starts with, as the command line asked. It travels as JSON."""

import json
from dataclasses import asdict, dataclass, field

from ...files.listing import Listing, SetUp
from ...machine import DEFAULT_FIRMWARE


@dataclass
class Launch:
    """Bytes are in hex."""

    firmware: str = DEFAULT_FIRMWARE
    devices: list[str] = field(default_factory=list)
    speed: float = 1
    seed: int | None = None
    font: str = ""
    title: str = ""
    image: str = ""
    source: str = ""  # the text that the image was compiled from, if it was
    is_starter: bool = False  # so it is opened in the workbench, and not played
    address: str = ""  # that others reach the site by, if this computer's own will not do
    slots: list[tuple[int, str]] = field(default_factory=list)
    pokes: list[tuple[int, int]] = field(default_factory=list)
    set_up: list[list[str]] = field(default_factory=lambda: [[], []])  # the rows before and after
    lent: list[tuple[int, str]] = field(default_factory=list)  # slots that a listing has filled
    from_slot: int | None = None
    sensed: dict[str, list[float]] = field(default_factory=dict)  # by a device's name

    @property
    def has_program(self) -> bool:
        """Whether it has one: the site's FILE, or a slot 0 that starts with @ARUN."""
        return bool(self.image) or self.slot_images().get(0, b"").startswith(b"@ARUN", 3)

    @classmethod
    def parsed(cls, text: str) -> "Launch":
        return cls(**json.loads(text))

    def written(self) -> str:
        return json.dumps(asdict(self))

    def take(self, listing: Listing) -> None:
        self.image, self.from_slot = listing.image.hex(), listing.from_slot
        self.slots += [(number, image.hex()) for number, image in listing.slots.items()]
        self.pokes, self.set_up = list(listing.pokes.items()), in_hex(listing.set_up)

    def slot_images(self) -> dict[int, bytes]:
        return {number: bytes.fromhex(image) for number, image in self.slots}

    def listing(self) -> Listing:
        return Listing(
            bytes.fromhex(self.image),
            slots={number: bytes.fromhex(image) for number, image in self.lent},
            pokes=dict(self.pokes),
            from_slot=self.from_slot,
            set_up=SetUp(*(tuple(map(bytes.fromhex, rows)) for rows in self.set_up)),
        )


def in_hex(set_up: SetUp) -> list[list[str]]:
    return [[row.hex() for row in rows] for rows in set_up]
