// The buttons, the status line and the rewind slider.

import { onPanel, send } from "./bridge.js";
import { byId, slide, write } from "./dom.js";
import { closeMenu, fitHeader } from "./header.js";

/**
 * @typedef {{ words: string, tip: string, is_possible: boolean, is_on: boolean }} Face
 * @typedef {{ title: string, game: string, words: string[], typing: string }} Status
 * @typedef {{ position: number, run_start: number | null, is_possible: boolean }} Rewind
 */

const rewind = byId("rewind", HTMLInputElement);
/** @type {Record<string, Face>} */
let faces = {};

/** Gives each button the words and the state of the action that it names. */
export function dressButtons() {
  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.action === undefined) continue;
    const { words = "", tip = "", is_possible, is_on } = faces[button.dataset.action] ?? {};
    write(button, words);
    button.title = tip;
    button.ariaLabel = words.length === 1 ? tip : null;
    button.ariaPressed = is_on ? "true" : null;
    // Not `disabled`, which would take the focus from someone who came by Tab.
    button.ariaDisabled = is_possible ? null : "true";
    button.hidden = !is_possible && "hides" in button.dataset;
  }
}

onPanel("actions", (/** @type {typeof faces} */ shown) => {
  faces = shown;
  dressButtons();
  document.body.classList.toggle("player", faces.workbench.is_possible);
  document.body.classList.toggle("debugging", faces.debug.is_on);
  fitHeader();
  byId("words").classList.toggle("paused", faces.pause.is_on);
});

onPanel("status", (/** @type {Status} */ { title, game, words, typing }) => {
  document.title = title;
  write(byId("title"), game);
  write(byId("words"), words.join("    "));
  write(byId("unfinished"), typing);
});

onPanel("rewind", (/** @type {Rewind} */ { position, run_start, is_possible }) => {
  rewind.disabled = !is_possible;
  slide(rewind, position);
  byId("run-start").hidden = run_start === null;
  byId("run-start").style.setProperty("--share", `${run_start}`);
});

rewind.addEventListener("input", () => send("seek", rewind.valueAsNumber));

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);

byId("app").addEventListener("click", ({ target, detail }) => {
  const control = target instanceof Element ? target.closest("button, input, canvas, .line") : null;
  // A button with words of its own names its action in `data-opens`.
  const action = control?.getAttribute("data-action") ?? control?.getAttribute("data-opens");
  if (action) send(action);
  if (control?.id !== "more" && !/slower|faster|speed$/.test(action ?? "")) closeMenu();
  // After the mouse, keys go on to the machine. One who came by Tab keeps their place.
  const isDone = control && (detail > 0 || action === "run");
  if (isDone && !document.querySelector("dialog[open]"))
    byId("typing").focus({ preventScroll: true });
});

// A browser makes no click while another finger is down, as a thumb on the pad is.
let isCrowded = false;
addEventListener("touchstart", ({ touches }) => {
  isCrowded = touches.length > 1;
});
addEventListener("touchend", (event) => {
  if (!isCrowded) return;
  for (const { target, clientX, clientY } of event.changedTouches) {
    const button = target instanceof Element ? target.closest("button") : null;
    const isHeldKey = button?.matches("#touch-keys *, #button");
    if (isHeldKey || !button?.contains(document.elementFromPoint(clientX, clientY))) continue;
    if (event.cancelable) event.preventDefault();
    button.click();
  }
});
