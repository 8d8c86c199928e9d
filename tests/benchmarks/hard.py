"""Programs and files written to be slow for us."""

from helpers import FAULTS

REWRITERS = {
    "a digit of its own text": "10 A=0:POKE #C05,48+I%10:I=(I+1)%10000:GOTO 10",
    "a comment": "10 'X\n20 POKE #C04,I|64:I=I+1:GOTO 10",
    "its line number": "10 I=I^1\n20 POKE #C0A,20+I:GOTO 10",
    "a number never seen before": "10 A=0000\n"
    "20 POKE #C05,48+I/1000%10,48+I/100%10,48+I/10%10,48+I%10:I=(I+1)%10000:GOTO 10",
}

NINE = ":".join(["GOSUB{0}"] * 9)
HARD_TO_COMPILE = {
    "stall-small.bas": (FAULTS / "stall-small.bas").read_text(),
    "with 20 variables": f"1 {NINE.format(2)}:GOTO1\n2 {NINE.format(3)}:RETURN\n3 FORI=0TO17:"
    + ":".join(
        f"{a}={b}+I" for a, b in zip("ABCDEGHJKLMNPQRSUVWX", "BCDEGHJKLMNPQRSUVWXA", strict=True)
    )
    + ":NEXT:RETURN",
    "computed jumps": "1 GOSUB 2+RND(15):GOTO 1\n"
    + "".join(f"{n} FOR I=0 TO 17:A=A+{n}:NEXT:RETURN\n" for n in range(2, 17)),
    "fast-tune.bas": (FAULTS / "fast-tune.bas").read_text(),
    "long lines of DRAW": "1 DRAW 0,0,63,RND(48),2:GOTO 1",
}
HARD_TO_LOAD = {
    "combining marks": "10 'a" + "\u0301\u0316" * 250_000,
    "every character": "10 ?1\n"
    + "\n".join("".join(map(chr, range(n, n + 99))) for n in range(0x10000, 0x4E000, 99)),
    "50,000 lines": "10 ?1\n" + "これは説明です\n" * 45_000,
    "tags": "<html>" + "<p class=a>x " * 59_000,
    "unclosed tags": "<html>" + "<a b " * 59_000,
    "comments": "<!---->" * 1000 + "x",
    "spaced links": ("http://a#" + " " * 4080 + "x\n") * 255,
    "long headers": 'MIME-Version: 1.0\nContent-Type: multipart/related; a="' + ";" * 900_000,
    "lines in a script": "<html><script>/*\n"
    + "".join(f"1 A={n}{'+A' * 9}\n" for n in range(30_000)),
    "bad lines on a page": "<html><pre>1 A=1\n"
    + "".join(f"2 A={n}{'+A' * 95}+\n" for n in range(320)),
    "links": "".join(f"https://a/#1%20%3F{n}%0A " for n in range(36_000)),
    "sums": "".join(f"1 A={n}{'+A' * 95}\n" for n in range(320)),
    "set-up lines": "".join(f"A={n}{'+A' * 95}\n" for n in range(320)),
    "short set-up lines": "".join(f"POKE {n},A,B,C,D\n" for n in range(2990)),
    "a set-up loop": "1 A\nFOR I=0 TO 1 STEP 0:POKE #1082+RND(2)*150,70+RND(2)*32:NEXT",
    "numbers to cut at": "".join(
        f"1 '{n} " + " ".join(f"{m} A" for m in range(2, 30)) + "\n" for n in range(400)
    ),
    "remarks to cut at": " ".join(f"{n} '" for n in range(1, 1200)),
}


def numbered(*texts, count=9999, last="END"):
    """Those lines by turns, as many as fit in 16 KB. In each, {n} is its number."""
    rows, size = [], 100
    for n in range(2, count + 2):
        text = texts[n % len(texts)].format(n=n, next=n + 1, back=max(n - 1, 2))
        if (size := size + len(text) + len(text) % 2 + 4) > 16384:
            break
        rows.append(f"{n} {text}\n")
    return "".join(rows) + f"{len(rows) + 2} {last.format(n=len(rows) + 2)}\n"


SUMS = "FOR I=0 TO 99:S=S+I:NEXT"
HARD_TO_EDIT = {
    "labels": numbered("@L{n}:GOTO @L{next}", last="@L{n}"),
    "bare comments": numbered("'", last=f"{SUMS}:GOTO 2"),
    "short lines": numbered("A={n}"),
    "a game's lines": numbered("X=X+{n}:IF X>31 X=0", "POKE #900+Y*32+X,{n}", "GOSUB {back}"),
}
HARD_TO_REWRITE = {
    "60 open FORs": numbered("IF A={n} FOR B=1 TO 2", "IF C NEXT", count=60),
    "8 KB of them": numbered("IF A={n} FOR B=1 TO 2", "IF C NEXT", count=700, last="?PEEK(B&7)"),
    "hundreds of loops": numbered(SUMS, count=380, last="GOTO 2"),
    "jumps back": numbered("A=A+1:IF A%{n}=0 GOTO 2", count=380, last="GOTO 2"),
    "values that go backward": numbered("A=B+1:B=C:C=PEEK(A):GOTO {back}", count=290),
    "computed calls": numbered("A=A+1:POKE A&7,1:GOSUB A", count=340),
    "calls of calls": numbered("FOR I=0 TO 1:" + "GSB{next}:" * 9 + "NEXT:RTN", count=5),
    "long comments": numbered("A=A+{n}:'" + "x" * 150, last=f"{SUMS}:GOTO 2"),
    "long copies": "1 COPY -32767,-32768,32767:A=A+1:GOTO 1",
    "copies on the screen": "1 COPY #BFE,#BFF,-767:A=A+1:GOTO 1",
    "long lines of DRAW": f"1 {SUMS}\n2 DRAW 0,0,30000,RND(30000),2:GOTO 2",
    "long tunes": f'1 {SUMS}\n2 PLAY "$T255{"C32" * 55}":GOTO 2',
    "long prints": f"1 {SUMS}\n2 ?DEC$(A,30000):GOTO 2",
    "long waits": f"1 {SUMS}:WAIT 30000:GOTO 1",
    "slow machine code": (FAULTS / "usr-slow.bas").read_text(),
    "divisions": "10 A=" + "+".join(["B/7%5"] * 28) + ":B=B+1:GOTO 10",
    "endless counting": "10 FOR J=0 TO 30000:FOR I=0 TO 30000:A=A+1:NEXT:NEXT",
    "blocks.bas": (FAULTS / "blocks.bas").read_text(),
}
