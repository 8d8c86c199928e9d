// Starts Pyodide with this package in it.

import { cortexModule } from "./cortex.js";

export const FOLDER = "/ichigo";

/**
 * @typedef {object} Site
 * @property {string} engine the folder of Pyodide and rp2040js
 * @property {boolean} hasCortex
 * @property {number} bytes of the large files together
 *
 * @typedef {object} Pyodide
 * @property {(name: string) => any} pyimport
 * @property {(name: string, module: object) => void} registerJsModule
 * @property {(zip: ArrayBuffer, format: string, options: object) => void} unpackArchive
 */

const DOWNLOADS_SHARE = 0.85;

/**
 * @param {Site} site
 * @param {(share: number) => void} progress
 * @returns {Promise<Pyodide>}
 */
export async function startPython(site, progress) {
  const indexURL = new URL(`../${site.engine}/`, import.meta.url).href;
  const plainFetch = fetch;
  // Pyodide reports no progress, and waits for ever if a file fails, so we watch its fetches.
  const failed = new Promise((_, fail) => {
    let arrived = 0;
    globalThis.fetch = (address) =>
      counted(plainFetch(address), (bytes) => {
        arrived += bytes;
        progress(DOWNLOADS_SHARE * Math.min(arrived / site.bytes, 1));
      }).catch((error) => new Promise(() => fail(error)));
  });
  try {
    const [python, zip, cortex] = await Promise.race([
      failed,
      Promise.all([
        loadEngine(indexURL),
        fetch(new URL("python.zip", import.meta.url)).then((it) => it.arrayBuffer()),
        site.hasCortex ? import(`${indexURL}cortex-m0-core.js`) : undefined,
      ]),
    ]);
    python.unpackArchive(zip, "zip", { extractDir: FOLDER });
    python.pyimport("importlib").invalidate_caches();
    python.registerJsModule("ichigo_cortex", cortexModule(cortex?.CortexM0Core));
    progress((1 + DOWNLOADS_SHARE) / 2);
    await new Promise((done) => setTimeout(done, 20)); // for the bar to be drawn
    return python;
  } finally {
    globalThis.fetch = plainFetch;
  }
}

/** @param {string} indexURL */
async function loadEngine(indexURL) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  const env = { PYTHONPATH: FOLDER, PYTHONDONTWRITEBYTECODE: "1" };
  return loadPyodide({ indexURL, createPyodideModule, env });
}

/**
 * @param {Promise<Response>} coming
 * @param {(bytes: number) => void} count
 */
async function counted(coming, count) {
  const { ok, status, url, body } = await coming;
  if (!ok || !body) throw new Error(`${url}: ${status}`);
  const pieces = [];
  for (const reader = body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) break;
    pieces.push(value);
    count(value.length);
  }
  // WebAssembly refuses any other type, and not every host knows it.
  return new Response(new Blob(pieces, { type: url.endsWith(".wasm") ? "application/wasm" : "" }));
}
