// The notes that are still true, all that there have been, and what has crossed the wires.

import { onPanel } from "./bridge.js";
import { dressButtons } from "./controls.js";
import { byId, make, write } from "./dom.js";

/** @typedef {{ level: string, text: string, has_button: boolean }} Note */

const remedy = byId("remedy");
let drawnShape = "";

/** @param {Note} note */
function drawn({ level, text, has_button }) {
  return make("li", { className: level }, make("span", {}, text), has_button ? remedy : "");
}

onPanel("notes", (/** @type {{ rows: Note[], action: string }} */ { rows, action }) => {
  // A button that is taken out of the page under a finger would lose its click.
  const list = byId("notes");
  const shape = JSON.stringify(rows.map((it) => [it.level, it.has_button]));
  if (shape !== drawnShape) list.replaceChildren(...rows.map(drawn));
  drawnShape = shape;
  for (const [at, span] of list.querySelectorAll("span").entries()) write(span, rows[at].text);
  remedy.dataset.action = action;
  dressButtons();
});

onPanel("history", (/** @type {Note[]} */ notes) =>
  byId("history").replaceChildren(...notes.map(drawn)),
);

onPanel("wires", (/** @type {{ kind: string, text: string }[]} */ rows) =>
  byId("wires").replaceChildren(...rows.map((it) => make("p", { className: it.kind }, it.text))),
);
