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
