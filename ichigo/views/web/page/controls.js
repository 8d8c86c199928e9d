// The toolbar, the status line and the rewind slider.

import { onPart, send } from "./bridge.js";
import { byId, slide, write } from "./dom.js";

/**
 * @typedef {object} Controls
 * @property {string} title
 * @property {boolean} isPaused
 * @property {string} speed
 * @property {string} firmware
 * @property {number} position
 * @property {string[]} status
 * @property {string} typing
 * @property {boolean} missesPart
 * @property {boolean} usesPins
 */

const [more, rewind] = [byId("more"), byId("rewind", HTMLInputElement)];

onPart("controls", (/** @type {Controls} */ part) => {
  document.title = part.title ? `${part.title} - ichigo` : "ichigo";
  byId("pause").ariaPressed = `${part.isPaused}`;
  byId("words").classList.toggle("paused", part.isPaused);
  write(byId("speed"), part.speed);
  write(byId("firmware"), part.firmware);
  write(byId("words"), part.status.join("    "));
  write(byId("unfinished"), part.typing);
  byId("attach-missed").hidden = !part.missesPart;
  slide(rewind, part.position);
});

rewind.addEventListener("input", () => send("seek", rewind.valueAsNumber));
more.addEventListener("click", () => {
  more.ariaExpanded = `${more.ariaExpanded !== "true"}`;
});

byId("app").addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const action = button?.dataset.action;
  if (action) send(action);
  if (button !== more && !/slower|faster|realSpeed/.test(action ?? "")) more.ariaExpanded = "false";
  // After the mouse, keys go on to the machine. One who came by Tab keeps their place.
  const isDone = button && (detail > 0 || action === "run");
  if (isDone && !document.querySelector("dialog[open]"))
    byId("typing").focus({ preventScroll: true });
});
