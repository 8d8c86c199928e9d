"""`run --headless`, `console`, `convert`, and bad options."""

import signal
import subprocess
import sys

import pytest
from helpers import ICHIGO, image_of
from PIL import Image


def test_headless_prints_the_screen(cli, listing):
    status, out, err = cli("run", "--headless", listing('10 CLS:?CHR$(1,0,1);"A"'))
    assert (status, out, err) == (0, "█ █A\nOK\n" + "\n" * 22, "")


@pytest.mark.parametrize(
    ("text", "status", "note"),
    [
        ("?1/0", 1, "Divide by 0 in 10"),
        ("OK 2:NEXT", 1, "Not match in 10"),
        ("LOAD 2", 1, "nothing is saved in slot 2"),
        ("INPUT A", 3, "waiting for INPUT"),
        ("GOTO 10", 0, "stopped after 600 s"),
        ("SLEEP", 0, "SLEEP"),
    ],
)
def test_exit_statuses(cli, listing, text, status, note):
    found, _, err = cli("run", "--headless", listing(f"10 {text}"))
    assert found == status
    assert note in err


@pytest.mark.parametrize(
    ("text", "words", "printed"),
    [
        ("INPUT A:?A*2", ["--keys", r"21\nleft over\n"], "?\n42\n"),
        ("?INKEY(),INKEY(),INKEY(),INKEY()", ["--keys", r"{left}a\xE0"], "28 97 224 0\n"),
        ("?RND(100)", ["--seed", "0"], "13\n"),
        ("FOR I=1 TO 30:?I:NEXT", [], "".join(f"{n}\n" for n in range(1, 31))),
        ('CLS:LC 1,1:SCROLL 0:?CHR$(27,7,13,155);"[2J"', [], "λ☺┛[2J\n"),
        ("?VER()", ["--firmware", "1.2.3"], "12348\n"),
    ],
)
def test_serial(cli, listing, text, words, printed):
    assert cli("run", "--headless", "--serial", listing(f"10 {text}"), *words)[:2] == (
        0,
        printed + "OK\n",
    )


def test_an_escape_among_the_keys_breaks(cli, listing):
    status, _, err = cli("run", "--headless", listing("10 K=INKEY():GOTO 10"), "--keys", "a{ESC}")
    assert (status, err) == (1, "ichigo: Break in 10\n")


def test_slots_are_in_memory_unless_a_folder_is_given(cli, listing, tmp_path):
    path = listing("10 SAVE 1:LRUN 2")
    part = listing('10 ?"TWO"', "two.bas")
    assert "TWO" in cli("run", "--headless", path, "--slot", f"2={part}")[1]
    assert not list(tmp_path.rglob("*.bin"))
    cli("run", "--headless", path, "--slots", "class/a")
    assert list(tmp_path.rglob("*.bin")) == [tmp_path / "class/a/1.bin"]


def test_pictures(cli, listing):
    path = listing("10 CLS:FOR I=0 TO 3:POKE #900+I,1:WAIT 30:NEXT:LC 0,9")
    cli("run", "--headless", path, "--screenshot", "last.png", "--record", "all.gif")
    with Image.open("last.png") as picture, Image.open("all.gif") as film:
        assert picture.convert("L").crop((0, 0, 512, 100)).getbbox() == (0, 0, 64, 16)
        assert (film.n_frames, film.info["duration"]) == (5, 500)


