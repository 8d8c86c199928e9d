"""The exported site, used as a person would. A start takes seconds, so each test does much."""

import json
import os
import random
import re
from pathlib import Path

import pytest
from browsing import button, expect, lines, paste, shows, started
from helpers import POST, ROOT, image_of, needs_post, rows
from recorded import BEHAVIOUR, outcome, results

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MARKUP = '<img src=x onerror="alert(1)">'


def variable(page, name):
    return page.locator("#cells button").nth(ord(name) - ord("A")).locator("span")


def test_typing_saving_and_coming_back_offline(site):
    site.export()
    page = site.visit(context := site.visitor())
    shows(page, "OK")
    page.keyboard.type("10 led 1:?6*8")
    for key in ("Backspace", "7", "Enter", "F5"):
        page.keyboard.press(key)
    shows(page, "RUN\n42\nOK")
    expect(page.get_by_role("img", name="the LED is on")).to_be_visible()

    page.keyboard.type("save 1\n20 '")
    for key in ("Shift+A", "Alt+5", "Control+Space", "k", "a", "Control+Space"):
        page.keyboard.press(key)
    ime = context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "いちご", "selectionStart": 3, "selectionEnd": 3})
    expect(page.locator("#unfinished")).to_have_text("いちご")
    ime.send("Input.insertText", {"text": "いちご"})
    page.keyboard.press("Enter")
    expect(lines(page).last).to_contain_text("'a♥ｶｲﾁｺﾞ")

    page.evaluate("navigator.serviceWorker.ready")
    site.server.shutdown()
    site.server.server_close()
    context.set_offline(True)
    page.reload()
    expect(lines(started(page))).to_have_count(2)
    page.keyboard.type("load 1\nrun\n")
    shows(page, "Loaded 14byte\nOK\nRUN\n42")


def test_opening_sharing_and_downloading(site):
    site.export()
    page = site.visit(fragment="#10%20%3F1%2B2%0A")
    button(page, "▶ Run").click()
    shows(page, "RUN\n3")
    page.goto(site.address + "#prg=CgAEQ0xTAAAUAAQ_MSsy")
    expect(lines(page).first).to_contain_text("CLS")
    assert page.url == site.address

    paste(page, "Try this: it counts.\n10 A=5 20 A=A*3 30 PRINT A 40 END\nHave fun")
    button(page, "Replace").click()
    expect(lines(page)).to_have_count(4)
    page.keyboard.press("F5")
    shows(page, "15")

    text = f"10 '{MARKUP}\n".encode()
    with page.expect_file_chooser() as chooser:
        button(page, "Open").click()
    chooser.value.set_files({"name": MARKUP + ".bas", "mimeType": "", "buffer": text})
    for place in ("#notes", "#listing"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert page.locator("#app img").count() == 0
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
        page.locator("#question input").fill("mine")
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "mine.bas"
    assert Path(download.value.path()).read_bytes() == text

    drop = "it = new DataTransfer(); it.items.add(new File(['10 ?9'], 'a.bas')); it"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(drop)})
    expect(page).to_have_title("a.bas - ichigo")
    button(page, "Share").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == site.address + "#10%20%3F9%0A"
    page.keyboard.press("Escape")

    button(page, "Slots").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Upload").click()
    image = image_of((10, b"?77"))
    chooser.value.set_files({"name": "2.bin", "mimeType": "", "buffer": image})
    expect(page.locator("#notes")).to_contain_text("wrote slot 2")
    page.keyboard.type("lrun 2\n")
    shows(page, "77")

    page.evaluate(
        """() => { for (let size = 1 << 23, n = 0; size; )
            try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 } }"""
    )
    page.keyboard.type("save 3\n")
    shows(page, "File error")
    expect(page.locator("#notes")).to_contain_text("it is full")


