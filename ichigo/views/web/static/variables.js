// The variables and the array, and the open loops and calls.

import { onPanel, send } from "./bridge.js";
import { byId, keptList, make, write } from "./dom.js";

/**
 * @typedef {object} Cell
 * @property {string | number} name
 * @property {string} label
 * @property {number} value
 * @property {boolean} has_changed
 * @property {boolean} is_watched
 */

const showCells = keptList(
  byId("cells"),
  (/** @type {Cell} */ { name, label }) => {
    const value = make("span");
    const element = make(
      "button",
      { onclick: () => send("variable", name) },
      make("b", {}, label),
      value,
    );
    const show = (/** @type {Cell} */ cell) => {
      write(value, `${cell.value}`);
      element.classList.toggle("changed", cell.has_changed);
      element.classList.toggle("watched", cell.is_watched);
    };
    return { element, show };
  },
  (cell) => cell.name,
);

onPanel("variables", (/** @type {{ stacks: string, cells: Cell[] }} */ { stacks, cells }) => {
  write(byId("stacks"), stacks);
  showCells(cells);
});
