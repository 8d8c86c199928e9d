"""Romaji to kana, a key at a time, as the board does it."""

from functools import cache

from ...basic.reader import Table
from ...files.characters import to_codes

_VOWELS = "aiueo"
_SMALL, _GLIDES = "ァィゥェォ", "ャィュェョ"
_PUNCTUATION = {"-": "ー", ",": "、", ".": "。", "[": "「", "]": "」", "/": "･", "\\": "¥"}

# By their consonants, the syllables that end in a, i, u, e and o.
_PLAIN = {"": "アイウエオ", "l": _SMALL, "x": _SMALL, "ly": _GLIDES, "xy": _GLIDES}
_PLAIN |= {"k": "カキクケコ", "c": "カキクケコ", "s": "サシスセソ", "t": "タチツテト"}
_PLAIN |= {"n": "ナニヌネノ", "h": "ハヒフヘホ", "m": "マミムメモ", "y": "ヤイユエヨ"}
_PLAIN |= {"r": "ラリルレロ", "g": "ガギグゲゴ", "z": "ザジズゼゾ", "d": "ダヂヅデド"}
_PLAIN |= {"b": "バビブベボ", "p": "パピプペポ"}
_WITH_GLIDE = {it + "y": _PLAIN[it][1] for it in "kcstnhmrgzdbp"}
_WITH_GLIDE |= {"jy": "ジ", "fy": "フ", "vy": "ヴ", "th": "テ", "dh": "デ"}
_WITH_GLIDE |= {"sh": "シ", "ch": "チ", "j": "ジ"}
_WITH_SMALL = {"f": "フ", "v": "ヴ", "ts": "ツ", "wh": "ウ", "w": "ウ"}
_WITH_SMALL |= {"q": "ク", "kw": "ク", "gw": "グ", "tw": "ト", "dw": "ド"}
_SYLLABLES = {
    consonants + vowel: kana
    for consonants, row in {
        **_PLAIN,
        **{key: [kana + it for it in _GLIDES] for key, kana in _WITH_GLIDE.items()},
        **{key: [kana + it for it in _SMALL] for key, kana in _WITH_SMALL.items()},
    }.items()
    for vowel, kana in zip(_VOWELS, row, strict=True)
}
_SYLLABLES |= {"shi": "シ", "chi": "チ", "ji": "ジ", "fu": "フ", "vu": "ヴ", "tsu": "ツ"}
_SYLLABLES |= {"wa": "ワ", "wu": "ウ", "whu": "ウ", "wo": "ヲ", "nn": "ン", "n'": "ン"}
_SYLLABLES |= dict.fromkeys(("xtu", "ltu", "xtsu", "ltsu"), "ッ")
_BEGINNINGS = {syllable[:end] for syllable in _SYLLABLES for end in range(len(syllable))}


class Romaji:
    """Turns letters into kana. `pending` holds those that do not yet make a syllable."""

    def __init__(self) -> None:
        self.pending = ""

    def feed(self, character: str) -> bytes:
        """Take one character, and return the codes that it completes."""
        letter = character.lower()
        if not "a" <= letter <= "z" and self.pending + letter not in _SYLLABLES:
            return self.flush() + to_codes(_PUNCTUATION.get(character, character))
        done, rest = "", self.pending + letter
        while rest not in _SYLLABLES and rest not in _BEGINNINGS:
            is_doubled = rest[0] == rest[1] or rest.startswith("tc")
            done += "ッ" if is_doubled else "ン" if rest[0] == "n" else rest[0].upper()
            rest = rest[1:]
        self.pending = "" if rest in _SYLLABLES else rest
        return to_codes(done + _SYLLABLES.get(rest, ""))

    def flush(self) -> bytes:
        """Return the codes of the pending letters, and forget them. A lone n becomes ン."""
        pending, self.pending = self.pending, ""
        return to_codes("ン" if pending == "n" else pending.upper())


def has_kana(text: bytes) -> bool:
    return any(0xA1 <= code < 0xE0 for code in text)


def without_kana(text: bytes, table: Table) -> bytes:
    """Put back the keywords, outside strings, that romaji has turned into kana."""
    pieces = text.split(b'"')
    for kana, keyword in _keywords_in_kana(table):
        pieces[::2] = [piece.replace(kana, keyword) for piece in pieces[::2]]
    return b'"'.join(pieces)


@cache
def _keywords_in_kana(table: Table) -> list[tuple[bytes, bytes]]:
    """Return what romaji makes of each keyword, paired with the keyword, the longest first."""
    pairs = []
    for keyword in sorted((it.rstrip("()") for it in table.spellings), key=len, reverse=True):
        romaji = Romaji()
        kana = b"".join(map(romaji.feed, keyword)) + romaji.flush()
        if keyword[1:].isalpha() and has_kana(kana):
            pairs.append((kana, keyword.encode()))
    return pairs
