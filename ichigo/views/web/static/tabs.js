// The side's tabs.

import { onPanel, send } from "./bridge.js";
import { byId, keptList, make } from "./dom.js";

/** @typedef {{ labels: Record<string, string>, present: string[], open: string }} Tabs */

/** @type {Tabs} */
let tabs = { labels: {}, present: [], open: "" };
let chosen = ""; // one that opens by itself must not scroll the screen away

const showTabs = keptList(
  byId("tabs"),
  (/** @type {[string, string]} */ [name, label]) => {
    const onclick = () => {
      chosen = name;
      send("tab", name);
    };
    const element = make("button", { onclick }, label);
    element.setAttribute("aria-controls", name);
    const show = () => {
      element.ariaExpanded = `${name === tabs.open}`;
      element.style.visibility = tabs.present.includes(name) ? "" : "hidden";
    };
    return { element, show };
  },
  (tab) => tab,
);

function showOpenTab() {
  const isDrawing = tabs.open === "glyph"; // which needs the game in sight too
  if (isDrawing) document.querySelector("main")?.scrollTo(0, 0);
  document
    .getElementById(isDrawing ? "glyph-grid" : tabs.open)
    ?.scrollIntoView({ block: "nearest" });
}

onPanel("tabs", (/** @type {Tabs} */ shown) => {
  const isNew = shown.open !== tabs.open;
  tabs = shown;
  showTabs(Object.entries(tabs.labels));
  for (const panel of byId("tabbed").querySelectorAll(".panel"))
    panel.toggleAttribute("hidden", panel.id !== tabs.open);
  // On a phone it would open out of sight. It is drawn first, so that it has its size.
  if (isNew && tabs.open && (tabs.open === chosen || tabs.open === "devices"))
    requestAnimationFrame(showOpenTab);
  if (isNew) chosen = "";
});
