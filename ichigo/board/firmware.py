"""All that differs between the firmware versions. The language is always that of 1.4.3."""

from typing import NamedTuple

EEPROM_SLOTS = range(100, 228)
THUMB, RISC_V = "Cortex-M0", "RISC-V"


class Rate(NamedTuple):
    """Cycles a second; docs/timing-model.md says where each comes from."""

    lit: int  # drawing the picture takes the rest
    dark: int  # after VIDEO 0


_LPC1114 = Rate(27_000_000, 48_000_000)


class Firmware(NamedTuple):
    name: str
    version: int  # VER()
    platform: int = 1  # VER(1)
    basic_rate: Rate = _LPC1114  # a slower interpreter is modelled as a slower chip
    chip_rate: Rate = _LPC1114  # for machine code
    processor: str = THUMB
    instruction_cycles: int = 2
    quotient_by_zero: int = 0  # from the divide routine
    has_routine_table: bool = True  # which machine code calls through
    usr_needs_argument: bool = False  # USR(a) runs all the same, and `ichigo check` reports it
    flash_slots: range = range(4)
    analogue_pins: tuple[int, ...] = (2, 5, 6, 7, 8, 9)
    pulsed_pins: range = range(2, 6)
    more_commands: str = ""
    more_functions: str = ""
    lacks: tuple[str, ...] = ()  # they run all the same, and `ichigo check` reports them
    right_alt_is_kana: bool = False

    @property
    def slots(self) -> tuple[int, ...]:
        return (*self.flash_slots, *EEPROM_SLOTS)


FIRMWARES = {
    firmware.name: firmware
    for firmware in (
        Firmware(
            "1.2.3",
            12348,
            basic_rate=Rate(16_800_000, 29_900_000),
            has_routine_table=False,
            usr_needs_argument=True,
            more_functions="LANG()",
            lacks=("DRAW", "POS", "POINT", "SIN", "COS", "WS.LED", "IOT.IN", "IOT.OUT"),
            right_alt_is_kana=True,
        ),
        Firmware("1.4.3", 14323),
        Firmware(
            "1.5",
            15011,
            platform=7,
            basic_rate=Rate(223_000_000, 259_000_000),
            chip_rate=Rate(83_000_000, 96_000_000),
            instruction_cycles=1,
            quotient_by_zero=-1,
            processor=RISC_V,
            flash_slots=range(15),
            analogue_pins=tuple(range(1, 12)),
            pulsed_pins=range(1, 7),
            more_commands="KBD DAC",
        ),
    )
}
DEFAULT_FIRMWARE = "1.4.3"
