"""Holds the machine code that compiled loops share. Only the routines they use are linked in.

BASIC calls `GOTO USR(start, offset)`. The code runs from that offset and returns a line's number.

    r0-r3  working values; a routine takes its arguments there, and may change all four.
           `peek`, `cell` and the shifts leave r2 and r3 alone
    r4     the address of BASIC's address 0
    r5     the address of the array
    r6     the laps left before BASIC is given a turn, in which it looks for Esc
    r7     the address of the variables
    ip     the stack pointer as it is between statements; the font's address is the word there

Nothing is called in the firmware, and nothing needs the code to lie at a multiple of 4.
"""

from collections.abc import Iterable

from ...basic.outline import closure
from .assembler import CONDITIONS, rows_of

STACK_LIMIT = 128
STACK_TAKEN = 24 + 16  # by START, and by the hungriest routine, which is `copy`

# An offset counts from `origin`, which is where the processor's pc points during the jump.
START = rows_of("""
    push {r2, r4, r5, r6, r7, lr}; mov ip, sp
    movs r4, r1
    movs r6, #1; lsls r6, r6, #11; adds r5, r4, r6      @ the array is at #800
    movs r7, r5; adds r7, #204
    lsls r6, r6, #1                                     @ 4096 laps take under half a second
    add pc, r0
leave:
    mov sp, ip
origin:
    pop {r2, r4, r5, r6, r7, pc}
""")

_ROUTINES = {
    # It counts a lap. After the last it notes its caller, for `resume`, and gives BASIC a turn.
    "lap": """
        subs r6, #1; ble pause; bx lr
    pause:
        mov r0, lr; subs r0, r0, r4
        mov r1, pc; strh r0, [r1, #6]                   @ in `paused_at`
        b paused
    resume:
        mov r1, pc; b resume_there
    paused_at:
        .short #0
    resume_there:
        ldrh r0, [r1, #0]; movs r2, #0; strh r2, [r1, #0]   @ so the program is as it was saved
        cmp r0, #0; beq leave                           @ CONT without a pause is a Line error
        adds r0, r0, r4; bx r0
    """,
    # r0 = PEEK(r0). Memory is in blocks of 128 bytes: 14 of font, and 21 more.
    "peek": """
        uxth r0, r0; lsrs r1, r0, #7
        cmp r1, #35; bhs zero
        cmp r1, #14; blo peek_font
        ldrb r0, [r4, r0]; bx lr
    peek_font:
        mov r1, ip; ldr r1, [r1]; ldrb r0, [r1, r0]; bx lr
    """,
    # r0 = SCR(r0, r1). The screen starts 72 rows' worth into memory.
    "cell": """
        cmp r0, #32; bhs zero; cmp r1, #24; bhs zero
        adds r1, #72; lsls r1, r1, #5; adds r0, r0, r1
        ldrb r0, [r4, r0]; bx lr
    """,
    "zero": "movs r0, #0; bx lr",
    # POKE r0,r1, from #700 to #1081, where a 1.2.3 board's memory ends. It keeps r0.
    "poke": """
        uxth r2, r0; lsrs r3, r2, #8; cmp r3, #7; blo poke_done
        subs r3, r2, #2; lsrs r3, r3, #7; cmp r3, #33; bhs poke_done
        strb r1, [r4, r2]
    poke_done:
        bx lr
    """,
    # COPY r0,r1,r2. Each byte counts as a lap.
    "copy": """
        push {lr}; b copy_test
    copy_byte:
        push {r0, r1, r2}
        movs r3, r0; movs r0, r1; bl peek
        movs r1, r0; movs r0, r3; bl poke
        pop {r0, r1, r2}
        asrs r3, r2, #31; lsls r3, r3, #1; adds r3, #1  @ 1, or -1 for a negative count
        adds r0, r0, r3; adds r1, r1, r3; subs r2, r2, r3; subs r6, #1
    copy_test:
        cmp r2, #0; bne copy_byte
        pop {pc}
    """,
    # r0 = r0 >> r1, and r0 = r0 << r1. The chip too reads only the low 8 bits of a count.
    "shift_right": """
        negs r1, r1
    shift_left:
        uxth r0, r0; cmp r1, #0; blt shift_down
        lsls r0, r1; bx lr
    shift_down:
        negs r1, r1; lsrs r0, r1; bx lr
    """,
    # r0 = r0 / r1, and r1 = the remainder. It counts as a lap.
    "divide": """
        cmp r1, #0; beq DIVIDE_BY_ZERO
        push {r0, r1}; subs r6, #1
        asrs r2, r0, #31; eors r0, r2; subs r0, r0, r2
        asrs r2, r1, #31; eors r1, r2; subs r1, r1, r2
        lsls r1, r1, #15; movs r2, #16
    divide_bit:                                         @ each carry is a bit of the quotient
        cmp r0, r1; blo divide_shift; subs r0, r0, r1
    divide_shift:
        adcs r0, r0; subs r2, #1; bne divide_bit
        lsrs r1, r0, #16
        pop {r2, r3}; eors r3, r2
        asrs r3, r3, #31; eors r0, r3; subs r0, r0, r3  @ negative if the signs differed
        asrs r2, r2, #31; eors r1, r2; subs r1, r1, r2  @ with the left side's sign
        bx lr
    """,
    # The test of FOR v=r1 TO r2 STEP r3: the step must not lead away from the limit.
    "check_step": """
        subs r2, r2, r1; muls r2, r3; bmi ILLEGAL_ARGUMENT
        bx lr
    """,
    # NEXT, for the same, with v's address in r0. The flags say "eq" if the loop is over.
    "next": """
        push {r0}; ldrh r0, [r0, #0]; sxth r0, r0
        adds r3, r3, r0; sxth r3, r3
        cmp r0, r2; pop {r0}; beq next_done
        subs r1, r2, r1; asrs r1, r1, #31               @ -1 if the loop counts down
        subs r2, r2, r3; eors r2, r1; subs r2, r2, r1   @ how far the limit still is
        bmi next_over
        strh r3, [r0, #0]; movs r0, #1; bx lr
    next_over:
        movs r0, #0
    next_done:
        bx lr
    """,
}
# The instructions that a call usually runs. Those for each byte of `copy` are left out.
USUAL_INSTRUCTIONS = {
    "lap": 3,
    "peek": 8,
    "cell": 9,
    "poke": 10,
    "copy": 5,
    "shift_right": 7,
    "shift_left": 5,
    "divide": 106,
    "check_step": 4,
    "next": 17,
}
_ROWS = {name: rows_of(f"{name}: {text}") for name, text in _ROUTINES.items()}
_BY_LABEL = {row[:-1]: name for name, rows in _ROWS.items() for row in rows if row.endswith(":")}


def routines_for(rows: Iterable[str]) -> list[str]:
    """Return the rows of each routine that those rows call, directly or not."""
    reached = closure(rows, lambda row: _ROWS.get(_BY_LABEL.get(row.split()[-1], ""), ()))
    return [row for name, own in _ROWS.items() if f"{name}:" in reached for row in own]


def instructions_in(rows: Iterable[str], going_on: float) -> int:
    """Return how many instructions a run through those rows usually takes, with their calls.

    That share of the runs goes on past each conditional branch, unless it leads to an error.
    """
    total, share = 0.0, 1.0
    for name, _, label in (row.partition(" ") for row in rows):
        if not name.endswith(":") and name != ".short":
            total += share * (1 + USUAL_INSTRUCTIONS[label] if name == "bl" else 1)
        if name[1:] in CONDITIONS and not label.isupper():
            share *= going_on
    return round(total)
