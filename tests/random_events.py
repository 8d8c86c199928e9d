"""Random things that a person or a test does to a machine, each after a while."""

# Programs that spend their time in the middle of a statement.
WAITERS = [
    "10 INPUT A:B=B+A+RND(9):?B:GOTO 10",
    "".join(f"{n} A=A+{n}\n" for n in range(1, 30)) + "30 LIST:FILES 100,130:GOTO 1",
    '10 PLAY "T900$CDE"\n20 WAIT RND(40):S=S+SOUND():K=K+INKEY():IF RND(9)=0 BEEP\n30 GOTO 20',
    "10 POKE #700,0,1,1,56,253,209,112,71\n20 A=A+USR(#700,RND(900)+1)+BTN():WAIT RND(9):GOTO 20",
    "10 POKE #700,0,4,A:A=A+I2CW(#50,#700,3)+1:B=I2CR(#50,#810,4):SAVE 1:WAIT 9:LRUN 1",
    "10 VIDEO 0,RND(4):WAIT 3:VIDEO 1+RND(8):?TICK(1):LED RND(2):IF RND(9) CONT\n20 SAVE 0:SLEEP",
]


def event(rng):
    number = rng.randrange(200)
    return rng.choice(
        [
            lambda m: m.type(f"{number}+A\n"),
            lambda m: m.type(f"A={number}:RUN\n"),
            lambda m: m.type("CONT\n"),
            lambda m: m.type("1"),
            lambda m: m.feed("7\n"),
            lambda m: m.press("LEFT"),
            lambda m: m.release("LEFT"),
            lambda m: m.tap("\x1b" * (number < 60) + "B"),
            lambda m: m.write_serial(b"3\n"),
            lambda m: m.poke(0x8CC + number % 8, number),
            lambda m: m.variables.__setitem__("C", number),
            lambda m: setattr(m.pins, "button", number % 2),
            lambda m: m.seed(number),
        ]
    )


def script(rng, length=10):
    """Each item is an event, or lets time pass."""
    items = []
    for _ in range(length):
        seconds, count = rng.choice([0, 0.001, 0.02, 0.3, 1.1]), rng.randrange(1, 40)
        passing = [lambda m, s=seconds: m.run(s), lambda m, s=seconds: m.advance(s)]
        items += [event(rng) for _ in range(rng.randrange(3))]
        items.append(rng.choice([*passing, lambda m, n=count: m.step(n)]))
    return items
