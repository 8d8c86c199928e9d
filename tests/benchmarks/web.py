"""The exported site, in Chromium."""

import sys
import time
from statistics import median

from helpers import ROOT

from ichigo.cli import main
from ichigo.host.npm import cached
from ichigo.views.web.site import PYODIDE

from .machine_code import compiled_text
from .measuring import ROUNDS

# From a key's event to the frame after the one that drew it. The cursor is 32 or 64 dots.
KEY_TIMER = """
window.delays = [];
let pressedAt, lit;
addEventListener("keydown", (event) => { pressedAt = event.timeStamp });
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
    put.call(this, image, x, y);
    if (this.canvas.id != "picture") return;
    const now = new Int32Array(image.data.buffer).filter((it) => it == -1).length % 32;
    const since = pressedAt;
    if (since && now != lit) requestAnimationFrame(() => delays.push(performance.now() - since));
    if (now != lit) [lit, pressedAt] = [now, 0];
};
"""
NEXT_READING = """() => new Promise((give) => {
    const words = document.getElementById("words");
    const read = () => give([parseFloat(words.textContent), performance.now() / 1000]);
    new MutationObserver(read).observe(words, { childList: true });
})"""


BARE = """<script type="module">
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
await loadPyodide({ createPyodideModule });
document.body.innerHTML = "<p id=screen-text>OK</p>";
</script>"""


def first_visits(address, folder):
    """A bare Pyodide, as npm gives it, is started in turn with the site."""
    from browsing import chromium

    (folder / "bare").mkdir()
    for name, content in {**cached(PYODIDE), "index.html": BARE.encode()}.items():
        (folder / "bare" / name.replace(".mjs", ".js")).write_bytes(content)
    starts = {"": [], "bare/": []}
    for path in [*starts] * ROUNDS:
        with chromium() as browser:
            page, start = browser.new_page(), time.perf_counter()
            page.goto(address + path)
            page.wait_for_function(
                "() => document.getElementById('screen-text')?.textContent.includes('OK')"
            )
            starts[path].append(time.perf_counter() - start)
    ours, bare = map(median, starts.values())
    print(f"Web, OK on a first visit: median {ours:.1f} s, most {max(starts['']):.1f} s")
    print(f"  that is {ours / bare:.2f} times the {bare:.1f} s of a bare Pyodide")


def web(options):
    from browsing import IS_READY, NOT_READY, chromium, paste, serving, started

    if not IS_READY:
        sys.exit(NOT_READY)
    main(["web", "--export", str(options.folder / "site")])
    with serving(options.folder / "site") as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        first_visits(address, options.folder / "site")
        with chromium() as browser:
            page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
            page.add_init_script(KEY_TIMER)
            page.goto(address)
            started(page).keyboard.type("a" * 100, delay=103)
            delays = page.evaluate("delays")
            print(f"Web, {len(delays)} keys on screen: median {median(delays):.0f} ms, "
                  f"most {max(delays):.0f} ms")  # fmt: skip
        life = (options.life or ROOT / "programs/life.bas").read_text(encoding="utf-8")
        game = "10 LC RND(32),23:?DEC$(I,3):I=I+1\n20 IF I%64=0 BEEP\n30 GOTO 10"
        usr = "10 LET[0],#3001,#E7FD\n20 A=USR(#800,0)\n30 END"
        programs = {"Life": life, "scrolling and beeping": game, "an endless USR": usr}
        programs["Life, compiled"] = compiled_text(life)
        programs["Life, asking to be compiled"] = "'ichigo: compile\n" + life
        for name, listing in programs.items():
            with chromium() as browser:
                page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
                page.goto(address)
                paste(started(page), listing)
                page.keyboard.press("F5")
                first = page.evaluate(NEXT_READING)
                time.sleep(60)
                emulated, host = (
                    b - a for a, b in zip(first, page.evaluate(NEXT_READING), strict=True)
                )
                print(f"Web, {name}: the pace over a minute is {emulated / host - 1:+.1%}")
