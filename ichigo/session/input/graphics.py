"""The keys that type graphics characters, with Alt held."""

GRAPHICS = {key: offset for offset, key in enumerate("0123456789abcdefghijklmnopqrstuv")}


def how_to_type(code: int) -> str:
    """Return the ways to write a character: its CHR$, its hex code and any key with Alt."""
    ways = {0xE0: "Alt+", 0x80: "Alt+Shift+"}
    keys = ways[code & 0xE0] + [*GRAPHICS][code & 31].upper() if code & 0xE0 in ways else ""
    return f"CHR$({code})    #{code:02X}    {keys}"
