"""A site's game as a player, and a real board through Web Serial, in Chromium."""

import re
from base64 import b64decode, b64encode
from pathlib import Path
from time import monotonic

import pytest
from bench import Bench
from browsing import button, expect, lines, paste, shows
from helpers import POST, answer, image_of, needs_post

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
# A port of real streams, whose far end is the test's bench.
SERIAL = """
const port = {
  readable: null,
  async open() {
    if (window.trouble === "busy") throw new DOMException("", "NetworkError");
    const write = (data) => toBoard(btoa(String.fromCharCode(...data)));
    this.writable = new WritableStream({ write });
    this.readable = new ReadableStream({
      pull: async (stream) => {
        for (let text = ""; !text && this.readable; await new Promise((go) => setTimeout(go, 20))) {
          if (window.trouble === "unplugged") {
            this.readable = null;
            return stream.error(new DOMException("", "NetworkError"));
          }
          text = atob(await fromBoard());
          if (text) stream.enqueue(Uint8Array.from(text, (it) => it.charCodeAt(0)));
        }
      },
    });
  },
  async close() {
    if (this.readable?.locked || this.writable.locked) throw new TypeError("a stream is locked");
    this.readable = null;
    window.closings = (window.closings ?? 0) + 1;
  },
};
const requestPort = async () => {
  if (!navigator.userActivation.isActive) throw new DOMException("", "SecurityError");
  return port;
};
Object.defineProperty(navigator, "serial", { value: { requestPort } });
"""
GAMEPAD = """
window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
navigator.getGamepads = () => [null, window.pad];
"""


@pytest.fixture
def wired(site):
    """A page, and the bench at the far end of its serial port."""
    bench, clock = Bench(), [monotonic()]

    def catch_up():
        clock.append(monotonic())
        bench.pause(min(clock[1] - clock.pop(0), 0.5))

    site.export()
    context = site.visitor()
    context.expose_function("toBoard", lambda data: catch_up() or bench.write(b64decode(data)))
    context.expose_function("fromBoard", lambda: catch_up() or b64encode(bench.poll()).decode())
    context.add_init_script(SERIAL)
    return site.visit(context), bench


def test_a_program_is_sent_and_the_boards_own_is_under_recover(wired):
    page, bench = wired
    answer(bench.machine, "10 ?1\n")
    paste(page, "10 A=6\n20 A=A*7\n30 END\n")
    for words in ("Board", "Send…", "Send and RUN"):
        button(page, words).click()
    expect(page.locator("#question")).to_contain_text("has arrived")
    button(page, "Close").click()
    page.wait_for_function("window.closings === 1")
    bench.pause(1)
    sent = image_of((10, b"A=6"), (20, b"A=A*7"), (30, b"END"))
    assert (bench.machine.peek(0xC00, 1024), bench.machine.variables["A"]) == (sent, 42)
    button(page, "Recover").click()
    expect(page.locator("#question")).to_contain_text("10 ?1")


def test_a_busy_port_and_a_pulled_cable_each_get_a_sentence(wired):
    page, _ = wired
    for trouble, words in {"busy": "is using it", "unplugged": "cable out"}.items():
        page.evaluate("it => window.trouble = it", trouble)
        for label in ("Board", "Fetch"):
            button(page, label).click()
        expect(page.locator("#question")).to_contain_text(words)
        button(page, "Close").click()


def test_the_player_fills_the_page_and_takes_a_gamepad(site, listing):
    game = '10 IF !BTN(LEFT) CONT\n20 ?"LEFT"\n30 IF INKEY()<>32 CONT\n40 ?"FIRE":GOTO 10'
    site.export(listing(game, "My game.bas"))
    (context := site.visitor()).add_init_script(GAMEPAD)
    page = site.visit(context, stays_in_player=True)
    expect(page.locator("#title")).to_have_text("My game")
    expect(page.get_by_role("button").filter(visible=True)).to_have_text(
        ["▶ Run", "See inside", "Mute", "BTN"]
    )
    assert page.locator("#screen").bounding_box()["height"] > 560
    page.evaluate("dispatchEvent(new Event('gamepadconnected')); pad.axes[0] = -1")
    shows(page, "LEFT")
    page.evaluate("pad.axes[0] = 0; pad.buttons[0].pressed = true")
    shows(page, "FIRE")
    button(page, "See inside").click()
    expect(lines(page).first).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(700, 600), (1024, 768), (600, 610), (500, 900)])
