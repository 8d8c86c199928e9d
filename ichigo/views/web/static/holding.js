// Buttons that act as keys: down for as long as a finger, the mouse or a key holds them.

import { send } from "./bridge.js";
import { byId } from "./dom.js";

/**
 * @param {HTMLElement} button
 * @param {() => void} down
 * @param {() => void} up
 */
export function onHold(button, down, up = () => {}) {
  const set = (/** @type {boolean} */ isDown) => {
    if (isDown === button.classList.contains("down")) return;
    button.classList.toggle("down", isDown);
    (isDown ? down : up)();
  };
  // A thumb may slide across the pad, so there no key holds on to it.
  const isOnPad = () => Boolean(button.closest(".pad:not(.spent)"));
  button.addEventListener("pointerdown", (event) => {
    if (!isOnPad()) button.setPointerCapture(event.pointerId);
    else if (button.hasPointerCapture(event.pointerId))
      button.releasePointerCapture(event.pointerId);
    byId("typing").focus({ preventScroll: true });
    set(true);
  });
  button.addEventListener("pointerenter", (event) => event.buttons && isOnPad() && set(true));
  for (const kind of ["pointerup", "pointerleave", "pointercancel"])
    button.addEventListener(kind, () => set(false));
  button.addEventListener("mousedown", (event) => event.preventDefault()); // it would take the focus
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("keydown", (event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    set(true);
  });
  button.addEventListener("keyup", () => set(false));
  button.addEventListener("blur", () => set(false));
  // A screen reader only clicks.
  button.addEventListener("click", (event) => {
    if (!event.detail) for (const isDown of [true, false]) set(isDown);
  });
}

/**
 * @param {HTMLElement} button
 * @param {string} name as session/input/keys.py knows it
 * @param {string} [text] what it types, if that is text
 */
export function actAsKey(button, name, text, modifiers = () => 0) {
  const down = () => {
    send("down", name, modifiers());
    if (text) send("text", text);
  };
  onHold(button, down, () => send("up", name, 0));
  return button;
}
