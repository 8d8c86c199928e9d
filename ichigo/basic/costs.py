"""What the firmware's work costs, in processor cycles.

Nearly all of it is reading the text, because the board searches its keyword table for every
token, each time it runs. Printing and scrolling are paid for in board/console.py and
board/screen.py. docs/timing-model.md says how these were set and checked.
"""

from .reader import Token

STATEMENT = 50  # finding the command, and looking for Esc after it
TOKEN = 400  # each read, whatever it finds
TABLE_ENTRY = 76  # each keyword tried
JUMP = 350
LINE_PASSED = 22  # a jump searches from the first line
COPIED_BYTE = 83
DRAWN_DOT = 170
CLEAR_VARIABLES = 3500
RESTORE_PCG = 4200


def reading(token: Token) -> int:
    return TOKEN + TABLE_ENTRY * token.entries_tried
