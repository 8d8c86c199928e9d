"""Between Unicode characters and the machine's 256 codes."""

import re
import unicodedata
from functools import lru_cache

_PICTURES = {
    **dict(enumerate("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█・━┃╋┫┣┻┳┏┓┗┛◤◥◣◢", 0x81)),
    0xA0: "¥",
    **{code: chr(0xFF61 + code - 0xA1) for code in range(0xA1, 0xE0)},
    **dict(enumerate("←→↑↓♠♥♣♦⚫⚪🔟🍙🐱👾♪🌀🚀🛸⌇🚁💥💰🧰📶🚪🕴🕺💃🏌🏃🚶🍓", 0xE0)),
}
_CODES = {picture: code for code, picture in _PICTURES.items()}
_CODES |= {"￥": 0xA0, "゛": 0xDE, "゜": 0xDF, "\u3099": 0xDE, "\u309a": 0xDF}
_CODES |= dict(zip("⬅➡⬆⬇○●", b"\xe0\xe1\xe2\xe3\xe8\xe9", strict=True))  # an older converter's

_QUOTES = str.maketrans("“”„‟〝〞〟‘’‚‛−〜", '"""""""\'\'\'\'-~', "\ufe0e\ufe0f")
_BY_CATEGORY = {"Zs": " ", "Pd": "-", "Cf": None}
# NFC sorts a run of combining marks in quadratic time, so it gets the text in short pieces.
_PIECE = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]{1,32}")


class _AsciiForms(dict[int, str | int | None]):
    def __missing__(self, point: int) -> str | int | None:
        form = self[point] = _BY_CATEGORY.get(unicodedata.category(chr(point)), point)
        return form


_FULL_WIDTH = {0xFF01 + offset: 0x21 + offset for offset in range(94)}

# Every code has a character at U+0100 and up that loads as itself and nothing else.
_EXACT = 0x100
_WRITTEN = [
    _PICTURES.get(code, chr(code if 0x20 <= code < 0x7F else _EXACT + code)) for code in range(256)
]
_SHOWN = [*" █▓▒░☻▦☺⌫⇥↵╫◌∙▪■▫□▏▔▁○◉▕═╱╲λ←→↑↓", *_WRITTEN[0x20:0x7F], "⌧", " ", *_WRITTEN[0x81:]]


def plain_forms(text: str) -> str:
    """Undo what editors and web pages do to ASCII, and join kana to their voicing marks."""
    if text.isascii():
        return text
    composed = _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)
    return composed.translate(_AsciiForms({**_FULL_WIDTH, **_QUOTES}))


@lru_cache(maxsize=4096)
def codes_of(character: str) -> bytes:
    """One code; two for a voiced kana; none for a character that the machine lacks."""
    if character in _CODES:
        return bytes([_CODES[character]])
    if ord(character) < 2 * _EXACT:
        return bytes([ord(character) & 0xFF])
    if not "\u3000" <= character <= "\u30ff":
        return b""
    import jaconv  # slow to import, and most listings have no kana

    narrow = jaconv.z2h(jaconv.hira2kata(character))
    return bytes(_CODES[it] for it in narrow if it in _CODES)


def to_codes(text: str) -> bytes:
    return b"".join(map(codes_of, plain_forms(text)))


def exact(code: int) -> str:
    """The character that loads as that code wherever it stands."""
    return chr(_EXACT + code)


def written(codes: bytes) -> str:
    """Text that loads back to the same codes."""
    return "".join(_WRITTEN[code] for code in codes)


def shown(codes: bytes) -> str:
    """Text that looks like the screen, with no control character in it."""
    return "".join(_SHOWN[code] for code in codes)


def printable(text: str) -> str:
    """Host text, such as a file's name, made safe for a terminal."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(it) in unsafe else it for it in text)
