"""All that differs between the firmware versions. The language is always that of 1.4.3."""

from typing import NamedTuple

EEPROM_SLOTS = range(100, 228)
THUMB, RISC_V = "Cortex-M0", "RISC-V"


class Rate(NamedTuple):
    """Holds cycles or instructions a second. docs/timing-model.md says where each comes from."""

    lit: int  # drawing the picture takes the rest
    dark: int  # after VIDEO 0


class Firmware(NamedTuple):
    name: str
    version: int  # VER()
    platform: int = 1  # VER(1)
    basic_rate: Rate = Rate(27_000_000, 38_000_000)  # a slower BASIC is modelled as a slower chip
    code_rate: Rate = Rate(13_500_000, 19_000_000)  # in instructions of machine code
    enlarged_percent: tuple[int, ...] = (100, 131, 147, 155)  # of `lit`, at VIDEO 1, 3, 5 and 7
    follows_frames: bool = True  # or else WAIT counts from its call, and VIDEO leaves TICK alone
    processor: str = THUMB
    quotient_by_zero: int = 0  # from the divide routine
    has_routine_table: bool = True  # which machine code calls through
    has_ports: bool = True  # at which machine code drives the pins
    usr_needs_argument: bool = False  # USR(a) runs all the same, and `ichigo check` reports it
    flash_slots: range = range(4)
    analogue_pins: tuple[int, ...] = (2, 5, 6, 7, 8, 9)
    pulsed_pins: range = range(2, 6)
    pulse_period: int = 0  # in 0.01 ms, if PWM cannot set it
    has_dac: bool = False
    pulled_up: tuple[str, ...] = ("IN1", "IN2", "IN4", "BTN")
    blind_outputs: range = range(5, 9)  # IN and ANA give 0 for these while they are outputs
    flipped_keys: range = range(28, 33)  # receiving an arrow or a space flips its bit for BTN
    more_commands: str = ""
    more_functions: str = ""
    lacks: tuple[str, ...] = ()  # they run all the same, and `ichigo check` reports them
    right_alt_is_kana: bool = False

    @property
    def thumb_cycles(self) -> float:
        """How many of BASIC's cycles a Cortex-M0 instruction takes; 0 on another processor."""
        return self.basic_rate.lit / self.code_rate.lit if self.processor == THUMB else 0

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
            code_rate=Rate(13_500_000, 24_000_000),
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
            code_rate=Rate(83_000_000, 96_000_000),
            enlarged_percent=(100,) * 4,
            quotient_by_zero=-1,
            processor=RISC_V,
            flash_slots=range(15),
            analogue_pins=tuple(range(1, 12)),
            pulsed_pins=range(1, 7),
            has_dac=True,
            more_commands="KBD DAC",
        ),
        Firmware(
            "1.6",
            16100,
            platform=8,
            basic_rate=Rate(480_000_000, 530_000_000),
            code_rate=Rate(150_000_000, 150_000_000),
            enlarged_percent=(100,) * 4,
            follows_frames=False,
            has_routine_table=False,
            has_ports=False,
            flash_slots=range(100),
            analogue_pins=(1, 2, 9),
            pulsed_pins=range(1, 6),
            pulse_period=2000,
            pulled_up=("IN1", "IN2", "IN3", "IN4", "BTN"),
            blind_outputs=range(0),
            flipped_keys=range(0),
            more_commands="KBD DAC",
        ),
    )
}
DEFAULT_FIRMWARE = "1.4.3"
