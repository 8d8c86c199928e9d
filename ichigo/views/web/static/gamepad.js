// A gamepad, as the keys that a game reads.

import { onPanel, send } from "./bridge.js";
import { CONTROL } from "./keyboard.js";

const TILTED = 0.5;

/**
 * Each key's name, its text, the standard layout's buttons for it, and its stick's axis and side.
 * @type {[name: string, text: string, buttons: number[], axis?: number, side?: number][]}
 */
const KEYS = [
  ["UP", "", [12], 1, -1],
  ["DOWN", "", [13], 1, 1],
  ["LEFT", "", [14], 0, -1],
  ["RIGHT", "", [15], 0, 1],
  ["SPACE", " ", [0]],
  ["x", "x", [1]],
  ["b", "", [2, 3]], // with Ctrl, the board's button
  ["ENTER", "", [9]],
];

const held = new Set();
let isPlaying = false;

function follow() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  for (const [name, text, buttons, axis = 0, side = 0] of KEYS) {
    const isPressed = pads.some(
      (pad) => buttons.some((at) => pad.buttons[at]?.pressed) || pad.axes[axis] * side > TILTED,
    );
    if (held.has(name) && !isPressed) {
      held.delete(name);
      send("up", name, 0);
    } else if (isPressed && isPlaying && !held.has(name)) {
      held.add(name);
      send("down", name, name === "b" ? CONTROL : 0);
      if (text) send("text", text);
    }
  }
  requestAnimationFrame(follow);
}

// At the prompt its buttons would only type junk.
onPanel("isPlaying", (/** @type {boolean} */ shown) => {
  isPlaying = shown;
});
addEventListener("gamepadconnected", follow, { once: true });
