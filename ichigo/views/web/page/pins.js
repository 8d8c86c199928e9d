// The pins: what the program drives, and sliders for what it reads.

import { onPart, send } from "./bridge.js";
import { byId, keptList, make, slide, write } from "./dom.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Pin
 * @property {string} name
 * @property {boolean} isOutput
 * @property {boolean} isLit
 * @property {number} level
 * @property {string} reading
 */

const FULL_SCALE = 1023;

const showPins = keptList(
  byId("pin-rows"),
  (/** @type {Pin} */ { name, isOutput }) => {
    const lamp = make("button", { disabled: isOutput }, name);
    const slider = make("input", { type: "range", max: `${FULL_SCALE}`, ariaLabel: name });
    const label = `${name}: ${tr("disconnect")}`;
    const unplug = make("button", { title: label, ariaLabel: label }, "×");
    const reading = make("span");
    lamp.onclick = () => send("input", name, slider.valueAsNumber <= FULL_SCALE / 2);
    slider.oninput = () => send("analogue", name, slider.valueAsNumber);
    unplug.onclick = () => send("input", name, null);
    const parts = isOutput ? [lamp, reading] : [lamp, slider, reading, unplug];
    const show = (/** @type {Pin} */ pin) => {
      lamp.ariaPressed = `${pin.isLit}`;
      slide(slider, pin.level);
      write(reading, pin.reading);
    };
    return { element: make("div", { className: "pin group" }, ...parts), show };
  },
  (pin) => pin.isOutput,
);

/** @param {number[]} levels */
function colourLed(levels) {
  const led = make("span");
  led.style.background = `rgb(${levels.join(" ")})`;
  return led;
}

onPart("pins", (/** @type {{ rows: Pin[], colours: number[][] }} */ { rows, colours }) => {
  showPins(rows);
  byId("colours").replaceChildren(...colours.map(colourLed));
});
