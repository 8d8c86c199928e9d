// The page's own words, from the same catalogue as Python's.

import { repaint, send } from "./bridge.js";
import { browser } from "./browser.js";
import { byId } from "./dom.js";

/** @type {Record<string, string>} */
const NAMES = { en: "English", ja: "日本語" };

/** @type {Record<string, Record<string, string>>} */
let catalogues = {};

export function language() {
  return document.documentElement.lang;
}

/** @param {string} english */
export function tr(english) {
  return catalogues[language()]?.[english] ?? english;
}

/**
 * The visitor's last choice comes first, then the site's, and then the browser's.
 * @param {typeof catalogues} words
 * @param {string | null} sites
 */
export function startWords(words, sites) {
  catalogues = words;
  const texts = textsOfThePage();
  const other = () => Object.keys(words).find((code) => code !== language()) ?? "en";
  const speak = (/** @type {string} */ code) => {
    document.documentElement.lang = code;
    for (const [node, english] of texts) node.nodeValue = tr(english);
    Object.assign(byId("language"), { lang: other(), textContent: NAMES[other()] });
  };
  const wishes = [browser.storage.get("language"), sites, ...navigator.languages];
  speak(wishes.map((it) => it?.slice(0, 2) ?? "").find((code) => code in words) ?? "en");
  byId("language").addEventListener("click", () => {
    speak(other());
    browser.storage.put("language", language());
    send("language", language());
    repaint();
  });
}

/** @returns {[Node, string][]} */
function textsOfThePage() {
  const nodes = [...document.body.querySelectorAll("*")].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text),
    ...["title", "aria-label"].flatMap((name) => element.getAttributeNode(name) ?? []),
  ]);
  return nodes.map((node) => [node, node.nodeValue ?? ""]);
}
