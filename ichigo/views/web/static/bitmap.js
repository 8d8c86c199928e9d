// Draws a picture of numbered colours, a pixel a dot.

import { decoded } from "./bytes.js";

/** @typedef {{ size: number[], dots: string | Uint8Array, palette: number[][] }} Bitmap */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Bitmap} bitmap
 */
export function drawBitmap(canvas, { size: [width, height], dots, palette }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const levels = palette.flatMap(([red, green, blue, alpha = 255]) => [red, green, blue, alpha]);
  const colours = new Uint32Array(new Uint8Array(levels).buffer);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const numbers = typeof dots === "string" ? decoded(dots) : dots;
  for (let at = 0; at < pixels.length; at++) pixels[at] = colours[numbers[at]];
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Uint8Array} rows the first eight are drawn
 */
export function drawGlyph(canvas, rows) {
  const dots = Uint8Array.from({ length: 64 }, (_, at) => (rows[at >> 3] >> (7 - (at & 7))) & 1);
  const clear = [0, 0, 0, 0];
  drawBitmap(canvas, { size: [8, 8], dots, palette: [clear, [255, 255, 255]] });
}
