// The side's tabs.

import { onPanel, send } from "./bridge.js";
import { byId, keptList, make } from "./dom.js";

let opened = "";

const showTabs = keptList(
  byId("tabs"),
  (/** @type {[string, string]} */ [name, label]) => {
    const element = make("button", { onclick: () => send("tab", name) }, label);
    element.setAttribute("aria-controls", name);
    const show = () => {
      element.ariaExpanded = `${name === opened}`;
    };
    return { element, show };
  },
  (tab) => tab,
);

onPanel("tabs", (/** @type {{ labels: Record<string, string>, open: string }} */ tabs) => {
  opened = tabs.open;
  showTabs(Object.entries(tabs.labels));
  for (const panel of byId("tabbed").querySelectorAll(".panel"))
    panel.toggleAttribute("hidden", panel.id !== opened);
});
