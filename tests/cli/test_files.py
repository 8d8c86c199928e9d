"""Files and streams: what is read, and that nothing is lost by writing."""

import io
import os
import signal
import subprocess
import wave
from itertools import product
from pathlib import Path

import pytest
from helpers import FAULTS, ICHIGO, eventually, posix_only, some_of
from PIL import Image

needs_a_full_disk = pytest.mark.only_on("linux", "needs /dev/full")


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("endash.bas", "4"),
        ("tab.bas", "1"),
        ("notes.md", "HI"),
        ("page.html", "LOW"),
        ("run-on-then-run.txt", "6 8"),
        ("link-in-markdown.md", "7"),
        ("link-code-80.txt", "128"),
        ("https://example.org/#prg=CgAGPyJISSI", "HI"),
        ("https://example.org/#text=10+%3F1%2B2%0A", "3"),
        ("css-lines.html", "HELLO BYE"),
        ("in-script.html", "42"),
        ("glyph-preview.bas", "129 9"),
        ("old-arrows.bas", "224 225"),
        ("chain", "A B"),
        ("two-versions.txt --part 1", "DONE"),
        ("two-programs.bas --part 1", "ONE"),
        ("usr-inkey.bas", "-1"),
        ("chain/100.bas --slot 100=chain/../chain/100.bas --slot 101=chain/101.bas", "A B"),
    ],
)
def test_the_recorded_faults(cli, monkeypatch, name, printed):
    monkeypatch.chdir(FAULTS)
    status, out, _ = cli("run", "--serial", *name.split())
    assert (status, out.split()) == (0, [*printed.split(), "OK"])


def test_a_dash_reads_standard_input(cli):
    assert cli("run", "--serial", "-", stdin="10 ?5")[:2] == (0, "5\nOK\n")
    assert cli("check", "-", stdin="10 NEXT I")[1].startswith("standard input:1:9:")


@posix_only
@pytest.mark.parametrize(
    "words",
    [
        "run m.bas --record m.bas",
        "run m.bas --wav ./sub/../m.bas",
        "run m.bas --screenshot soft",
        "run soft --screenshot hard",
        "m.bas --record hard",
        "run blink --slot 1=m.bas --wav m.bas",
        "run blink --font font --wav font",
        "run sub --wav sub/1.bas",
        "run blink --slots sub --wav sub/2.bin",
        "run blink --wav new --record sub/../new",
        "run blink --wav new --record dangling",
        "life p.rle --export p.rle",
        "life --listing m.bas --export hard",
        "life --export new --generations 1 --record new",
        "convert m.bas hard",
        "convert m.bas loop",
        "run loop",
        "run blink --slots loop",
    ],
)
def test_no_output_overwrites_an_input_or_another_output(cli, listing, tmp_path, words):
    (tmp_path / "sub").mkdir()
    for name, text in {
        "m.bas": "10 ?1",
        "sub/1.bas": "1 ?2",
        "p.rle": "3o!",
        "font": "x" * 2048,
    }.items():
        listing(text, name)
    os.link("m.bas", "hard")
    for link, target in {"soft": "m.bas", "dangling": "new", "loop": "loop"}.items():
        Path(link).symlink_to(target)

    def contents():
        return {it: it.read_bytes() for it in tmp_path.rglob("*") if os.path.isfile(it)}  # noqa: PTH113

    before = contents()
    status, out, err = cli(*words.split())
    assert (status, out, err.count("\n"), contents()) == (2, "", 1, before)


def shell(command):
    """`ichigo` in it is ours."""
    script = f'ichigo() {{ "$0" -m ichigo "$@"; }}; set -o pipefail; {command}'
    return subprocess.run(["bash", "-c", script, ICHIGO[0]], capture_output=True, timeout=60)


