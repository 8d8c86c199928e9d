// A Life listing's first pattern, to draw on.

import { drawBitmap } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { byId } from "./dom.js";

const [COLUMNS, ROWS] = [32, 24];
const DEAD = [45, 48, 69];
const ALIVE = [95, 214, 138];
const grid = byId("life-grid", HTMLCanvasElement);

onPanel("life", (/** @type {number[][]} */ cells) => {
  const dots = new Uint8Array(COLUMNS * ROWS);
  for (const [x, y] of cells) dots[y * COLUMNS + x] = 1;
  drawBitmap(grid, { size: [COLUMNS, ROWS], dots, palette: [DEAD, ALIVE] });
});

/** @param {PointerEvent} event */
function draw({ type, offsetX, offsetY }) {
  const x = Math.floor((offsetX * COLUMNS) / grid.clientWidth);
  const y = Math.floor((offsetY * ROWS) / grid.clientHeight);
  send("draw_life", x, y, type === "pointerdown");
}

grid.addEventListener("pointerdown", (event) => {
  grid.setPointerCapture(event.pointerId);
  draw(event);
});
grid.addEventListener(
  "pointermove",
  (event) => grid.hasPointerCapture(event.pointerId) && draw(event),
);
