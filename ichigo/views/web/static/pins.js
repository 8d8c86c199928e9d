// The pins: what the program drives, and sliders for what it reads.

import { onPanel, send } from "./bridge.js";
import { byId, keptList, make, slide, write } from "./dom.js";
import { onHold } from "./holding.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Pin
 * @property {string} name
 * @property {boolean} is_output
 * @property {boolean} is_lit
 * @property {number} level
 * @property {string} reading
 */

const FULL_SCALE = 1023;

const showPins = keptList(
  byId("pin-rows"),
  (/** @type {Pin} */ { name, is_output }) => {
    const lamp = make("button", { disabled: is_output }, name);
    const slider = make("input", { type: "range", max: `${FULL_SCALE}`, ariaLabel: name });
    const label = `${name}: ${tr("disconnect")}`;
    const unplug = make("button", { title: label, ariaLabel: label }, "×");
    const reading = make("span");
    onHold(
      lamp,
      () => send("press_pin", name, true),
      () => send("press_pin", name, false),
    );
    slider.oninput = () => send("set_pin", name, slider.valueAsNumber);
    unplug.onclick = () => send("set_pin", name, null);
    const parts = is_output ? [lamp, reading] : [lamp, slider, reading, unplug];
    const show = (/** @type {Pin} */ pin) => {
      lamp.ariaPressed = `${pin.is_lit}`;
      slide(slider, pin.level);
      write(reading, pin.reading);
    };
    return { element: make("div", { className: "pin group" }, ...parts), show };
  },
  (pin) => pin.is_output,
);

/** @param {number[]} levels */
function colourLed(levels) {
  const led = make("span");
  led.style.background = `rgb(${levels.join(" ")})`;
  return led;
}

onPanel("pins", (/** @type {{ rows: Pin[], colours: number[][] }} */ { rows, colours }) => {
  showPins(rows);
  byId("colours").replaceChildren(...colours.map(colourLed));
});
