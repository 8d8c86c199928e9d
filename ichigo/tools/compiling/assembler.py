"""Encodes Cortex-M0 instructions, which are written as a disassembler would print them.

A row is an instruction, or a label with a colon. Only what the compiler uses is here.
"""

import re
import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Field(NamedTuple):
    """Says where an operand goes in an instruction."""

    shift: int
    width: int = 3
    unit: int = 1


class Code(NamedTuple):
    """Holds assembled bytes, and the offset of each label in them."""

    content: bytes
    labels: dict[str, int]  # each one's offset


_FIRST, _SECOND, _THIRD, _HIGH = Field(0), Field(3), Field(6), Field(8)
_TWO, _THREE, _WITH_BYTE = (_FIRST, _SECOND), (_FIRST, _SECOND, _THIRD), (_HIGH, Field(0, 8))

# In a form, r stands for one of r0 to r7, and # for a number.
FORMS: dict[str, tuple[int, tuple[Field, ...]]] = {
    "movs r, r": (0x0000, _TWO),
    "lsls r, r, #": (0x0000, (*_TWO, Field(6, 5))),
    "lsrs r, r, #": (0x0800, (*_TWO, Field(6, 5))),
    "asrs r, r, #": (0x1000, (*_TWO, Field(6, 5))),
    "adds r, r, r": (0x1800, _THREE),
    "subs r, r, r": (0x1A00, _THREE),
    "subs r, r, #": (0x1E00, _THREE),
    "movs r, #": (0x2000, _WITH_BYTE),
    "cmp r, #": (0x2800, _WITH_BYTE),
    "adds r, #": (0x3000, _WITH_BYTE),
    "subs r, #": (0x3800, _WITH_BYTE),
    "ands r, r": (0x4000, _TWO),
    "eors r, r": (0x4040, _TWO),
    "lsls r, r": (0x4080, _TWO),
    "lsrs r, r": (0x40C0, _TWO),
    "adcs r, r": (0x4140, _TWO),
    "sbcs r, r": (0x4180, _TWO),
    "negs r, r": (0x4240, _TWO),
    "cmp r, r": (0x4280, _TWO),
    "orrs r, r": (0x4300, _TWO),
    "muls r, r": (0x4340, _TWO),
    "mvns r, r": (0x43C0, _TWO),
    "add pc, r": (0x4487, (_SECOND,)),
    "mov r, ip": (0x4660, (_FIRST,)),
    "mov r, lr": (0x4670, (_FIRST,)),
    "mov r, pc": (0x4678, (_FIRST,)),
    "mov sp, ip": (0x46E5, ()),
    "mov ip, sp": (0x46EC, ()),
    "bx r": (0x4700, (_SECOND,)),
    "bx lr": (0x4770, ()),
    "strh r, [r, r]": (0x5200, _THREE),
    "strb r, [r, r]": (0x5400, _THREE),
    "ldrb r, [r, r]": (0x5C00, _THREE),
    "ldrsh r, [r, r]": (0x5E00, _THREE),
    "ldr r, [r]": (0x6800, _TWO),
    "strh r, [r, #]": (0x8000, (*_TWO, Field(6, 5, 2))),
    "ldrh r, [r, #]": (0x8800, (*_TWO, Field(6, 5, 2))),
    "sxth r, r": (0xB200, _TWO),
    "uxth r, r": (0xB280, _TWO),
}
_LISTS = {"push": 0xB400, "pop": 0xBC00}
# In the chip's order, where each stands beside its opposite.
CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
_CONDITIONAL = {f"b{name}": number for number, name in enumerate(CONDITIONS)}
_OPERAND = re.compile(r"(\br|#)(\d+)")
_AHEAD = 4  # a branch counts from this far past its own start


class TooFar(ValueError):
    """Says that the code is too long for one of its branches."""


def opposite_of(condition: str) -> str:
    """Return the condition that holds whenever that one does not."""
    return CONDITIONS[CONDITIONS.index(condition) ^ 1]


def rows_of(text: str) -> list[str]:
    """Split assembly text into rows. A semicolon parts them too, and @ starts a comment."""
    rows = re.split("[;\n]", re.sub("@.*", "", text).replace(":", ":;"))
    return [row.strip() for row in rows if row.strip()]


def assemble(rows: Sequence[str]) -> Code:
    """Encode the rows. A conditional branch that cannot reach becomes two branches."""
    far: set[int] = set()
    while True:
        offsets, labels = _laid_out(rows, far)
        too_short = {
            place
            for place, (name, _, label) in enumerate(row.partition(" ") for row in rows)
            if name in _CONDITIONAL and not -256 <= labels[label] - offsets[place] - _AHEAD < 256
        }
        if too_short <= far:
            break
        far |= too_short
    words: list[int] = []
    for place, row in enumerate(rows):
        name, _, label = row.partition(" ")
        if name in ("b", "bl", *_CONDITIONAL):
            words += _branch(name, labels[label] - offsets[place] - _AHEAD, place in far)
        elif not row.endswith(":"):
            words.append(_encoded(row))
    return Code(struct.pack(f"<{len(words)}H", *words), labels)


def _laid_out(rows: Iterable[str], far: set[int]) -> tuple[list[int], dict[str, int]]:
    """Return the offset of each row, and of each label."""
    offsets, labels, offset = [], {}, 0
    for place, row in enumerate(rows):
        offsets.append(offset)
        if row.endswith(":"):
            labels[row[:-1]] = offset
        else:
            offset += 4 if place in far or row.startswith("bl ") else 2
    return offsets, labels


def _branch(name: str, distance: int, is_far: bool = False) -> list[int]:
    if name == "bl":
        return [0xF000 | distance >> 12 & 0x7FF, 0xF800 | distance >> 1 & 0x7FF]
    if is_far:
        return [0xD000 | (_CONDITIONAL[name] ^ 1) << 8, *_branch("b", distance - 2)]
    if name != "b":
        return [0xD000 | _CONDITIONAL[name] << 8 | distance >> 1 & 0xFF]
    if not -2048 <= distance < 2048:
        raise TooFar
    return [0xE000 | distance >> 1 & 0x7FF]


def _encoded(row: str) -> int:
    name, operands = row.split()[0], [int(number) for _, number in _OPERAND.findall(row)]
    if name == ".short":
        return operands[0]
    if name in _LISTS:
        return _LISTS[name] | row.endswith(("lr}", "pc}")) << 8 | sum(1 << it for it in operands)
    word, fields = FORMS[_OPERAND.sub(r"\1", row)]
    for operand, (shift, width, unit) in zip(operands, fields, strict=True):
        if operand % unit or operand // unit >> width:
            raise ValueError(f"an operand does not fit: {row}")
        word |= operand // unit << shift
    return word
