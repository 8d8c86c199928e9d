// The on-screen keyboard, the pad for games, and the function keys that a Chromebook lacks.

import { drawGlyph } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { decoded } from "./bytes.js";
import { byId, make } from "./dom.js";
import { actAsKey, onHold } from "./holding.js";
import { CONTROL, SHIFT } from "./keyboard.js";
import { language, tr } from "./words.js";

const FUNCTIONS = ["CLS", "LOAD", "SAVE", "LIST", "RUN", "FREE", "OUT0", "VIDEO1", "FILES"];
const LETTERS = ["1234567890", "QWERTYUIOP", "ASDFGHJKL:", 'ZXCVBNM,="'];
const SIGNS = ["1234567890", "+-*/%=<>()", "?\"':;,.#$@", "[]&|^~!_`\\{}"];
// The 五十音 table, a column to a consonant. Signs fill its gaps, and the small kana follow.
const KANA = ["ｱｶｻﾀﾅﾊﾏﾔﾗﾜｧｬﾞ", "ｲｷｼﾁﾆﾋﾐ｢ﾘ･ｨｭﾟ", "ｳｸｽﾂﾇﾌﾑﾕﾙｦｩｮｰ", "ｴｹｾﾃﾈﾍﾒ｣ﾚ､ｪｯ｡", "ｵｺｿﾄﾉﾎﾓﾖﾛﾝｫ¥ "];
const CALM_MS = 800;
const [FIRST_KANA, HALF_WIDTH_KANA] = [0xa0, 0xff60];
/** @type {Record<string, string>} */
const FACES = {
  ...{ LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓", BACKSPACE: "⌫" },
  ...{ ESC: "Esc", ENTER: "Enter", SPACE: "Space", x: "X", BTN: "BTN" },
};

const keys = byId("touch-keys");
let [touchedAt, calming] = [-CALM_MS, 0];
let glyphs = new Uint8Array();
let [page, isShifted, builtIn] = ["letters", false, ""];

/** @param {string} name */
function named(name) {
  const isWide = ["SPACE", "ENTER"].includes(name);
  const key = make("button", { className: `named${isWide ? " wide" : ""}` }, FACES[name]);
  key.ariaLabel = name;
  key.style.gridArea = name;
  if (name === "BTN") return actAsKey(key, "b", "", () => CONTROL);
  return actAsKey(key, name, { SPACE: " ", x: "x" }[name]);
}

/** @param {string} text */
function character(text) {
  const face = isShifted ? text.toLowerCase() : text;
  return actAsKey(make("button", {}, face), text.toLowerCase(), text, () =>
    isShifted ? SHIFT : 0,
  );
}

/** @param {number} code */
function glyph(code) {
  const isKana = code > FIRST_KANA && code < 0xe0;
  const ariaLabel = isKana
    ? String.fromCharCode(HALF_WIDTH_KANA + code - FIRST_KANA)
    : `CHR$(${code})`;
  const canvas = make("canvas");
  drawGlyph(canvas, glyphs.subarray(8 * code));
  const key = make("button", { ariaLabel }, canvas);
  onHold(key, () => send("type_code", code));
  return key;
}

/** @param {string} face a half-width kana, ¥, or a space for a gap */
function kana(face) {
  if (face === " ") return make("span", { className: "gap" });
  return glyph(FIRST_KANA + (face === "¥" ? 0 : face.charCodeAt(0) - HALF_WIDTH_KANA));
}

/**
 * Those codes in five rows.
 * @param {number[]} starts of runs of 32
 */
function glyphRows(...starts) {
  const codes = starts.flatMap((start) => Array.from({ length: 32 }, (_, at) => start + at));
  return [0, 1, 2, 3, 4].map((row) => codes.slice(13 * row, 13 * row + 13).map(glyph));
}

function shiftKey() {
  const key = make(
    "button",
    { className: "named", ariaLabel: "SHIFT", ariaPressed: `${isShifted}` },
    "⇧",
  );
  key.addEventListener("click", () => {
    isShifted = !isShifted;
    build();
  });
  return key;
}

/** @param {HTMLElement[][]} rows */
function withEditingKeys(rows) {
  const last = ["LEFT", "UP", "DOWN", "RIGHT", "SPACE", "BACKSPACE", "ENTER"].map(named);
  return [...rows, [shiftKey(), ...last]].map((row) => make("div", { className: "group" }, ...row));
}

/** @type {Record<string, { label: () => string, keys: () => HTMLElement[] }>} */
const PAGES = {
  letters: {
    label: () => "ABC",
    keys: () => withEditingKeys(LETTERS.map((row) => [...row].map(character))),
  },
  signs: {
    label: () => "?+(",
    keys: () => withEditingKeys(SIGNS.map((row) => [...row].map(character))),
  },
  pictures: { label: () => tr("Pictures"), keys: () => withEditingKeys(glyphRows(0xe0, 0x80)) },
  kana: {
    label: () => tr("Kana"),
    keys: () => withEditingKeys(KANA.map((row) => [...row].map(kana))),
  },
  pad: {
    label: () => tr("Pad"),
    keys: () => ["UP", "LEFT", "RIGHT", "DOWN", "x", "SPACE", "ESC", "ENTER", "BTN"].map(named),
  },
};

const pageButtons = Object.keys(PAGES).map((name) =>
  make("button", { name, onclick: () => turnTo(name) }),
);
byId("touch-pages").append(...pageButtons);

/** @param {string} name */
function turnTo(name) {
  clearTimeout(calming); // or it would undo the person's own choice
  page = name;
  build();
}

function build() {
  for (const button of pageButtons) {
    button.textContent = PAGES[button.name].label();
    button.ariaPressed = `${button.name === page}`;
  }
  for (const key of keys.querySelectorAll(".down")) key.dispatchEvent(new Event("pointercancel"));
  keys.className = page;
  keys.replaceChildren(...PAGES[page].keys());
  builtIn = language();
}

/** @param {boolean} isShown */
function showKeyboard(isShown) {
  [byId("touch").hidden, byId("show-keys").ariaPressed] = [!isShown, `${isShown}`];
}

// A game that redraws its characters must not take a key from under a finger.
onPanel("glyphs", (/** @type {string} */ shown) => {
  glyphs = decoded(shown);
  if (builtIn !== language()) build();
});
onPanel("touchKeys", (/** @type {{ page: string } | null} */ wanted) => {
  clearTimeout(calming);
  keys.classList.remove("spent");
  if (wanted?.page === "pad" && page !== "pad") turnTo("pad");
  else if (wanted?.page === "letters" && page === "pad") leavePad();
});

/** A thumb goes on tapping when a game ends, so the pad does nothing until it has been still. */
function leavePad() {
  keys.classList.add("spent");
  clearTimeout(calming);
  const wait = touchedAt + CALM_MS - performance.now();
  if (wait > 0) calming = setTimeout(leavePad, wait);
  else turnTo("letters");
}

keys.addEventListener(
  "pointerdown",
  (event) => {
    touchedAt = performance.now();
    if (keys.matches(".spent")) event.stopPropagation();
  },
  { capture: true },
);
showKeyboard(matchMedia("(pointer: coarse)").matches);
byId("show-keys").addEventListener("click", () => showKeyboard(Boolean(byId("touch").hidden)));
actAsKey(byId("button"), "b", "", () => CONTROL);

for (const [at, meaning] of FUNCTIONS.entries()) {
  const name = `F${at + 1}`;
  const key = make("button", {}, make("small", {}, name), meaning);
  // A click, and not a hold, so that a finger can scroll the row.
  key.addEventListener("click", () => {
    for (const action of ["down", "up"]) send(action, name, 0);
  });
  byId("function-keys").lastElementChild?.before(key);
}
