// The attached devices, a card each.

import { drawBitmap } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { byId, keptList, make, slide, write } from "./dom.js";

/**
 * @typedef {{ label: string, lowest: number, highest: number, step: number, value: number }} Slider
 *
 * @typedef {object} Device
 * @property {string} name
 * @property {string} title
 * @property {import("./bitmap.js").Bitmap | null} bitmap
 * @property {boolean} has_round_dots
 * @property {string} text that the bitmap shows
 * @property {string[]} lines
 * @property {Slider[]} sliders
 * @property {[pin: string, degrees: number][]} arms
 */

/** @param {Device["arms"][0]} arm */
function drawnArm([pin, degrees]) {
  const arm = make("span", { className: "arm" }, `${pin}\n${degrees}°`);
  arm.style.setProperty("--angle", `${degrees}deg`);
  return arm;
}

/** @param {Device} first */
function card({ name, bitmap, has_round_dots, sliders }) {
  const [title, lines, canvas] = [make("h3"), make("p"), make("canvas", { role: "img" })];
  canvas.classList.toggle("round", has_round_dots);
  const arms = make("div", { className: "arms group" });
  const oninput = () =>
    send(
      "sense",
      name,
      inputs.map((it) => it.valueAsNumber),
    );
  /** @type {HTMLInputElement[]} */
  const inputs = sliders.map(({ lowest, highest, step }) =>
    make("input", { type: "range", min: lowest, max: highest, step, oninput }),
  );
  const labels = inputs.map((it, at) =>
    make("label", { className: "group" }, sliders[at].label, it),
  );
  const show = (/** @type {Device} */ device) => {
    write(title, device.title);
    write(lines, device.lines.join(" "));
    canvas.ariaLabel = device.text || name;
    if (device.bitmap) drawBitmap(canvas, device.bitmap);
    for (const [at, input] of inputs.entries()) slide(input, device.sliders[at].value);
    arms.replaceChildren(...device.arms.map(drawnArm));
  };
  const parts = [title, ...(bitmap ? [canvas] : []), lines, arms, ...labels];
  return {
    element: make("div", { role: "group", ariaLabel: name }, ...parts),
    show,
  };
}

const showCards = keptList(byId("cards"), card, (device) => device.name);

onPanel("devices", (/** @type {Record<string, Device>} */ cards) =>
  showCards(Object.entries(cards).map(([name, it]) => ({ ...it, name }))),
);
