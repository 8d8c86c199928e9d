"""What stands in for text that a board cannot be typed, until a POKE puts the real text there."""

_OBEYED = bytes((*range(0x08, 0x20), 0x7F))  # by a board's editor, which would not store them
_DOTTED = bytes.maketrans(_OBEYED, b"." * len(_OBEYED))


def with_dots(text: bytes) -> bytes:
    """Put dots for what a board would obey, and for a last space, which a loader would drop."""
    text = text.translate(_DOTTED)
    return text[:-1] + b"." if text.endswith(b" ") and text.count(b'"') % 2 == 0 else text


def as_remark(text: bytes, size: int) -> bytes:
    """Return a comment of that size, to hold the place of a line that would not load."""
    return (b"'" + text).replace(b" ", b"_").ljust(size, b"_")[:size]


def stands_for(typed: bytes, patched: bytes) -> bool:
    """Say whether a line's body is one that we write before POKEing it into the other."""
    text, typed = patched.partition(b"\0")[0], typed.rstrip(b"\0")
    remark = as_remark(text, len(typed))
    ours = (with_dots(text), text.rstrip(b" "), remark, with_dots(remark))
    return typed in ours and patched.endswith(b"\0")
