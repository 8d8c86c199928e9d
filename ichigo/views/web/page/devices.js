// The attached devices, a card each.

import { drawBitmap } from "./bitmap.js";
import { onPart, send } from "./bridge.js";
import { byId, keptList, make, slide, write } from "./dom.js";

/**
 * @typedef {object} Device
 * @property {string} name
 * @property {string} title
 * @property {import("./bitmap.js").Bitmap | null} bitmap
 * @property {string} text that the bitmap shows
 * @property {string[]} lines
 * @property {[label: string, min: number, max: number, step: number, value: number][]} sliders
 * @property {[pin: string, degrees: number][]} arms
 */

/** @param {Device["arms"][0]} arm */
function drawnArm([pin, degrees]) {
  const arm = make("span", { className: "arm" }, `${pin}\n${degrees}°`);
  arm.style.setProperty("--angle", `${degrees}deg`);
  return arm;
}

/** @param {Device} first */
function card({ name, bitmap, sliders }) {
  const [title, lines, canvas] = [make("h3"), make("p"), make("canvas", { role: "img" })];
  const arms = make("div", { className: "arms group" });
  const oninput = () =>
    send(
      "sense",
      name,
      inputs.map((it) => it.valueAsNumber),
    );
  /** @type {HTMLInputElement[]} */
  const inputs = sliders.map(([, min, max, step]) =>
    make("input", { type: "range", min: `${min}`, max: `${max}`, step: `${step}`, oninput }),
  );
  const labels = inputs.map((it, at) => make("label", { className: "group" }, sliders[at][0], it));
  const show = (/** @type {Device} */ device) => {
    write(title, device.title);
    write(lines, device.lines.join(" "));
    canvas.ariaLabel = device.text || name;
    if (device.bitmap) drawBitmap(canvas, device.bitmap);
    for (const [at, input] of inputs.entries()) slide(input, device.sliders[at][4]);
    arms.replaceChildren(...device.arms.map(drawnArm));
  };
  const parts = [title, ...(bitmap ? [canvas] : []), lines, arms, ...labels];
  return {
    element: make("div", { className: name, role: "group", ariaLabel: name }, ...parts),
    show,
  };
}

onPart(
  "devices",
  keptList(byId("cards"), card, (device) => device.name),
);
