// The side's tabs.

import { onPanel, send } from "./bridge.js";
import { byId, keptList, make } from "./dom.js";

/** @typedef {{ labels: Record<string, string>, present: string[], open: string }} Tabs */

/** @type {Tabs} */
let tabs = { labels: {}, present: [], open: "" };

const showTabs = keptList(
  byId("tabs"),
  (/** @type {[string, string]} */ [name, label]) => {
    const element = make("button", { onclick: () => send("tab", name) }, label);
    element.setAttribute("aria-controls", name);
    const show = () => {
      element.ariaExpanded = `${name === tabs.open}`;
      element.style.visibility = tabs.present.includes(name) ? "" : "hidden";
    };
    return { element, show };
  },
  (tab) => tab,
);

onPanel("tabs", (/** @type {Tabs} */ shown) => {
  const isNew = shown.open !== tabs.open;
  tabs = shown;
  showTabs(Object.entries(tabs.labels));
  for (const panel of byId("tabbed").querySelectorAll(".panel"))
    panel.toggleAttribute("hidden", panel.id !== tabs.open);
  // On a phone it would open out of sight. It is drawn first, so that it has its size.
  if (isNew && tabs.open && tabs.open !== "variables")
    requestAnimationFrame(() =>
      document.getElementById(tabs.open)?.scrollIntoView({ block: "nearest" }),
    );
});
