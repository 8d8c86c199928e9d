// A real keyboard. Its text comes through a hidden field, so every layout and an IME work.

import { onPanel, send } from "./bridge.js";
import { byId } from "./dom.js";

// As session/input/keys.py's With.
export const [SHIFT, CONTROL, ALT, SYSTEM] = [1, 2, 4, 8];

/** @type {Record<string, string>} */
const NAMES = { Escape: "ESC", " ": "SPACE", KanaMode: "KANA", Hiragana: "KANA" };
const SENDS_A_CODE =
  /^(ESC|ENTER|BACKSPACE|DELETE|INSERT|HOME|END|PAGE\w+|LEFT|RIGHT|UP|DOWN|F[1-9])$/;
const IME_HAS_IT = 229;
const IS_MAC = navigator.platform.startsWith("Mac");

const field = byId("typing", HTMLTextAreaElement);
let shortcuts = ["b", "SPACE"];
let hasRightAlt = false;

onPanel("shortcuts", (/** @type {string[]} */ keys) => {
  shortcuts = ["b", "SPACE", ...keys];
});

/** @param {KeyboardEvent} event */
function nameOf({ key, code, altKey }) {
  if (code === "AltRight") return "RIGHT_ALT";
  if (IS_MAC && /^Lang[12]$/.test(code)) return code === "Lang1" ? "KANA_ON" : "KANA_OFF";
  // Option on a Mac turns a letter into a sign.
  const isPlain = /^[a-z0-9]$/i.test(key);
  if (altKey && !isPlain && /^(Key|Digit).$/.test(code)) return code.slice(-1).toLowerCase();
  const isCharacter = key.length === 1;
  return NAMES[key] ?? (isCharacter ? key.toLowerCase() : key.replace("Arrow", "").toUpperCase());
}

/** @param {KeyboardEvent} event */
function modifiersOf(event) {
  const shift = event.shiftKey ? SHIFT : 0;
  // Windows reports AltGr as Ctrl with Alt, and Firefox on a Mac reports Option as AltGr.
  const hasAltGr = event.getModifierState("AltGraph") && !IS_MAC;
  if (hasAltGr || (hasRightAlt && event.altKey)) return shift;
  const control = event.metaKey ? CONTROL | SYSTEM : event.ctrlKey ? CONTROL : 0;
  return shift | control | (event.altKey ? ALT : 0);
}

/**
 * @param {string} name
 * @param {number} modifiers
 */
function isShortcut(name, modifiers) {
  return shortcuts.includes(modifiers & SHIFT ? `Shift+${name}` : name);
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  // Safari ends a composition before the Enter that ended it.
  if (event.isComposing || event.keyCode === IME_HAS_IT || event.key === "Tab") return;
  hasRightAlt ||= event.code === "AltRight";
  const [name, modifiers] = [nameOf(event), modifiersOf(event)];
  let isOurs = SENDS_A_CODE.test(name) || name === "F10";
  if (modifiers & CONTROL) isOurs = isShortcut(name, modifiers);
  else if (modifiers & ALT) isOurs = /^[0-9a-v]$/.test(name);
  if (isOurs) event.preventDefault();
  if (name === "F10") send("keys");
  // F11 and F12 are the browser's, and the session repeats keys itself.
  else if (!event.repeat && !/^F1[12]$/.test(name)) send("down", name, modifiers);
}
field.addEventListener("keydown", takeKey);

field.addEventListener("keyup", (event) => {
  hasRightAlt &&= event.code !== "AltRight";
  // A Mac reports no key's release while Command is down.
  if (event.key === "Meta") send("blur");
  else send("up", nameOf(event), modifiersOf(event));
});

function takeText() {
  if (field.value) send("text", field.value);
  field.value = "";
}

field.addEventListener("input", (event) => {
  if (!(/** @type {InputEvent} */ (event).isComposing)) takeText();
});
field.addEventListener("compositionupdate", (event) => send("composition", event.data));
field.addEventListener("compositionend", () => {
  send("composition", "");
  takeText();
});
field.addEventListener("blur", () => send("blur"));

// A stray click or Tab must not make typing vanish. A control keeps only the keys that work it.
document.addEventListener("keydown", (event) => {
  if (event.target === field || document.querySelector("dialog[open]")) return;
  const [name, modifiers] = [nameOf(event), modifiersOf(event)];
  const isOnControl = event.target instanceof Element && event.target.matches("button, input, a");
  const isTheirs = isOnControl && /^(SPACE|ENTER|LEFT|RIGHT|UP|DOWN|HOME|END)$/.test(name);
  const isTyping = !isTheirs && (event.key.length === 1 || SENDS_A_CODE.test(name));
  const isCopy = name === "c" && `${getSelection()}`;
  if (!(modifiers & CONTROL ? isShortcut(name, modifiers) && !isCopy : isTyping)) return;
  field.focus({ preventScroll: true });
  takeKey(event);
});