def test_a_game_is_played_by_touch_in_japanese(site, listing):
    game = "10 LRUN 1"
    play = "10 IF BTN(LEFT) A=1\n20 IF BTN() B=1\n30 IF INKEY()<>32 GOTO 10\n40 BEEP:?A;B"
    site.export(listing(game), "--slot", f"1={listing(play, 'play.bas')}")
    context = site.visitor(locale="ja-JP", **PHONE)
    context.add_init_script(
        """const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) {
            const loudest = Math.max(...this.buffer.getChannelData(0));
            if (loudest > 0.1) document.body.dataset.isHeard = true;
            start.call(this, when);
        }"""
    )
    page = site.visit(context, stays_in_player=True)
    for key in ("LEFT", "BTN"):
        page.locator("#touch").get_by_role("button", name=key).tap()
        page.wait_for_timeout(500)
    button(page, "SPACE").tap()
    shows(page, "11\nOK")
    expect(page.locator("body")).to_have_attribute("data-is-heard", "true")
    for key in ("?+(", "?", '"', "カナ", "ｱ", "絵文字", "CHR$(229)", "ABC", "SHIFT", "q", "ENTER"):
        button(page, key).tap()
    shows(page, '?"ｱ♥q\nｱ♥q\nOK')
    for size in ({"width": 360, "height": 640}, {"width": 640, "height": 360}):
        page.set_viewport_size(size)
        for part in ("#screen", "#touch"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_the_debugger_the_devices_and_a_hidden_tab(site, listing):
    program = "10 CLS\n20 A=A+1:LC 0,0:?A:WAIT 3\n30 IF A<20 GOTO 20\n40 R=I2CR(#48,#800,1,#802,2)"
    site.export(listing(program + "\n50 ?PEEK(#802)*2"), "--device", "thermometer")
    page = site.visit()
    shows(page, "20\n20\nOK")
    page.get_by_role("slider", name="°C").fill("42")
    button(page, "Debug").click()
    lines(page).nth(3).locator(".margin").click()
    page.keyboard.type("a=0:goto 10\n")
    expect(page.locator("#notes")).to_contain_text("Paused before line 40")
    expect(page.locator("#headline")).to_contain_text("Last lap: 50 ms")
    for _ in range(5):
        button(page, "◀ Back").click()
    expect(variable(page, "A")).to_have_text("19")
    button(page, "Step ▶").click()
    expect(variable(page, "A")).to_have_text("20")
    variable(page, "B").click()
    expect(page.get_by_role("textbox", name="B", exact=True)).to_be_focused()
    page.keyboard.type("77\n")
    expect(variable(page, "B")).to_have_text("77")
    button(page, "Go on").click()
    expect(page.locator("#notes")).to_contain_text("Paused before line 40")
    page.locator("#pause").click()
    shows(page, "20\n42\nOK")

    slider = page.get_by_role("slider", name="Drag to go back in time")
    slider.click(position={"x": 1, "y": 9})
    expect(variable(page, "A")).to_have_text("0")
    expect(page.locator("#words")).to_contain_text("0.0 s")
    hide = "it => Object.defineProperty(document, 'hidden', { value: it, configurable: true })"
    page.evaluate(hide, True)
    page.keyboard.press("Control+p")
    page.wait_for_timeout(500)
    expect(variable(page, "A")).to_have_text("0")
    page.evaluate(hide, False)
    expect(variable(page, "A")).not_to_have_text("0")


@pytest.mark.parametrize("path", [pytest.param(POST, marks=needs_post), ROOT / "programs/life.bas"])
def test_a_life_is_drawn_on_run_and_rewound(site, path):
    site.export(path, "--speed", 100)
    page = site.visit()
    button(page, "Debug").click()
    button(page, "Life").click()
    button(page, "Clear").click()
    box = page.locator("#life-grid").bounding_box()
    for x in (4, 6):
        page.mouse.move(box["x"] + box["width"] * (x + 0.5) / 32, box["y"] + box["height"] / 16)
        (page.mouse.down if x == 4 else page.mouse.up)()
    page.keyboard.press("Escape")
    button(page, "▶ Run").click()
    upright = re.compile(r"^ {5}█\n {5}█\n {5}█$")
    expect(page.locator("#screen-text")).to_have_text(upright)
    page.get_by_role("slider", name="Drag to go back in time").fill("0")
    expect(page.locator(".line.running")).to_be_visible()
    expect(page.locator("#words")).to_contain_text("paused")
    expect(page.locator("#screen-text")).not_to_have_text(upright)


def lit_dots(canvas):
    """Where it differs from its last dot."""
    return canvas.evaluate(
        """it => {
            const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
            const dots = [...new Uint32Array(data.buffer)];
            const place = (at) => [[at % it.width, Math.floor(at / it.width)]];
            return dots.flatMap((dot, at) => (dot === dots.at(-1) ? [] : place(at)));
        }"""
    )


def test_the_pictures_the_pins_and_keys_that_are_let_go(site, listing):
    program = """10 CLS:POKE #700,128,0,0,0,0,0,0,1:LC 3,1:?CHR$(224);
        20 POKE #800,#21,#81,0,1:FOR I=0 TO 2:R=I2CW(#70,#800+I,1,#803,I=2):NEXT
        30 A=ANA(2):B=BTN(LEFT):WAIT 1:GOTO 30"""
    site.export(listing(program), "--device", "matrix", "--firmware", "1.2.3")
    page = site.visit()
    expect(page.locator("#caveat")).to_contain_text("estimate")
    expect(page.locator("#caveat")).to_be_visible()
    expect(page.locator("#headline")).to_contain_text("Last lap")
    assert lit_dots(page.locator("#picture")) == [[24, 8], [31, 15]]
    assert lit_dots(page.get_by_role("img", name="matrix"))

    button(page, "Debug").click()
    button(page, "Pins").click()
    page.get_by_role("slider", name="IN2").fill("300")
    button(page, "Variables").click()
    expect(variable(page, "A")).to_have_text("300")
    page.keyboard.down("ArrowLeft")
    expect(variable(page, "B")).to_have_text("1")
    page.keyboard.up("ArrowLeft")
    expect(variable(page, "B")).to_have_text("0")
    button(page, "More").click()
    button(page, "Keyboard").click()
    button(page, "LEFT").hover()
    page.mouse.down()
    expect(variable(page, "B")).to_have_text("1")
    page.mouse.up()
    expect(variable(page, "B")).to_have_text("0")

    button(page, "Pause").click()
    expect(button(page, "Go on")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("slider", name="Drag to go back in time")).to_have_value("1")
    box = page.locator("#screen").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 3.5 / 32, box["y"] + box["height"] * 1.5 / 24)
    expect(page.locator("#about-cell")).to_contain_text(f"#{0x900 + 32 + 3:X}")

    paste(page, "Try this:\n10 ?1\n20 ?2\n30 ?3\n40 ?4")
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_be_hidden()
    button(page, "■ Stop").click()
    shows(page, "Break in 30")
    page.keyboard.type("10 ?1/0\nrun\n")
    expect(page.locator("#notes li").first).to_have_class("error")
    button(page, "日本語").click()
    page.reload()
    expect(started(page).locator("html")).to_have_attribute("lang", "ja")


