// The board's picture, its text for a screen reader, and the LED.

import { drawBitmap } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { isPaused } from "./controls.js";
import { byId, write } from "./dom.js";
import { tr } from "./words.js";

/** @typedef {{ text: string, columns: number, cell: number | null, about_cell: string }} Screen */

const [WIDTH, HEIGHT, FRAME] = [256, 192, 6];

const [stage, screen, marker] = [byId("stage"), byId("screen"), byId("cell")];
/** @type {Screen | undefined} */
let shown;

/** A dot is a whole number of pixels, unless they are too small to tell. */
function fit() {
  const room = Math.min((stage.clientWidth - FRAME) / WIDTH, (stage.clientHeight - FRAME) / HEIGHT);
  const whole = Math.floor(room * devicePixelRatio) / devicePixelRatio;
  const scale = whole && devicePixelRatio < 2 ? whole : room;
  Object.assign(screen.style, { width: `${WIDTH * scale}px`, height: `${HEIGHT * scale}px` });
}
new ResizeObserver(fit).observe(stage);

onPanel("picture", (/** @type {import("./bitmap.js").Bitmap} */ bitmap) =>
  drawBitmap(byId("picture", HTMLCanvasElement), bitmap),
);

onPanel("screen", (/** @type {Screen} */ latest) => {
  const { text, columns, cell, about_cell } = latest;
  shown = latest;
  write(byId("screen-text"), text);
  write(byId("about-cell"), about_cell);
  marker.hidden = cell === null;
  const [across, down] = [100 / columns, 100 / ((columns * HEIGHT) / WIDTH)];
  Object.assign(marker.style, {
    width: `${across}%`,
    height: `${down}%`,
    left: `${((cell ?? 0) % columns) * across}%`,
    top: `${Math.floor((cell ?? 0) / columns) * down}%`,
  });
});

onPanel("lamps", (/** @type {{ led: boolean, button: boolean }} */ { led, button }) => {
  for (const lamp of [screen, byId("led")]) lamp.classList.toggle("lit", led);
  byId("led").ariaLabel = led ? tr("the LED is on") : tr("the LED is off");
  byId("button").classList.toggle("lit", button);
});

// While the machine runs, a click only takes the keyboard.
byId("typing").addEventListener("click", ({ clientX, clientY }) => {
  if (!shown) return;
  const { left, top, width } = screen.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top].map((it) =>
    Math.floor((it * (shown?.columns ?? 0)) / width),
  );
  send("pick_cell", isPaused() ? y * shown.columns + x : null);
});
