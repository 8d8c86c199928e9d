// The board's picture, its text for a screen reader, and the LED.

import { drawBitmap } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { byId, write } from "./dom.js";
import { tr } from "./words.js";

/** @typedef {{ text: string, columns: number, cell: number | null, about_cell: string }} Screen */

const [WIDTH, HEIGHT, FRAME] = [256, 192, 14];

const [stage, screen, marker] = [byId("stage"), byId("screen"), byId("cell")];
/** @type {Screen | undefined} */
let shown;

const picture = byId("picture", HTMLCanvasElement);
const enlarged = byId("enlarged", HTMLCanvasElement);

/** The dots stay even at any size: they are enlarged a whole number of times, and then shrunk. */
function enlarge() {
  const times = Math.ceil((screen.clientWidth * devicePixelRatio) / picture.width) || 1;
  const [width, height] = [picture.width * times, picture.height * times];
  if (enlarged.width !== width || enlarged.height !== height)
    Object.assign(enlarged, { width, height });
  const context = enlarged.getContext("2d");
  if (context) context.imageSmoothingEnabled = false;
  context?.drawImage(picture, 0, 0, width, height);
}

new ResizeObserver(() => {
  const scale = Math.min(
    (stage.clientWidth - FRAME) / WIDTH,
    (stage.clientHeight - FRAME) / HEIGHT,
  );
  Object.assign(screen.style, { width: `${WIDTH * scale}px`, height: `${HEIGHT * scale}px` });
  enlarge();
}).observe(stage);

onPanel("picture", (/** @type {import("./bitmap.js").Bitmap} */ bitmap) => {
  drawBitmap(picture, bitmap);
  enlarge();
});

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

screen.addEventListener("click", ({ clientX, clientY }) => {
  byId("typing").focus({ preventScroll: true });
  if (!shown) return;
  const { left, top, width } = screen.getBoundingClientRect();
  const [x, y] = [clientX - left, clientY - top].map((it) =>
    Math.floor((it * (shown?.columns ?? 0)) / width),
  );
  send("pick_cell", y * shown.columns + x);
});