def test_the_players_led_and_button_cover_none_of_the_game(site, listing, width, height):
    site.export(listing('10 ?"HERE":WAIT 6:CONT'))
    context = site.visitor(viewport={"width": width, "height": height})
    shows(page := site.visit(context, stays_in_player=True), "HERE")
    screen, led, key = (page.locator(it).bounding_box() for it in ("#screen", "#led", "#button"))
    for it in (led, key):
        is_beside = it["x"] + it["width"] <= screen["x"]
        is_below = it["y"] >= screen["y"] + screen["height"]
        assert is_beside or is_below
        assert it["y"] + it["height"] <= height
    assert screen["width"] > 0.8 * width


def test_a_thumb_that_goes_on_after_the_game_types_nothing_and_holds_nothing(site, listing):
    site.export(listing('10 IF !BTN(SPACE) CONT\n20 ?"OVER"'))
    page = site.visit(site.visitor(**PHONE), stays_in_player=True)
    place = button(page, "SPACE").bounding_box()
    at = place["x"] + 9, place["y"] + 9
    page.mouse.move(*at)
    page.mouse.down()
    expect(page.locator("#touch-keys.spent")).to_be_attached()
    for _ in range(5):
        page.touchscreen.tap(*at)
    expect(page.locator("#touch-keys.letters")).to_be_attached()
    assert page.locator("#screen-text").text_content().split() == ["RUN", "OVER", "OK"]
    paste(page, "?BTN(SPACE)+70\n")
    shows(page, "70\nOK")


def test_over_plain_http_what_is_downloaded_is_text_and_comes_back(site):
    site.export()
    (context := site.visitor()).add_init_script(
        "Object.defineProperty(window, 'isSecureContext', { value: false })"
    )
    page = site.visit(context)
    paste(page, "10 ?1\nSAVE 0\n")
    button(page, "Slots").click()
    with page.expect_download() as download:
        button(page, "Download all").click()
    download.value.save_as(name := download.value.suggested_filename)
    other = site.visit()
    button(other, "Slots").click()
    with other.expect_file_chooser() as chooser:
        button(other, "Upload").click()
    chooser.value.set_files(Path(name))
    expect(other.locator("#notes")).to_contain_text("Recover")
    assert name == "slots.zip.txt"


@needs_post
def test_a_real_game_is_compiled_debugged_changed_and_sent(wired):
    page, bench = wired
    paste(page, (POST.parents[1] / "faults/mole.bas").read_text("utf-8"))
    for words in ("Board", "Turn Compile on"):
        button(page, words).click()
    expect(page.locator("#question")).to_contain_text("Compiled the loop in lines 410-480")
    for words in ("Close", "Debug", "▶ Run"):
        button(page, words).click()
    expect(page.locator("#headline")).to_contain_text(re.compile(r"Last lap: (8|9|10)\d"))
    row = page.locator(".line.compiled").filter(has_text="430")
    row.locator(".margin").click()
    expect(page.locator("#notes")).to_contain_text("430")
    row.locator(".number").click()
    page.keyboard.press("End")
    page.keyboard.type(":z=7\n")
    expect(row).to_contain_text("Z=7")
    for words in ("Board", "Send…", "Send and RUN"):
        button(page, words).click()
    expect(page.locator("#question")).to_contain_text("has arrived", timeout=150_000)
    bench.pause(10)
    assert (b"USR" in bench.machine.peek(0xC00, 1024), bench.machine.variables["Z"]) == (True, 7)
