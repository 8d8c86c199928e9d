"""The control codes that keys send and the screen obeys."""

BACKSPACE = 0x08
TAB = 0x09
ENTER = 0x0A
CLEAR_BELOW = 0x0C
CARRIAGE_RETURN = 0x0D
INSERT_SPACE = 0x0E
KANA = 0x0F
SPLIT = 0x10
INSERT = 0x11
HOME = 0x12
PAGE_UP = 0x13
PAGE_DOWN = 0x14
LOCATE = 0x15
END = 0x17
CLEAR_TEXT = 0x18
ESCAPE = 0x1B
LEFT = 0x1C
RIGHT = 0x1D
UP = 0x1E
DOWN = 0x1F
SPACE = 0x20
DELETE = 0x7F

# What each key with a name sends.
NAMED_KEYS = {
    "BACKSPACE": bytes([BACKSPACE]),
    "TAB": bytes([TAB]),
    "ENTER": bytes([ENTER]),
    "INSERT": bytes([INSERT]),
    "HOME": bytes([HOME]),
    "PAGEUP": bytes([PAGE_UP]),
    "PAGEDOWN": bytes([PAGE_DOWN]),
    "END": bytes([END]),
    "ESC": bytes([ESCAPE]),
    "LEFT": bytes([LEFT]),
    "RIGHT": bytes([RIGHT]),
    "UP": bytes([UP]),
    "DOWN": bytes([DOWN]),
    "SPACE": bytes([SPACE]),
    "DELETE": bytes([DELETE]),
    "F1": b"\x13\x0c",
    "F2": b"\x18LOAD",
    "F3": b"\x18SAVE",
    "F4": b"\x18\x0cLIST\n",
    "F5": b"\x18RUN\n",
    "F6": b"\x18?FREE()\n",
    "F7": b"\x18OUT0\n",
    "F8": b"\x18VIDEO1\n",
    "F9": b"\x18\x0cFILES",
    "F11": b"\x0c",
    "F12": b"\x18",
}