def test_a_new_export_replaces_the_kept_one_and_storage_may_be_blocked(site, listing):
    site.export(listing("10 ?111"))
    page = site.visit(context := site.visitor())
    shows(page, "111")
    page.evaluate("navigator.serviceWorker.ready")
    old = page.evaluate("caches.keys()")
    site.export(listing("10 ?222:SAVE 0"))
    context.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
            window, name, { get() { throw new DOMException("denied", "SecurityError") } })"""
    )
    page.reload()
    shows(page, "222\nFile error")
    expect(page.locator("#notes")).to_contain_text("it is blocked")
    page.evaluate("navigator.serviceWorker.ready.then(it => it.update())")
    while old[0] in (names := page.evaluate("caches.keys()")):
        page.wait_for_timeout(100)
    assert len(names) == 1


def test_without_a_service_worker_a_returning_visitor_gets_the_new_export(site, listing):
    site.export(listing("10 ?111"))
    os.utime(site.folder / "index.html", (0, 0))  # a browser takes so old a page to be unchanging
    context = site.visitor(service_workers="block")
    shows(site.visit(context), "111")
    site.export(listing("10 ?222"))
    shows(site.visit(context), "222")
    site.faults.clear()  # the old page looks for its own files first


def test_our_pyodide_keeps_wasm_gc_away_from_ios(site):
    site.export()
    for name in ("pyodide.js", "pyodide.asm.js"):
        assert "maxTouchPoints" in next(site.folder.glob(f"*/{name}")).read_text("utf-8")


def test_a_macs_keys_and_the_request_to_keep_storage(site):
    site.export()
    context = site.visitor()
    context.add_init_script(
        """Object.defineProperty(navigator, "platform", { value: "MacIntel" });
        const persist = async () => { document.body.dataset.persists = true };
        if (navigator.storage) navigator.storage.persist = persist"""
    )
    page = site.visit(context)
    for key, code, more in (
        ("å", "KeyC", {"altKey": True, "modifierAltGraph": True}),  # Option, as Firefox tells it
        ("KanjiMode", "Lang1", {}),
        ("KanjiMode", "Lang1", {}),
        ("Eisu", "Lang2", {}),
    ):
        for kind in ("keydown", "keyup"):
            page.dispatch_event("#typing", kind, {"key": key, "code": code, **more})
        page.keyboard.type("a")
    page.keyboard.press("Meta+Shift")
    page.keyboard.type("a\n")
    shows(page, "ｱｱAA\nSyntax")
    shows(page, "🐱")
    page.keyboard.type("save 1\n")
    expect(page.locator("body")).to_have_attribute("data-persists", "true")


def test_a_site_that_cannot_load_says_so(site):
    site.export("--lang", "ja")
    next(site.folder.glob("*/*.wasm")).unlink()
    (page := site.visitor().new_page()).goto(site.address)
    expect(page.get_by_role("status")).to_contain_text("ページを読みこめませんでした")
    expect(page.get_by_role("status")).to_contain_text("pyodide.asm.wasm: 404")
    site.faults.clear()


def machine_code_cases(count):
    """Random Thumb on R0 to R3, then a return; a fault is as good as any other result."""
    draw = random.Random(1)
    kinds = [(0, 0x1FDB), (0x2000, 0x1BFF), (0x4000, 0x3DB), (0x4000, 0x3DB), (0xB200, 0xDB)]
    kinds += [(0xBA00, 0x5B), (0xD000, 0x700), (0x5008, 0xE03), (0x6008, 0x1FC3)]
    for _ in range(count):
        words = [base | draw.getrandbits(16) & mask for base, mask in draw.choices(kinds, k=6)]
        words = ",".join(f"#{it:X}" for it in [*words, 0x4050, 0x4058, 0x4770])
        yield {"keys": f"LET[0],{words}:?USR(#800,{draw.randrange(0x700, 0x1000)})\n", "seconds": 1}
    for words in (
        "#2150,#0609,#5808",  # reads a port
        "#4902,#2220,#600A,#2001,#4770,0,#80,#5001",  # writes one
        "#2008,#0200,#6800",  # reads flash
        "#2000,#6000",  # writes it
        *("#DE00", "#DF00", "#BE00", "#FB90,#F0F1", "#B500,#E7FD", "#E7FE", "#3001,#E7FD"),
        *("#B100,#3001", "#B900,#3001", "#BF08,#3001"),  # which only later chips have
        *("#7A08", "#7A10", "#7010"),  # reads the font through R1 and R2, and writes it
        "#B0FF,#B0FF,#9000,#B07F,#B07F",  # goes deep into the stack
        "#B510,#24C6,#8824,#47A0,#BD10",  # calls a routine
        "#B510,#2107,#4798,#BD10",  # divides
        *("#A201,#4710,#BF00,#BF00,#2007", "#A201,#4790,#BF00,#BF00,#2007"),  # to even addresses
        *("#4672,#3A01,#4710", "#4672,#3A01,#B404,#BD00", "#4672,#3A01,#4697"),  # returns to them
        "#BF10,#BF20,#BF30,#BF40,#3001",  # hints
    ):
        yield {"keys": f"LET[0],{words},#4770:?USR(#800,#3FFC),IN(0)\n", "seconds": 0.05}


def test_the_recorded_cases_and_machine_code_give_the_desktops_results(site):
    recorded = [it for group in (*BEHAVIOUR, "forms") for it in rows(f"cases/{group}.jsonl")]
    others = [*rows("cases/timing.jsonl"), *machine_code_cases(300)]
    site.export()
    (site.folder / "blank.html").write_text('<link rel="icon" href="data:,">')
    (page := site.visitor().new_page()).goto(site.address + "blank.html")
    found = page.evaluate(
        """async ([app, source, cases]) => {
            const { startPython } = await import(`${app}/python.js`);
            const site = await (await fetch(`${app}/site.json`)).json();
            const python = await startPython(site, () => {});
            python.runPython(source);
            python.globals.set("cases", cases);
            return python.runPython("import json; json.dumps([*map(outcome, json.loads(cases))])");
        }""",
        [
            site.address + next(site.folder.glob("app-*")).name,
            (ROOT / "tests/recorded.py").read_text(),
            json.dumps(recorded + others),
        ],
    )
    found = json.loads(found)
    assert [*map(results, found[: len(recorded)])] == [*map(results, recorded)]
    for case, theirs in zip(others, found[len(recorded) :], strict=True):
        assert theirs == outcome(case), case["keys"]
