// Keeps in sight what a person is working on. On a phone it may have been scrolled away.

import { onPanel } from "./bridge.js";
import { byId } from "./dom.js";

const field = byId("typing");

function showScreen() {
  byId("stage").scrollIntoView({ block: "nearest" });
}

function caret() {
  return document.querySelector("#listing .caret");
}

function showTyping() {
  if (caret()) caret()?.scrollIntoView({ block: "nearest" });
  else showScreen();
}

/** An IME puts its words beside the hidden field, so that goes where the letters do. */
function placeField() {
  const place = caret()?.getBoundingClientRect();
  field.classList.toggle("at-caret", Boolean(place));
  field.style.left = place ? `${place.left}px` : "";
  field.style.top = place ? `${place.top}px` : "";
}

// A run, or the answer to a command, is seen on the screen.
addEventListener("click", ({ target }) => {
  const starters = '[data-action="run"], #remedy, .items, #function-keys';
  if (target instanceof Element && target.closest(starters)) showScreen();
});

byId("touch-keys").addEventListener("pointerdown", showTyping);
field.addEventListener("input", showTyping);
field.addEventListener("keydown", ({ key }) => /^(Enter|Backspace)$/.test(key) && showTyping());
field.addEventListener("compositionstart", placeField);
onPanel("listing", placeField);

let isPanCakes = false;
onPanel("picture", (/** @type {import("./bitmap.js").Bitmap} */ { palette }) => {
  const hasColours = palette.length > 2;
  // It waits a frame, to have the last word over the Devices tab.
  if (hasColours && !isPanCakes) requestAnimationFrame(showScreen);
  isPanCakes = hasColours;
});
