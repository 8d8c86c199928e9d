// Which of the side's tabs is open. Pins and devices come forward when they are new.

import { onPart, send } from "./bridge.js";
import { byId } from "./dom.js";

const tabs = [...byId("tabs").children].map((button) => ({
  button,
  name: button.getAttribute("aria-controls") ?? "",
}));
let [deviceCount, usedPins] = [0, false];

/** @param {string} chosen */
function open(chosen) {
  for (const { button, name } of tabs) {
    button.ariaExpanded = `${name === chosen}`;
    byId(name).hidden = name !== chosen;
  }
  send("tab", chosen);
}

for (const { button, name } of tabs) button.addEventListener("click", () => open(name));
open("variables");

onPart("devices", (/** @type {unknown[]} */ { length }) => {
  if (length > deviceCount) open("devices");
  deviceCount = length;
});

onPart("controls", (/** @type {import("./controls.js").Controls} */ { usesPins }) => {
  if (usesPins && !usedPins && byId("devices").hidden) open("pins");
  usedPins = usesPins;
});