@pytest.mark.parametrize(
    "words",
    [
        "run missing.bas --headless",
        "missing.bas",
        "run . --headless",
        "run",
        "run blink --speed 0",
        "run blink --speed nan",
        "run blink --seconds -1",
        "run blink --firmware 2",
        "run blink --font program.bas",
        "run blink --encoding rot13",
        "run blink --headless --slot 50=blink",
        "run blink --slot 1",
        "run blink --slots program.bas",
        "run blink --keys {NOPE}",
        "run blink --wav nowhere/a.wav",
        "run blink --frobnicate",
        "--watch",
        "life nope",
        "life --generations -1",
        "timing blink --lap 7",
        "timing --hardware 3",
        "check missing.bas",
        "convert program.bas program.bas",
        "run blink --headless --part 2",
        "run blink --headless --part 0",
        "run blink --headless --break 7",
        "run - --watch",
    ],
)
def test_bad_input_is_one_line_and_status_2(cli, listing, words):
    listing("10 END")
    status, out, err = cli(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_files_name_cannot_steer_the_terminal(cli):
    assert "\x1b" not in cli("run", "--headless", "\x1b[2J")[2]


def test_convert_goes_round(cli, listing, tmp_path):
    image = image_of((10, b'?"\xb1\x01\xff"'))[:-2] + b"\x05\x06"
    listing(image, "a.bin")
    for words in ("a.bin b.bas", "b.bas c.bas --to bytes", "c.bas d.bin"):
        assert cli("convert", *words.split())[0] == 0
    assert (tmp_path / "b.bas").read_text(encoding="utf-8") == '10 ?"ｱā🍓"\nPOKE #FFE,5,6\n'
    assert (tmp_path / "c.bas").read_bytes() == b'10 ?"\xb1\x01\xff"\nPOKE #FFE,5,6\n'
    assert (tmp_path / "d.bin").read_bytes() == image


@pytest.mark.parametrize(
    ("typed", "status", "printed"),
    [
        ("?6*7\n", 0, "42\nOK\n"),
        ("10 INPUT A:?A+1\r\nRUN\r\n4", 0, "?\n5\nOK\n"),
        (
            'VIDEO 7:LC 0,0\n?"A LINE LONGER THAN THE SCREEN"\n',
            0,
            "OK\nA LINE LONGER THAN THE SCREEN\nOK\n",
        ),
        ("INPUT A\n", 3, "?"),
        ("?" + "1" * 200, 0, "Too long\n"),
    ],
)
def test_console(cli, typed, status, printed):
    assert cli("console", stdin=typed) == (status, printed, "")


def test_a_filled_slot_0_can_start_by_itself(cli, listing):
    assert cli("console", "--slot", f"0={listing('1 @ARUN:?5')}")[:2] == (0, "5\nOK\n")


@pytest.mark.only_on("unix", "links need privileges")
def test_writing_through_a_link_keeps_the_link(cli, listing, tmp_path):
    target, link = listing("old", "target.bas"), tmp_path / "link.bas"
    link.symlink_to(target)
    cli("convert", listing("10 ?1"), link)
    assert (link.is_symlink(), target.read_text()) == (True, "10 ?1\n")


@pytest.mark.only_on("unix", "no SIGINT for one process")
def test_ctrl_c_breaks_a_program_in_the_console():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*ICHIGO, "console"], **pipes) as console:
        print('10 ?"GO"\n20 GOTO 20\nRUN\n?5', file=console.stdin, flush=True)
        assert console.stdout.readline() == "GO\n"
        console.send_signal(signal.SIGINT)
        console.stdin.close()
        assert console.stdout.read() == "Break in 20\n20 GOTO 20\n5\nOK\n"


@pytest.mark.only_on("linux", "elsewhere there is always a display")
def test_without_a_display_run_is_headless_and_says_only_that(listing):
    done = subprocess.run([*ICHIGO, "run", listing("10 CLS:?42")], capture_output=True, text=True)
    assert done.stdout.startswith("42\nOK\n")
    assert done.stderr == "ichigo: there is no display, so this run is headless\n"


def test_a_headless_run_does_not_import_pygame(listing):
    command = [
        sys.executable,
        "-X",
        "importtime",
        *ICHIGO[1:],
        "run",
        "--headless",
        listing("10 END"),
    ]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert "lark" in imports
    assert "pygame" not in imports


def test_headless_watch_reruns(listing):
    path = listing("10 ?1")
    with subprocess.Popen(
        [*ICHIGO, "run", "--serial", "--watch", path], stdout=subprocess.PIPE, text=True
    ) as run:
        try:
            assert run.stdout.readline() + run.stdout.readline() == "1\nOK\n"
            path.write_text("10 ?22")
            assert run.stdout.readline() == "22\n"
        finally:
            run.kill()
