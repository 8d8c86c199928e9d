// The notes that are still true, all that there have been, and what has crossed the wires.

import { onPanel } from "./bridge.js";
import { dressButtons } from "./controls.js";
import { byId, make } from "./dom.js";

/** @typedef {{ level: string, text: string }} Note */

/** @param {Note} note */
function drawn({ level, text }) {
  return make("li", { className: level }, text);
}

onPanel("notes", (/** @type {{ rows: Note[], action: string }} */ { rows, action }) => {
  byId("notes").replaceChildren(...rows.map(drawn));
  byId("remedy").dataset.action = action;
  dressButtons();
});

onPanel("history", (/** @type {Note[]} */ notes) =>
  byId("history").replaceChildren(...notes.map(drawn)),
);

onPanel("wires", (/** @type {{ kind: string, text: string }[]} */ rows) =>
  byId("wires").replaceChildren(...rows.map((it) => make("p", { className: it.kind }, it.text))),
);
