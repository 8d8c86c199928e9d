"""Between Unicode characters and the machine's 256 codes."""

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

_ASCII_FORMS = {
    **{0xFF01 + offset: 0x21 + offset for offset in range(94)},
    **str.maketrans("“”‘’−\u3000\u00a0\u202f", "\"\"''-   ", "\ufe0f\ufeff\u200b"),
}

# Every code has a character at U+0100 and up that loads as itself and nothing else.
_EXACT = 0x100
_WRITTEN = [
    _PICTURES.get(code, chr(code if 0x20 <= code < 0x7F else _EXACT + code)) for code in range(256)
]
_SHOWN = [*" █▓▒░☻▦☺⌫⇥↵╫◌∙▪■▫□▏▔▁○◉▕═╱╲λ←→↑↓", *_WRITTEN[0x20:0x7F], "⌧", " ", *_WRITTEN[0x81:]]


def plain_forms(text: str) -> str:
    """Undo what editors and web pages do to ASCII, and join kana to their voicing marks."""
    return unicodedata.normalize("NFC", text).translate(_ASCII_FORMS)


@lru_cache(maxsize=4096)
def codes_of(character: str) -> bytes:
    """One code; two for a voiced kana; none for a character that the machine lacks."""
    if character in _CODES:
        return bytes([_CODES[character]])
    if ord(character) < 2 * _EXACT:
        return bytes([ord(character) & 0xFF])
    import jaconv  # slow to import, and most listings have no kana

    narrow = jaconv.z2h(jaconv.hira2kata(character))
    return bytes(_CODES[it] for it in narrow if it in _CODES)


def to_codes(text: str) -> bytes:
    return b"".join(map(codes_of, plain_forms(text)))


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
