// The program, live and open to edit: its colours, its faults and the running line.

import { onPanel, send } from "./bridge.js";
import { byId, keptList, make, write } from "./dom.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Line as session/panels/listing.py has it
 * @property {number} number
 * @property {string} text
 * @property {number} margin
 * @property {string} colours
 * @property {{ start: number, end: number, text: string }[]} tips
 * @property {number | null} caret
 * @property {string} refusal
 * @property {string[]} findings
 * @property {number[][]} faulty
 * @property {string} meant
 * @property {string[]} warnings
 * @property {number} size
 * @property {boolean} is_compiled
 * @property {number} percent
 * @property {string} breakpoint
 * @property {number[] | null} marked
 * @property {boolean} is_running
 * @property {boolean} is_blamed
 */

/** @typedef {{ number: number, is_urgent: boolean }} Mark */
/** @typedef {{ room: string, lines: Line[], mark: Mark | null }} Listed */

const READING_MS = 5000;
const listing = byId("listing");
let most = 1;
let touchedAt = -READING_MS;
let followed = "";

/**
 * Each character is an element, so that a click can say where the caret goes.
 * @param {Line} line
 */
function charactersOf({ text, colours, tips, caret, faulty, marked }) {
  return [...text, ...(caret === null ? [] : [" "])].map((character, place) => {
    const isIn = (/** @type {number[]} */ [start, end]) => start <= place && place < end;
    const tip = tips.find(({ start, end }) => isIn([start, end]));
    const span = make("span", { className: colours[place] ?? "" }, character);
    if (tip) span.title = tip.text;
    span.dataset.place = `${place}`;
    span.classList.toggle("faulty", faulty.some(isIn));
    span.classList.toggle("marked", Boolean(marked && isIn(marked)));
    span.classList.toggle("caret", place === caret);
    return span;
  });
}

/** @param {Line} line */
function aboutOf({ number, refusal, findings, meant, warnings, breakpoint }) {
  const button = (/** @type {string} */ action, /** @type {string} */ className, text = "") =>
    text && make("button", { className, onclick: () => send(action, number) }, text);
  return [
    refusal && make("p", { className: "refusal" }, refusal),
    ...findings.map((finding) => make("p", {}, finding)),
    ...warnings.map((warning) => make("p", { className: "warning" }, warning)),
    button("fix", "main", meant && tr("Fix: {line}").replace("{line}", () => meant)),
    button("condition", "condition", breakpoint),
  ];
}

/**
 * @param {number} number
 * @param {MouseEvent} event
 */
function edit(number, { target, clientX }) {
  if (!(target instanceof HTMLElement) || target.closest(".margin, .about button")) return;
  const { left, width } = target.getBoundingClientRect();
  const { place } = target.dataset;
  send("edit_line", number, ...(place ? [+place + Math.round((clientX - left) / width)] : []));
  byId("typing").focus({ preventScroll: true });
}

/** @param {Line} first */
function row({ number }) {
  const label = tr("Pause before this line");
  const margin = make("button", { className: "margin debugging", title: label, ariaLabel: label });
  const [digits, share] = ["number", "share debugging"].map((className) =>
    make("span", { className }),
  );
  const size = make("span", { className: "size", title: tr("The bytes that this line takes") });
  const code = make("button", { className: "code" });
  const about = make("div", { className: "about" });
  const element = make("div", { className: "line" }, margin, digits, code, size, share, about);
  margin.onclick = () => send("breakpoint", number);
  margin.hidden = !number;
  element.onclick = (event) => edit(number, event);
  let drawn = "";
  const show = (/** @type {Line} */ line) => {
    const { percent, is_running, is_blamed, ...look } = line;
    margin.ariaPressed = `${Boolean(line.breakpoint)}`;
    element.classList.toggle("running", is_running);
    element.classList.toggle("blamed", is_blamed);
    element.classList.toggle("editing", line.caret !== null || Boolean(line.refusal));
    write(share, percent ? `${percent}%` : "");
    share.style.setProperty("--filled", `${(100 * percent) / most}%`);
    if (drawn === JSON.stringify(look)) return;
    drawn = JSON.stringify(look);
    element.classList.toggle("compiled", line.is_compiled);
    write(size, line.size ? `${line.size}` : "");
    const characters = charactersOf(line);
    const invitation = make("span", { className: "new" }, tr("+ a new line"));
    digits.replaceChildren(...characters.slice(0, line.margin));
    code.replaceChildren(...(characters.length ? characters.slice(line.margin) : [invitation]));
    about.replaceChildren(...aboutOf(line));
  };
  return { element, show };
}

const showLines = keptList(listing, row, (line) => line.number);

/**
 * Keeps the marked line in sight, but not from under someone who is reading or choosing.
 * @param {Mark | null} mark
 * @param {Line[]} lines
 */
function follow(mark, lines) {
  const marked = listing.children[lines.findIndex((it) => it.number === mark?.number)];
  if (!mark || !(marked instanceof HTMLElement) || JSON.stringify(mark) === followed) return;
  const isReading = performance.now() < touchedAt + READING_MS || listing.matches(":focus-within");
  if (isReading && !mark.is_urgent) return;
  followed = JSON.stringify(mark);
  if (marked.matches(".editing")) {
    marked.scrollIntoView({ block: "nearest" }); // on a phone, the whole page may have to move
    return;
  }
  const top = marked.offsetTop - listing.scrollTop;
  if (top < 0 || top + marked.offsetHeight > listing.clientHeight) {
    listing.scrollTop = marked.offsetTop - listing.clientHeight / 3;
  }
}

for (const kind of ["pointermove", "pointerdown", "wheel"]) {
  listing.addEventListener(kind, () => (touchedAt = performance.now()), { passive: true });
}

// A control's own action decides whether the open line is stored first.
document.addEventListener("click", ({ target }) => {
  const spared = "button, input, a, dialog, .line, #touch, #screen";
  if (target instanceof Element && !target.closest(spared)) send("close_line");
});

onPanel("listing", (/** @type {Listed} */ { room, lines, mark }) => {
  most = Math.max(1, ...lines.map((line) => line.percent));
  write(byId("free"), room);
  byId("no-program").hidden = lines.length > 1;
  showLines(lines);
  follow(mark, lines);
});
