"""Share links, of IchigoJam web and of OneFiveCrowd. The program is in the link itself."""

import base64
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote_to_bytes

from ..board.firmware import EEPROM_SLOTS
from ..board.memory import PROGRAM_SIZE
from ..wording import option_advice, tr
from .characters import exact
from .reading import ListingError, decode

SITE = "https://fukuno.jig.jp/app/IchigoJam/"

_LINK = re.compile(r"https?://[^\s#]+(#.*)?", re.IGNORECASE | re.DOTALL)
_LINK_IN_TEXT = re.compile(r"https?://[!#-;=?-~]+", re.IGNORECASE)
_FORM = re.compile(
    "(prg|text|e[0-9]{1,3}|en|machineLanguage|memoryMode|font|MMLmode|drawAlgorithm"
    "|virtualPanCake|virtualFullColorLED)="
)
_NUMBERED_LINE = re.compile(
    r"(^|%0[AD])([0-9]+(%20| |%3F|%27|%40|[?'@A-Z])|POKE%20)", re.IGNORECASE
)
_WORD = re.compile("[!-~]*")
_ON_A_SERVER = re.compile(r"[?&]dc=")

_BLANK_DOTS = {0x3000: exact(0x80)}
_CONTROL_PICTURES = "\u2000⬛▓▒░🏋🧱🧬⌫⸏⏎🪜◌■□␏␐▯▏▔▁💍↪▕🟰╱╲⛹⭠⭢⭡⭣"
_FORM_CODES = {
    **{ord(picture): exact(code) for code, picture in enumerate(_CONTROL_PICTURES)},
    **{ord("⏎"): "\n", ord("␡"): exact(0x7F), **_BLANK_DOTS},
}


@dataclass
class Link:
    text: str = ""  # typed, after the image is in place
    image: bytes = b""
    slots: dict[int, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text))


def links_in(line: str) -> list[str]:
    """Those that hold a program. One alone on its line may have bare spaces and quotes."""
    alone = is_link(line) and not _is_in_a_sentence(line)
    links = [line] if alone else map(_without_punctuation, _LINK_IN_TEXT.findall(line))
    return [link for link in links if _holds_a_program(link.partition("#")[2])]


def refuse_link_to_server(line: str) -> None:
    if is_link(line) and _ON_A_SERVER.search(line.partition("#")[0]):
        raise ListingError(
            tr("it names a program on a server, and nothing is fetched: open it and copy the LIST")
        )


def read_link(link: str) -> Link:
    fragment = link.partition("#")[2]
    if _FORM.match(fragment):
        return _read_form(dict(parse_qsl(fragment)))
    text = decode(unquote_to_bytes(fragment.encode("utf-8", "replace")))
    return Link(text.translate(_BLANK_DOTS))


def _is_in_a_sentence(line: str) -> bool:
    """Say whether a line that starts with a link goes on with words, punctuation or another."""
    has_words = not _WORD.fullmatch(line.partition("%20")[2])
    rest = _WORD.sub("", line, count=1)
    bare = line.rstrip(".,)")
    is_punctuated = bare != line and bare.endswith("%0A")
    return has_words or is_punctuated or bool(_LINK_IN_TEXT.search(rest))


def _holds_a_program(fragment: str) -> bool:
    return bool(_FORM.match(fragment) or _NUMBERED_LINE.search(fragment))


def _without_punctuation(link: str) -> str:
    """Less the bracket or the full stop of the sentence round it. Old links have bare brackets."""
    link = link.partition("](http")[0]
    head, line_end, tail = link.rpartition("%0A")
    if line_end and not tail[:1].isalnum() and not tail.startswith("%"):
        return head + line_end
    link = link.rstrip(".,")
    closers = len(link) - len(link.rstrip(")"))
    return link[: len(link) - max(min(closers, link.count(")") - link.count("(")), 0)]


def _read_form(values: dict[str, str]) -> Link:
    program = _from_base64(values, "prg")
    if values.get("memoryMode") == "cake" and any(program[PROGRAM_SIZE:]):
        raise ListingError(tr("it is for IchigoCake, and its program is over 1024 bytes"))
    slots = {
        slot: _from_base64(values, name)[:PROGRAM_SIZE].ljust(PROGRAM_SIZE, b"\0")
        for index, slot in enumerate(EEPROM_SLOTS)
        if (name := f"e{index}") in values
    }
    for_the_r = tr("it is for IchigoJam R, whose firmware is 1.5")
    needs = {
        ("machineLanguage", "rv32c"): for_the_r + option_advice(tr(": use --firmware 1.5")),
        ("memoryMode", "cake"): tr("it is for IchigoCake, whose addresses differ from ours"),
        ("MMLmode", "old"): tr("its tunes are for firmware 1.1, and may sound different"),
        ("virtualPanCake", "1"): tr("it draws on a PanCake board"),
    }
    warnings = [warning for (name, value), warning in needs.items() if values.get(name) == value]
    text = values.get("text", "").translate(_FORM_CODES)
    return Link(text, program[:PROGRAM_SIZE], slots, warnings)


def _from_base64(values: dict[str, str], name: str) -> bytes:
    digits = values.get(name, "").rstrip("=")
    try:
        return base64.b64decode(digits + "=" * (-len(digits) % 4), b"-_", validate=True)
    except ValueError as error:
        raise ListingError(tr("its {name}= is damaged or cut short", name=name)) from error