@posix_only
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("ichigo check bad.bas | true", 1),
        ("ichigo run bad.bas --headless | true", 1),
        ("ichigo run bad.bas --serial 2>&1 | true", 1),
        ("ichigo run endless.bas --serial --seconds 1e9 | true", 0),
        ("ichigo run endless.bas --trace | true", 0),
        ("ichigo convert bad.bas - | true", 0),
        ("ichigo --help | true", 0),
        ("ichigo check bad.bas >&-", 1),
        ("ichigo run bad.bas --headless 2>&-", 1),
        ("ichigo console <&-", 0),
        pytest.param("ichigo check bad.bas >/dev/full", 2, marks=needs_a_full_disk),
    ],
)
def test_a_reader_that_leaves_or_a_closed_stream_changes_no_status(listing, command, status):
    listing("10 ?1:NEXT I", "bad.bas")
    listing("10 ?1:GOTO 10", "endless.bas")
    done = shell(command)
    assert done.returncode == status
    assert all(line.startswith(b"ichigo: ") for line in done.stderr.splitlines())


@posix_only
@pytest.mark.parametrize("target", ["- >>", "/dev/stdout >>", "/dev/fd/3 3>>"])
def test_convert_adds_to_a_stream(listing, target):
    log = listing("old\n", "log")
    shell(f"echo 10 CLS | ichigo convert - {target} log")
    assert log.read_text() == "old\n10 CLS\n"


@posix_only
def test_a_wav_can_go_down_a_pipe(listing):
    listing("10 BEEP 10,30:WAIT 60")
    done = shell("ichigo run program.bas --headless --wav /dev/fd/3 3>&1 >/dev/null")
    with wave.open(io.BytesIO(done.stdout)) as sound:
        assert len(done.stdout) == 44 + 2 * sound.getnframes() == pytest.approx(96044, abs=99)
    assert (done.returncode, done.stderr) == (0, b"")


@needs_a_full_disk
def test_a_full_disk_is_one_line_and_the_other_outputs_are_written(cli):
    status, _, err = cli("run", "draw", "--headless", "--wav", "/dev/full", "--screenshot", "a.png")
    assert (status, err) == (2, "ichigo: cannot write /dev/full: No space left on device\n")
    assert Path("a.png").exists()


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_keeps_a_headless_runs_recordings(listing, name):
    words = ["--serial", "--seconds", "1e9", "--record", "a.gif", "--screenshot", "a.png"]
    command = [*ICHIGO, "run", listing("10 ?1\n20 GOTO 20"), *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        assert run.stdout.readline() == b"1\n"
        run.send_signal(getattr(signal, name))
        assert run.wait(30) == 128 + getattr(signal, name)
    with Image.open("a.gif") as film, Image.open("a.png") as picture:
        assert film.size == picture.size == (512, 384)


@posix_only
@pytest.mark.parametrize(
    ("ending", "words", "running"),
    some_of(
        product(
            ["SIGTERM", "SIGHUP", "SIGKILL", "the terminal closes"],
            [["console"], []],
            [b"", b"RUN\r"],
        )
    ),
)
def test_however_it_ends_the_program_is_kept(tmp_path, monkeypatch, words, ending, running):
    """The terminal here answers no queries."""
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    streams = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*ICHIGO, *words, "--slots", "slots"], **streams)
    seen = bytearray()

    def kept():
        with pytest.raises(BlockingIOError):
            while True:
                seen.extend(os.read(ours, 4096))
        return [path.read_text() for path in (tmp_path / "slots").glob("unsaved-*")]

    try:
        eventually(lambda: kept() or b"OK" in seen)
        os.write(ours, b"10 GOTO 10\r" + running)
        eventually(kept)
        if ending.startswith("SIG"):
            process.send_signal(getattr(signal, ending))
        else:
            os.close(ours)
            if words and running:  # nothing is read or written, so only the signal tells
                process.send_signal(signal.SIGHUP)
        err = process.communicate(timeout=30)[1].decode()
    finally:
        process.kill()
        os.close(theirs)
    (copy,) = (tmp_path / "slots").glob("unsaved-*")
    assert copy.read_text() == "10 GOTO 10\n"
    said = f"ichigo: the unsaved program is kept as {copy}\n"
    assert err == ("" if ending == "SIGKILL" else said)
