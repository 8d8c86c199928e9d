"""Random programs that loop for long enough to be compiled, and meddle with their own memory."""

VARIABLES = "ABCDJK"
NUMBERS = [0, 1, 1, 2, 3, 5, 7, 15, 16, 31, 100, 101, 255, 256, 767, 16384, 32767, -1, -2, -32768]
OPERATORS = ["+", "+", "-", "*", "&", "&", "|", "^", "<<", ">>", "=", "<>", "<", "<=", ">", ">="]
OPERATORS += ["&&", "||"]
LINES = range(20, 110, 10)


def expression(rng, depth=2):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(VARIABLES) if rng.random() < 0.6 else str(rng.choice(NUMBERS))
    a, b = expression(rng, depth - 1), expression(rng, depth - 1)
    if rng.random() < 0.6:
        return f"({a}{rng.choice(OPERATORS)}{b})"
    common = [f"({a}/({b}|1))", f"({a}%7)", f"({a}%({b}|1))", f"({a}/3)", f"ABS({a})", f"RND({a})"]
    common += [f"-{a}", f"!{a}", f"~{a}", f"[{a}&63]", f"PEEK(#8C0+{a}&31)", f"PEEK({a})"]
    common += [f"SCR({a},{b})", f"SIN({a})", "TICK(1)", "INKEY()", "LEN(#8CC)", "SOUND()"]
    common += [f"({a}-3+32*({b}>0))", f"PEEK(#8CB+A&3+4*(B&1)-2*({b}<0))", f"SCR({a}&7,{b}&3)"]
    return rng.choice([f"({a}/{b})", f"[{a}]"] if rng.random() < 0.03 else common)


def simple_statement(rng, meddling):
    v, a, b = rng.choice(VARIABLES), expression(rng), expression(rng, 1)
    if rng.random() < 0.55:
        return rng.choice(
            [f"{v}={a}", f"{v}={v}+1", f"{v}={v}-{b}", f"{v}={a}&31", f"[{b}&63]={a}"]
        )
    choices = [f"?{a};", f"?CHR$({b})", f"LC {b},{v}", f"POKE #900+{b}&511,{a}", f"SCROLL {b}&3"]
    choices += [f"POKE #8CC+{b}&7,{a}", f"POKE #8CA+{b}&3,{v},{a},{v}", f"LET[{b}&31],{a},{v}"]
    choices += [f"COPY #8CC,#800+{b}&15,4", f"WAIT -({b}&7)", f"POKE #F80+{b}&63,{a}", "CLV"]
    choices += ['PLAY "T2000CDE"', f"VIDEO {b}&1", f"POKE #1003,1,{b}", f"DRAW {b},{v}"]
    choices += [f"LC {v}&31,{b}&15", f"?DEC$({a},{rng.choice([0, 1, 3, 6, v + '&7'])});", "WAIT 1"]
    choices += [
        '?"*"',
        '?"AB";',
        f"?{v},",
        f"UART {b}&11",
        f"VIDEO {b}&7",
        "LC 30,23",
        "?CHR$(21);",
    ]
    if meddling and rng.random() < 0.3:
        return rng.choice([f"POKE #C00+RND(300),{b}", "POKE #C0C,48+RND(10)", f"POKE {a},{b}"])
    return rng.choice(choices)


def statement(rng, meddling, in_subroutine):
    def body():
        return simple_statement(rng, meddling)

    kind, test = (
        rng.random(),
        expression(rng, 1) + rng.choice(["<", ">", "=", "&"]) + expression(rng, 1),
    )
    if kind < 0.45:
        return body()
    if kind < 0.6:
        return f"IF {test} THEN {body()}" + rng.choice(["", f" ELSE {body()}"])
    if kind < 0.75:
        v = rng.choice([*VARIABLES, "[70]"])
        span = rng.choice(["0 TO 20", "9 TO 0 STEP -2", "A&3 TO 4+B&7", "1 TO 30 STEP 1+C&3"])
        span = rng.choice([span] * 5 + ["32760 TO 32767 STEP 3", "-5 TO 5", "D&7 TO 0 STEP -1"])
        inner = rng.choice([body(), "GOSUB 210"]) if not in_subroutine else body()
        return f"FOR {v}={span}:{inner}:NEXT"
    if in_subroutine:
        return f"IF {test} RETURN"
    jumps = [f"GOTO {rng.choice(LINES)}", "GOSUB 200", "GOSUB 200+RND(2)*10", "GOTO 100-RND(3)*10"]
    return f"IF {test} THEN {rng.choice([*jumps, jumps[0], 'CONT'])}"


def program(rng, meddling=False):
    """Lines 20-100 are the body of an endless loop, and 200 is a subroutine."""
    lines = {10: f"A=1:B=2:C=3:D={rng.choice(NUMBERS)}"}
    for number in (*LINES, 200, 210):
        parts = [statement(rng, meddling, number >= 200) for _ in range(rng.choice([1, 1, 2]))]
        lines[number] = ":".join(parts) if len(":".join(parts)) < 78 else "K=K+1"
    lines |= {110: "GOTO 20", 220: "RETURN"}
    if rng.random() < 0.4:
        lines |= {15: f"FOR I=0 TO {rng.choice([50, 101, 300])}", 110: "NEXT:GOTO 15"}
    return "".join(f"{number} {text}\n" for number, text in sorted(lines.items()))


KEY_LINES = {28: "LEFT", 29: "RIGHT", 30: "UP", 31: "DOWN", 32: "SPACE"}
LABELS = ["@A", "@AB", "@SHIFT", "@ELSEWHERE", "@REMAIN", "@L", "@1"]


def tangled_program(rng):
    """It is short, and full of what a shrinker may trip on. Z=12345 opens its other branches."""
    numbers = sorted(rng.sample([2, 10, 20, *KEY_LINES, 900, 1000, 30000], 7))
    labels = dict(zip(rng.sample(numbers, 3), rng.sample(LABELS, 3), strict=True))

    def jump(own):
        number = rng.choice([own, *numbers])
        written = [str(number), f"#{number:X}", KEY_LINES.get(number), labels.get(number)]
        return f"{rng.choice(['GOTO', 'GOTO', 'GOSUB'])} {rng.choice([it for it in written if it])}"

    def simple():
        return rng.choice(
            ["A=A+1", "A=A+#1", "B=B^#A", "?A;", "?B", "L=#F", "?(", "A=A+1", "RETURN"]
        )

    def line(own):
        test = rng.choice(["A&#3", "A<#F", "Z=12345", "Z<>#3039", "A=0", "B<>0", "L", "(A>#C)"])
        branch = f"IF {test} {rng.choice(['', 'THEN '])}{rng.choice([jump(own), simple()])}"
        branch += rng.choice(["", "", f" ELSE {simple()}", f":ELSE {jump(own)}"])
        guarded = f"N=N+1:IF N<9 {jump(own)}"
        calls = ":".join([f"GOSUB {labels[max(labels)]}"] * 6)  # its number may be the longer
        return rng.choice([branch, f"A=A+1:{branch}", guarded, simple(), calls, "'note", "REM"])

    return "".join(f"{n} {labels[n] + ':' if n in labels else ''}{line(n)}\n" for n in numbers)
