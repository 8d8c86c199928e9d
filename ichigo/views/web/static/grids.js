// The grids to draw on: a Life listing's first pattern, and a glyph.

import { drawBitmap, drawGlyph } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { decoded } from "./bytes.js";
import { byId, make, write } from "./dom.js";

const EMPTY = [45, 48, 69];
const FIRST_GLYPH = 0xe0;

/**
 * @param {string} name
 * @param {number[]} size
 * @param {number[]} ink
 * @returns {(cells: number[][]) => void} what shows the cells
 */
function grid(name, [columns, rows], ink) {
  const canvas = byId(`${name}-grid`, HTMLCanvasElement);
  const draw = (/** @type {PointerEvent} */ { type, offsetX, offsetY }) => {
    const x = Math.floor((offsetX * columns) / canvas.clientWidth);
    const y = Math.floor((offsetY * rows) / canvas.clientHeight);
    send(`draw_${name}`, x, y, type === "pointerdown");
  };
  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    draw(event);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && draw(event);
  canvas.style.setProperty("--columns", `${columns}`);
  canvas.style.setProperty("--rows", `${rows}`);
  return (cells) => {
    const dots = new Uint8Array(columns * rows);
    for (const [x, y] of cells) dots[y * columns + x] = 1;
    drawBitmap(canvas, { size: [columns, rows], dots, palette: [EMPTY, ink] });
  };
}

onPanel("life", grid("life", [32, 24], [95, 214, 138]));

const showGlyph = grid("glyph", [8, 8], [238, 240, 250]);
const choices = Array.from({ length: 32 }, (_, at) => {
  const code = FIRST_GLYPH + at;
  const canvas = make("canvas");
  const onclick = () => send("choose_glyph", code);
  return {
    code,
    canvas,
    button: make("button", { ariaLabel: `#${code.toString(16).toUpperCase()}`, onclick }, canvas),
  };
});
byId("glyph-choices").append(...choices.map((it) => it.button));

/** @typedef {{ chosen: number, cells: number[][], shapes: string, words: string[] }} Glyphs */
onPanel("glyph", (/** @type {Glyphs} */ { chosen, cells, shapes, words }) => {
  const rows = decoded(shapes);
  showGlyph(cells);
  write(byId("glyph-words"), words.join("\n"));
  for (const { code, canvas, button } of choices) {
    button.ariaPressed = `${code === chosen}`;
    drawGlyph(canvas, rows.subarray(8 * (code - FIRST_GLYPH)));
  }
});
