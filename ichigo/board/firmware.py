"""What differs between the firmware versions. The language is always that of 1.4.3."""

from typing import NamedTuple

EEPROM_SLOTS = range(100, 228)


class Firmware(NamedTuple):
    name: str
    version: int  # VER()
    platform: int  # VER(1)
    cycles_a_second: int  # with the picture on; docs/timing.md says where each rate comes from
    cycles_a_second_dark: int  # after VIDEO 0
    flash_slots: range = range(4)
    risc_v: bool = False  # IchigoJam R, which also has KBD, DAC and more analogue pins


FIRMWARES = {
    firmware.name: firmware
    for firmware in (
        Firmware("1.2.3", 12348, 1, 16_800_000, 29_900_000),
        Firmware("1.4.3", 14323, 1, 27_000_000, 48_000_000),
        Firmware("1.5", 15011, 7, 223_000_000, 259_000_000, range(15), risc_v=True),
    )
}
DEFAULT_FIRMWARE = "1.4.3"
