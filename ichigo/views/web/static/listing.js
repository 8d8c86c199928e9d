// The program, live: the running line, each line's share of the time, and its faults.

import { onPanel, send } from "./bridge.js";
import { isPaused } from "./controls.js";
import { byId, keptList, make, write } from "./dom.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Line
 * @property {number} number
 * @property {string} text
 * @property {number} percent
 * @property {string[]} findings
 * @property {boolean} has_breakpoint
 * @property {boolean} is_running
 * @property {boolean} is_blamed
 */

const READING_MS = 5000;
const listing = byId("listing");
let [most, touchedAt] = [1, -READING_MS];
/** @type {Element | null} */
let followed = null;

const showLines = keptList(
  listing,
  (/** @type {Line} */ { number, text, findings }) => {
    const share = make("span", { className: "share" });
    const element = make(
      "button",
      {
        className: "line",
        title: tr("Pause before this line"),
        onclick: () => send("breakpoint", number),
      },
      make("span", { className: "number" }, `${number}`),
      make("span", {}, text),
      share,
      ...findings.map((finding) => make("span", { className: "finding" }, finding)),
    );
    const show = (/** @type {Line} */ line) => {
      element.ariaPressed = `${line.has_breakpoint}`;
      element.classList.toggle("running", line.is_running);
      element.classList.toggle("blamed", line.is_blamed);
      write(share, line.percent ? `${line.percent}%` : "");
      share.style.setProperty("--filled", `${(100 * line.percent) / most}%`);
    };
    return { element, show };
  },
  (line) => [line.number, line.text, line.findings],
);

/** Keeps the marked line in sight, but not from under someone who is reading or choosing. */
function follow() {
  const marked = listing.querySelector(".blamed") ?? listing.querySelector(".running");
  const isStopped = isPaused() || marked?.matches(".blamed");
  const isReading = performance.now() < touchedAt + READING_MS || listing.matches(":focus-within");
  if (!(marked instanceof HTMLElement) || marked === followed || (isReading && !isStopped)) return;
  followed = marked;
  const top = marked.offsetTop - listing.scrollTop;
  if (top < 0 || top + marked.offsetHeight > listing.clientHeight) {
    listing.scrollTop = marked.offsetTop - listing.clientHeight / 3;
  }
}

for (const kind of ["pointermove", "pointerdown", "wheel"]) {
  listing.addEventListener(kind, () => (touchedAt = performance.now()), { passive: true });
}

onPanel("listing", (/** @type {{ room: string, lines: Line[] }} */ { room, lines }) => {
  most = Math.max(1, ...lines.map((line) => line.percent));
  write(byId("free"), room);
  byId("no-program").hidden = lines.length > 0;
  showLines(lines);
  follow();
});
