// Starts the page, or says why it cannot.

import { connect, send } from "./bridge.js";
import { browser } from "./browser.js";
import { byId } from "./dom.js";
import { followLinks } from "./opening.js";
import { FOLDER, startPython } from "./python.js";
import { language, startWords, tr } from "./words.js";
import "./controls.js";
import "./devices.js";
import "./dialog.js";
import "./gamepad.js";
import "./grids.js";
import "./keyboard.js";
import "./listing.js";
import "./following.js"; // after listing.js, which draws the caret
import "./notes.js";
import "./pins.js";
import "./screen.js";
import "./sound.js";
import "./stopwatch.js";
import "./tabs.js";
import "./touch.js";
import "./variables.js";

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** @param {string} advice */
function failure(advice) {
  return (/** @type {unknown} */ error) => {
    const cause = String(error).trim().split("\n").at(-1);
    byId("loading-words").replaceChildren(advice, document.createElement("br"), `(${cause})`);
    [bar.hidden, byId("app").hidden, byId("loading").hidden] = [true, true, false];
    console.error(error);
  };
}

async function start() {
  byId("no-script").remove();
  const site = await (await fetch(new URL("site.json", import.meta.url))).json();
  startWords(site.words, site.language);
  const python = await startPython(site, (share) => {
    bar.value = share;
  });
  const page = python.pyimport("ichigo.views.web.page").Page(browser, FOLDER, language());
  connect(page, (error) => {
    send("hide");
    failure(tr("The emulator has stopped by a fault of its own. Reload the page."))(error);
  });
  send("touch", matchMedia("(pointer: coarse)").matches);
  followLinks();
  [byId("app").hidden, byId("loading").hidden] = [false, true];
  byId("typing").focus({ preventScroll: true });
}

start().then(
  async () => {
    try {
      await navigator.serviceWorker.register("offline.js");
    } catch {
      // There is none over plain HTTP, or with storage blocked. The page then needs the network.
    }
  },
  (error) =>
    failure(
      tr("The page could not load. Check the connection and reload, or try a newer browser."),
    )(error),
);
