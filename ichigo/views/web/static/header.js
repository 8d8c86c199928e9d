// The header shows as many buttons as fit, and keeps the rest in a menu.

import { byId } from "./dom.js";

const GAP = 4; // as in a .group
const [bar, more, menu] = [byId("bar"), byId("more"), byId("menu")];
const header = /** @type {HTMLElement} */ (bar.parentElement);
const items = [...bar.children];

/** Moves only the buttons that must move, since one that does loses the focus. */
export function fitHeader() {
  const widths = items.map((it) => it.getBoundingClientRect().width).map((it) => it && it + GAP);
  const widthOf = (/** @type {number} */ count) =>
    widths.slice(0, count).reduce((sum, it) => sum + it, -GAP);
  const room = header.getBoundingClientRect().right - 2 * GAP - bar.getBoundingClientRect().left;
  let count = items.length;
  more.hidden = widthOf(count) <= room || document.body.matches(".player");
  while (!more.hidden && count && widthOf(count) > room - more.offsetWidth - GAP) count -= 1;
  bar.append(...items.slice(bar.children.length, count));
  menu.prepend(...[...bar.children].slice(count));
  if (more.hidden) closeMenu();
}

export function closeMenu() {
  more.ariaExpanded = "false";
}

new ResizeObserver(() => requestAnimationFrame(fitHeader)).observe(header);

more.addEventListener("click", () => {
  more.ariaExpanded = `${more.ariaExpanded !== "true"}`;
});

// Esc closes the menu, and then goes no further.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || more.ariaExpanded !== "true") return;
    closeMenu();
    event.stopPropagation();
  },
  { capture: true },
);
