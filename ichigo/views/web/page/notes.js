// The notes that are still true, all that there have been, and what has crossed the wires.

import { onPart } from "./bridge.js";
import { byId, make, write } from "./dom.js";

/** @typedef {[level: string, text: string]} Note */

/** @param {Note} note */
function drawn([className, text]) {
  return make("li", { className }, text);
}

// The newest first, but an error is what the user is looking for.
onPart("notes", (/** @type {Note[]} */ notes) => {
  const errors = notes.filter(([level]) => level === "error");
  const others = notes.filter(([level]) => level !== "error");
  byId("notes").replaceChildren(...[...others, ...errors].reverse().map(drawn));
});

onPart("history", (/** @type {Note[]} */ notes) => {
  byId("history").replaceChildren(...notes.map(drawn));
  byId("history").scrollTop = byId("history").scrollHeight;
});

onPart("wires", (/** @type {string[]} */ lines) => write(byId("wires"), lines.join("\n")));
