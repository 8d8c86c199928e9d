// What Python needs of the browser: host/browser/port.py describes it.

import { decoded } from "./bytes.js";
import { byId, make } from "./dom.js";
import { serial } from "./serial.js";

const folder = new URL(".", location.href);
let hasAskedToPersist = false;

/**
 * Each site on a host has names of its own. Even to mention blocked storage throws.
 * @param {() => Storage} open
 */
function storageIn(open) {
  const prefix = `ichigo:${folder.pathname}:`;
  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  const unlessBlocked = (use) => {
    try {
      return use(open());
    } catch {
      return undefined;
    }
  };
  return {
    get: (/** @type {string} */ name) =>
      unlessBlocked((storage) => storage.getItem(prefix + name)) ?? undefined,
    put(/** @type {string} */ name, /** @type {string} */ text) {
      try {
        open().setItem(prefix + name, text);
        // Not before the first SAVE, since Firefox puts the question to the user.
        if (name.endsWith(".bin") && !hasAskedToPersist) {
          hasAskedToPersist = true;
          navigator.storage?.persist?.().catch(() => {});
        }
        return undefined;
      } catch (error) {
        return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "blocked";
      }
    },
    remove: (/** @type {string} */ name) =>
      unlessBlocked((storage) => storage.removeItem(prefix + name)),
    names: () =>
      (unlessBlocked(Object.keys) ?? [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
  };
}

export const browser = {
  address: folder.href,
  storage: storageIn(() => localStorage),
  tab: storageIn(() => sessionStorage),
  serial,
  clipboard: {
    get: () => "", // what is pasted comes as an event
    put(/** @type {string} */ text) {
      if (navigator.clipboard) {
        navigator.clipboard.writeText(text).catch(() => {});
      } else {
        // Over plain HTTP, as in a classroom, there is only the old way.
        const fill = (/** @type {ClipboardEvent} */ event) => {
          event.clipboardData?.setData("text/plain", text);
          event.preventDefault();
        };
        // With nothing selected, WebKit copies only if `beforecopy` is cancelled.
        const done = new AbortController();
        for (const kind of /** @type {"copy"[]} */ (["beforecopy", "copy"]))
          document.addEventListener(kind, fill, { signal: done.signal });
        document.execCommand("copy");
        done.abort();
      }
    },
  },
  download(/** @type {string} */ name, /** @type {string} */ content) {
    const file = new Blob([decoded(content)], { type: "application/octet-stream" });
    // Over plain HTTP, as in a classroom, Chrome holds back all but a few kinds of file.
    const download = isSecureContext ? name : `${name}.txt`;
    make("a", { href: URL.createObjectURL(file), download }).click();
  },
  pick(/** @type {string} */ action) {
    const picker = byId("picker", HTMLInputElement);
    Object.assign(picker, { value: "", name: action, multiple: action === "upload" }).click();
  },
};
