"""Romaji to kana, a key at a time."""

import jaconv

from ..files.characters import to_codes

_VOWELS = "aiueo"
_PUNCTUATION = {"-": "ー", ",": "、", ".": "。", "[": "「", "]": "」", "/": "･"}
_LONGEST_SYLLABLE = 4


class Romaji:
    """jaconv reads a lone consonant as a small tsu, so it is handed only whole syllables."""

    def __init__(self) -> None:
        self.pending = ""

    def feed(self, character: str) -> bytes:
        letter = character.lower()
        if not "a" <= letter <= "z":
            closes_n = self.pending == "n" and character == "'"
            return self.flush() + to_codes(
                "" if closes_n else _PUNCTUATION.get(character, character)
            )
        syllable = self.pending + letter
        if letter in _VOWELS:
            self.pending = ""
            return to_codes(jaconv.alphabet2kana(syllable).upper())
        if syllable == "nn":
            return self.flush()
        done = b""
        if self.pending == letter or syllable == "tc":
            done, self.pending = to_codes("ッ"), ""
        elif (self.pending == "n" and letter != "y") or len(syllable) == _LONGEST_SYLLABLE:
            done = self.flush()
        self.pending += letter
        return done

    def flush(self) -> bytes:
        pending, self.pending = self.pending, ""
        return to_codes("ン" if pending == "n" else pending.upper())
