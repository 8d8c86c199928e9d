"""Makes the slips that a child might make in a line that is right. Each kind is as likely."""

import re

KEYS = ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
KEYWORD = (
    "PRINT|GOTO|GOSUB|RETURN|THEN|ELSE|FOR|NEXT|STEP|WAIT|LED|CLS|CLV|LOCATE|INPUT|END|BEEP|PLAY|RND"
    "|BTN|SCROLL|SCR|INKEY|CHR|POKE|PEEK|OUT|COPY|VIDEO|ABS|LET|TICK|IF|TO"
)


def _swapped(word, at, _):
    at = min(at, len(word) - 2)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _neighbour(word, at, rng):
    row = next(it for it in KEYS if word[at] in it)
    near = [it for it in row if abs(row.index(it) - row.index(word[at])) == 1]
    return word[:at] + rng.choice(near) + word[at + 1 :]


SLIPS = {
    "swapped": (KEYWORD, _swapped),
    "left out": (KEYWORD, lambda word, at, _: word[:at] + word[at + 1 :]),
    "doubled": (KEYWORD, lambda word, at, _: word[: at + 1] + word[at:]),
    "next key": (KEYWORD, _neighbour),
    "O for 0": (r"(?<=\d)0", lambda *_: "O"),
    "stop for comma": (",", lambda *_: "."),
    "semicolon for colon": (":", lambda *_: ";"),
    "space for colon": (":", lambda *_: " "),
    "no bracket": (r"\)", lambda *_: ""),
    "no first quote": (r'(?<=\?)"|(?<=PRINT)"|(?<=PRINT )"', lambda *_: ""),
}


def slipped(line, rng):
    """A kind and the line with that slip, or None if it has no place for one."""
    kind = rng.choice([*SLIPS])
    pattern, slip = SLIPS[kind]
    code = re.sub(r'(?<=")([^"]*)("|$)', lambda it: "_" * len(it[0]), line)
    code = re.split("'|REM|@", code)[0]
    if not (places := list(re.finditer(pattern, code))):
        return None
    place = rng.choice(places)
    wrong = slip(place[0], rng.randrange(len(place[0])), rng)
    return kind, line[: place.start()] + wrong + line[place.end() :]
