// The ways in for a program: the picker, a drop, a paste and the page's own address.

import { onPanel, send } from "./bridge.js";
import { encoded } from "./bytes.js";
import { byId, make } from "./dom.js";

const LARGEST_FILE = 1 << 20; // Python refuses a larger one by its size alone
const MOST_FILES = 500;
const MOST_DOTS = 32 * 64;

/** @param {File} file */
async function sendPicture(file) {
  const image = await createImageBitmap(file).catch(() => undefined);
  const { width, height } = image ?? { width: 0, height: 0 };
  let levels = null;
  if (image && width * height <= MOST_DOTS) {
    const context = make("canvas", { width, height }).getContext("2d");
    context?.drawImage(image, 0, 0);
    levels = encoded(new Uint8Array(context?.getImageData(0, 0, width, height).data ?? []));
  }
  send("picture", width, height, levels);
}

/**
 * @param {string} action
 * @param {File[]} files
 */
async function sendFiles(action, files) {
  const isPicture =
    action === "picture" || (files.length === 1 && files[0].type.startsWith("image/"));
  if (isPicture && files.length) return sendPicture(files[0]);
  const read = files.slice(0, MOST_FILES).map(async (file) => {
    const { name, size } = file;
    // A dropped folder cannot be read.
    const bytes = size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => {});
    return { name, size, content: bytes ? encoded(new Uint8Array(bytes)) : null };
  });
  if (files.length) send(action, await Promise.all(read));
  byId("typing").focus({ preventScroll: true });
}

const picker = byId("picker", HTMLInputElement);
picker.addEventListener("change", () => sendFiles(picker.name, [...(picker.files ?? [])]));

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length) sendFiles("open_files", files);
  else send("paste", event.dataTransfer?.getData("text/plain") ?? "");
});

document.addEventListener("paste", (event) => {
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  send("paste", event.clipboardData?.getData("text/plain") ?? "");
});

// A touch screen has no key for pasting.
const [pasting, pasted] = [byId("pasting", HTMLDialogElement), byId("pasted", HTMLTextAreaElement)];
byId("paste").addEventListener("click", () => {
  [pasted.value, pasting.returnValue] = ["", ""];
  pasting.showModal();
});
pasting.addEventListener("close", () => {
  if (pasting.returnValue) send("paste", `${pasted.value}\n`);
  byId("typing").focus({ preventScroll: true });
});

let isAtRisk = false;
onPanel("isAtRisk", (/** @type {boolean} */ shown) => {
  isAtRisk = shown;
});
addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());

/** The link then leaves the address, or a reload would put it over the visitor's changes. */
export function followLinks() {
  const open = () => {
    if (!location.hash) return;
    send("link", location.href);
    history.replaceState(null, "", location.pathname + location.search);
  };
  addEventListener("hashchange", open);
  open();
}
