// Asks the session's question.

import { drawBitmap } from "./bitmap.js";
import { onPanel, send } from "./bridge.js";
import { byId, make } from "./dom.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {{ label: string, destroys: boolean }[]} buttons
 * @property {{ label: string, detail: string }[]} items
 * @property {string | null} entry
 * @property {import("./bitmap.js").Bitmap | null} code
 * @property {string[][]} table
 * @property {string[]} listing
 * @property {boolean} searches
 * @property {string} closing
 */

const CODE_PIXELS = 360;
const dialog = byId("question", HTMLDialogElement);

/** @param {import("./bitmap.js").Bitmap} code */
function qrCode(code) {
  const canvas = make("canvas", { role: "img", ariaLabel: tr("QR code") });
  drawBitmap(canvas, code);
  canvas.style.width = `${code.size[0] * Math.floor(CODE_PIXELS / code.size[0])}px`;
  return canvas;
}

/** @type {HTMLElement[]} */
let listed = [];

onPanel("found", (/** @type {number[] | null} */ places) => {
  const list = dialog.querySelector(".items");
  if (!places || !list) return;
  list.replaceChildren(...places.map((place) => listed[place]));
  if (!places.length) list.append(tr("Nothing was found. Try another word."));
  list.scrollTop = 0;
});

/** @param {Question} question */
function formFor({ title, text, buttons, items, entry, code, table, listing, searches, closing }) {
  const field = make("input", { value: entry ?? "", ariaLabel: title, readOnly: !buttons.length });
  const choices = [...buttons, ...items].map(({ label }, place) =>
    make("button", { type: "button", onclick: () => send("answer", place, field.value) }, label),
  );
  const own = choices.slice(0, buttons.length);
  listed = choices.slice(buttons.length);
  for (const [at, { destroys }] of buttons.entries())
    own[at].className = destroys ? "destroys" : at || searches ? "" : "main";
  for (const [at, { detail }] of items.entries())
    if (detail) listed[at].append(make("small", {}, detail));
  if (entry !== null && !searches) own[0]?.setAttribute("type", "submit"); // so Enter presses it
  const list = make("div", { className: "items" }, ...listed);
  if (searches) field.oninput = () => send("search", field.value);
  const cancel = make("button", { type: "button", onclick: () => send("answer", null, "") });
  cancel.append(closing);
  // A key meant for a game must not agree to anything.
  cancel.autofocus = entry === null && !items.length && !table.length;
  field.onfocus = () => field.select();
  const rows = table.map(([keys, meaning]) =>
    make("tr", {}, make("th", {}, keys), make("td", {}, meaning)),
  );
  const pieces = [
    make("h2", { id: "question-title" }, title),
    text && make("p", {}, text),
    rows.length && make("table", { tabIndex: 0 }, ...rows),
    listing.length && make("pre", { tabIndex: 0 }, listing.join("\n")),
    entry !== null && field,
    items.length && list,
    code && qrCode(code),
    make("div", { className: "group answers" }, ...own, cancel),
  ];
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (searches) send("search", field.value, true);
  };
  return make("form", { onsubmit }, ...pieces.filter((it) => it instanceof Element));
}

let isAsking = false;

onPanel("question", (/** @type {Question | null} */ question) => {
  isAsking = Boolean(question);
  dialog.close();
  if (question) {
    dialog.replaceChildren(formFor(question));
    dialog.showModal();
  }
});

// By Esc.
dialog.addEventListener("close", () => {
  if (isAsking && !dialog.open) send("answer", null, "");
});
