"""What each of the example programs does, and its own words in Japanese."""

from . import language, option_advice, tr
from .keywords import table_in


def title_of(example: str) -> str:
    """Return what the example of that name does, in the reader's language."""

    def needing(options: str) -> str:
        return option_advice(tr(": use {options}", options=options))

    return {
        "blink": tr("Blink the LED; the button makes it fast"),
        "dodge": tr("Dodge the UFOs with the left and right keys"),
        "draw": tr("Draw the sun over the sea"),
        "life": tr("Life on a 32x24 torus"),
        "life-fast": tr("The same Life, 16 cells at a time"),
        "pancake": tr("Colour and sound") + needing("--device pancake"),
        "pcg": tr("Animate the whole screen by changing one glyph"),
        "thermometer": tr("A thermometer") + needing("--device lcd --device thermometer"),
        "tune": tr("Play a tune while a note dances"),
        "usr": tr("Fill the screen in BASIC, then in machine code"),
    }.get(example, "")


def translated(example: bytes) -> bytes:
    """Return an example with its comments and texts in the reader's language."""
    for english, kana in table_in("examples.toml").items() if language() == "ja" else ():
        example = example.replace(english.encode(), kana.encode())
    return example
