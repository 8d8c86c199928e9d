"""Programs of loops for the compiler, with edge values, errors and odd ways in and out."""

from random import Random

NUMBERS = [0, 0, 1, 1, 2, 3, 5, 7, 8, 15, 16, 17, 23, 24, 31, 32, 33, 101, 102, 255, 256, 257, 768]
NUMBERS += [-1, -1, -2, -15, -16, -255, -256, -257, 12345, -12345, 32766, 32767, -32767, -32768]
OPERATORS = [*"+-*/%&|^=<>", "<<", ">>", "==", "<>", "<=", ">=", "&&", "||"]
# The edges of each part of memory, but for the program's own, which differs.
ADDRESSES = [0, 8, 0x6FF, 0x700, 0x7FF, 0x800, 0x8CB, 0x8CC, 0x8CD, 0x8D0, 0x900, 0xBF0]
ADDRESSES += [0x1070, 0x1180, 0x8900, 0x7FFF, 0x8000, 0xFFFF]
VALUES = "ABCDE"


class Writer:
    def __init__(self, seed):
        self.draw = Random(seed)
        self.pick = self.draw.choice

    def number(self):
        number = self.pick(NUMBERS)
        return self.pick([str(number), str(number), f"(#{number & 0xFFFF:X})"])

    def address(self):
        return f"#{self.pick(ADDRESSES):X}+({self.value(0)}&7)"

    def index(self):
        value = self.value(1)
        return f"[{value}]" if self.draw.random() < 0.03 else f"[({value})&{self.pick([3, 63])}]"

    def value(self, depth=2):
        kind = self.draw.random()
        if depth == 0 or kind < 0.15:
            return self.pick([self.number(), self.pick(VALUES + "IJ")])
        one, other = self.value(depth - 1), self.value(depth - 1)
        if kind < 0.7:
            operator = self.pick(OPERATORS)
            if operator in "/%" and self.draw.random() < 0.9:
                other = f"({other})|{self.pick([1, 4])}"
            return self.pick([f"({one}){operator}({other})"] * 3 + [f"{one}{operator} {other}"])
        return self.pick(
            [
                f"{self.pick('-~!')}({one})",
                f"ABS({one})",
                f"PEEK({self.address()})",
                f"SCR({one},{other})",
                f"SCR(({one})&1,({other})&1)",
                self.index(),
            ]
        )

    def simple(self):
        value = self.value(self.pick([1, 2, 2, 3]))
        return self.pick(
            [f"{self.pick(VALUES)}={value}"] * 4
            + [
                f"{self.index()}={value}",
                f"[K&63]={value}:K=K+1",
                f"LET[{self.pick([0, 5, 99, 100, 'I&63'])}],{value},[0]",
                f"POKE {self.address()},{value},A",
                f"COPY {self.address()},{self.address()},({value})%9",
            ]
        )

    def opening(self, letter):
        first, step = self.pick(NUMBERS), self.pick([1, 1, 2, 100, -1, -3, 20000, -32768])
        last = max(min(first + step * self.draw.randrange(1, 6) + self.pick([0, 1]), 32767), -32768)
        return self.pick(
            [f"FOR {letter}={first} TO {last} STEP {step}"] * 3
            + [f"FOR {letter}=0 TO 4", f"FOR {letter}=0 TO 4", f"FOR {letter}=A&3 TO 4+(B&1)"]
            + [f"FOR [{ord(letter)}+(C&1)]=3 TO 0 STEP -1"]
            + [f"FOR {letter}=C&3 TO D&3 STEP {self.pick(['E%2', '1'])}"]
        )

    def body(self, depth, ways_out):
        """Rows of text. One that ends in a colon may be joined to the next."""
        rows = []
        for _ in range(self.draw.randint(1, 2)):
            kind = self.draw.random()
            if kind < 0.5:
                rows.append(self.simple() + ":")
            elif kind < 0.62:
                rows.append(f"IF {self.value()} THEN {self.simple()}:ELSE {self.simple()}")
            elif kind < 0.7:
                rows.append(f"IF {self.value(1)} THEN {self.pick(ways_out)}")
            elif kind < 0.8:
                rows.append("GOSUB @SUB:")
            elif kind < 0.83:
                rows.append(self.pick(["?A;:", "REM X", "'X", "@X:"]))
            elif depth < 2:
                rows += self.loop(depth + 1, ways_out)
        return rows

    def loop(self, depth, ways_out):
        letter, kind = "IJL"[depth], self.draw.random()
        if kind < 0.15:
            return [f"IF A&1 THEN {self.opening(letter)}:{self.simple()}:NEXT:B=1:ELSE ?B"]
        if kind < 0.7:
            inside = self.body(depth, [*ways_out, "NEXT:GOTO @END"])
            return [self.opening(letter) + ":", *inside, "NEXT:"]
        if kind < 0.8:
            return [f"{letter}=0", f"{self.simple()}:{letter}={letter}+1:IF {letter}<5 CONT"]
        label = f"@L{self.draw.randrange(1000):03}"
        again = f"{letter}={letter}+1:IF {letter}<4 GOTO {label}{self.pick(['', ' ELSE ?C'])}"
        return [f"{letter}=0", f"{label}:", *self.body(depth, ways_out), again]

    def program(self):
        ways_out = ["GOTO @END", "END", "GOTO @END+0", "A=A+1"]
        rows = [":".join(f"{it}={self.number()}" for it in VALUES), "POKE #900,1,2:LET[1],-3,4:"]
        for _ in range(self.draw.randint(1, 2)):
            rows += self.loop(0, ways_out)
        rows += ["B=B+1", "@END:", *self.pick([["?A"], ["FOR M=0 TO 1:?M:NEXT"]]), "END", "@SUB:"]
        rows += [self.simple() + ":", self.pick(["RETURN"] * 5 + ["IF A&2 RETURN ELSE END"])]
        lines = [""]
        for row in rows:
            joins = lines[-1].endswith(":") and row[0] not in "@'" and self.draw.random() < 0.6
            if joins and len(lines[-1] + row) < 150:
                lines[-1] += row
            else:
                lines.append(row)
        step = self.pick([1, 10])
        return "".join(f"{step * at} {text}\n" for at, text in enumerate(lines) if at)


def random_loops(seed):
    programs = iter(Writer(seed).program, None)
    return next(it for it in programs if max(map(len, it.splitlines())) <= 200)
