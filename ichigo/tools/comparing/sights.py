"""Records what a run has done between two moments, and finds how two such records differ."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ...wording import tr


class Effect(Enum):
    """Names a way in which two runs may differ."""

    SCREEN = auto()
    GLYPHS = auto()
    PRINT = auto()
    SOUND = auto()
    PINS = auto()
    VARIABLES = auto()
    PATH = auto()

    @property
    def words(self) -> str:
        """Return the phrase for this effect, in the user's language."""
        return {
            Effect.SCREEN: tr("what is on the screen"),
            Effect.GLYPHS: tr("the glyphs"),
            Effect.PRINT: tr("what is printed"),
            Effect.SOUND: tr("what is played"),
            Effect.PINS: tr("what is put on the pins"),
            Effect.VARIABLES: tr("the variables"),
            Effect.PATH: tr("where the run goes"),
        }[self]


class Picture(NamedTuple):
    """Holds what the screen shows at one moment."""

    cells: bytes
    glyphs: bytes
    mode: tuple[bool, bool]  # whether it is on, and whether it is inverted


class Sight(NamedTuple):
    """Records all that a run has put out since the previous sight, and where it has got to."""

    place: object  # a station's number, a keyword, or how the run ended
    pictures: tuple[Picture, ...]  # the last is the one that stands now
    printed: bytes
    sounds: tuple[object, ...]
    pins: tuple[object, ...]
    variables: bytes
    strings: range  # the addresses that a string may have, if the program takes any
    time: int
    address: int  # of the statement


def difference(one: Sight, other: Sight) -> Effect | None:
    """Name the first way in which two sights differ, with the variables last."""
    if effect := _difference_in_output(one, other):
        return effect
    if one.place != other.place:
        return Effect.PATH
    return None if _have_same_variables(one, other) else Effect.VARIABLES


def first_difference(ones: Sequence[Sight], others: Sequence[Sight]) -> tuple[int, Effect] | None:
    """Find the first sight whose output differs, as far as both runs go.

    The variables count only at the last one, and only if neither run has put anything out.
    """
    pairs = list(zip(ones, others, strict=False))
    for place, pair in enumerate(pairs):
        if effect := _difference_in_output(*pair):
            return place, effect
    seen = ones[: len(pairs)]
    has_output = any(it.printed or it.sounds or it.pins for it in seen)
    has_output |= len({picture for it in seen for picture in it.pictures}) > 1
    if pairs and not has_output and not _have_same_variables(*pairs[-1]):
        return len(pairs) - 1, Effect.VARIABLES
    return None


def unlike_pictures(one: Sight, other: Sight) -> tuple[Picture, Picture] | None:
    """Return the first two pictures that differ. A run that shows fewer keeps its last."""
    for place in range(max(len(one.pictures), len(other.pictures))):
        left, right = (it.pictures[min(place, len(it.pictures) - 1)] for it in (one, other))
        if left != right:
            return left, right
    return None


def _difference_in_output(one: Sight, other: Sight) -> Effect | None:
    if pictures := unlike_pictures(one, other):
        left, right = pictures
        return Effect.GLYPHS if left._replace(glyphs=right.glyphs) == right else Effect.SCREEN
    if one.printed != other.printed:
        return Effect.PRINT
    if one.sounds != other.sounds:
        return Effect.SOUND
    return Effect.PINS if one.pins != other.pins else None


def _have_same_variables(one: Sight, other: Sight) -> bool:
    """Say whether the variables match, counting any two addresses of strings as equal.

    A string's value is its address, which differs from one version to the next.
    """
    if one.variables == other.variables:
        return True
    cells = (memoryview(it.variables).cast("h") for it in (one, other))
    return all(
        left == right or (left in one.strings and right in other.strings)
        for left, right in zip(*cells, strict=True)
    )
