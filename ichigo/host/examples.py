"""The programs that come with the package."""

from pathlib import Path

from ..files.reading import Source
from ..wording import option_advice, tr

# A wheel has them inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parents[1]
_FOLDERS = (_PACKAGE / "programs", _PACKAGE.parent / "programs")


def examples() -> dict[str, Path]:
    folder = next(filter(Path.is_dir, _FOLDERS))
    return dict(sorted((path.stem, path) for path in folder.glob("*.bas")))


def example_sources() -> dict[str, Source]:
    return {name: Source(name, path.read_bytes()) for name, path in examples().items()}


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
    }[example]
