// The laps of the running program, beside any published time.

import { onPanel } from "./bridge.js";
import { byId, make, write } from "./dom.js";

/**
 * @typedef {{ label: string, filled: number, length: number, is_published: boolean }} Bar
 * @typedef {{ headline: string, bars: Bar[], caveat: string, has_published_time: boolean }} Stopwatch
 */

/** @param {Bar} bar */
function drawn({ label, filled, length, is_published }) {
  const element = make("div", { className: is_published ? "bar published" : "bar" }, label);
  element.style.setProperty("--filled", `${100 * filled}%`);
  element.style.setProperty("--length", `${100 * length}%`);
  return element;
}

onPanel("stopwatch", (/** @type {Stopwatch | null} */ times) => {
  byId("stopwatch").hidden = !times;
  if (!times) return;
  const { headline, bars, caveat, has_published_time } = times;
  write(byId("headline"), headline);
  byId("bars").replaceChildren(...bars.map(drawn));
  write(byId("caveat"), caveat);
  byId("caveat").hidden = !caveat;
  byId("compare").hidden = !has_published_time;
});
