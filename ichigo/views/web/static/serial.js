// Web Serial, as calls that never wait. host/browser/cable.py asks at each frame how it stands.

import { decoded, encoded } from "./bytes.js";

/**
 * @typedef {object} SerialPort
 * @property {(options: object) => Promise<void>} open
 * @property {() => Promise<void>} close
 * @property {ReadableStream<Uint8Array> | null} readable
 * @property {WritableStream<Uint8Array>} writable
 *
 * @typedef {object} Link one use of a port
 * @property {string} state
 * @property {number[]} arrived
 * @property {ReadableStreamDefaultReader<Uint8Array>} [reader]
 * @property {WritableStreamDefaultWriter<Uint8Array>} [writer]
 */

/** @type {Record<string, string>} */
const REFUSALS = { NotFoundError: "cancelled", SecurityError: "blocked" };

/** @type {Link} */
let link = { state: "closed", arrived: [] };
let closed = Promise.resolve();

/**
 * Keeps what arrives until the link is closed. An error such as an overrun ends only one stream.
 * @param {SerialPort} port
 * @param {Link} own
 */
async function read(port, own) {
  while (port.readable && own.state === "open") {
    own.reader = port.readable.getReader();
    try {
      for (let it = await own.reader.read(); !it.done; it = await own.reader.read())
        own.arrived.push(...it.value);
      break;
    } catch {
      // If the cable is out, `readable` is now null.
    } finally {
      own.reader.releaseLock();
    }
  }
}

/**
 * @param {Promise<SerialPort>} chosen
 * @param {Link} own
 */
async function use(chosen, own) {
  const port = await chosen;
  await closed;
  await port.open({ baudRate: 115200, bufferSize: 4096 });
  own.writer = port.writable.getWriter();
  if (own.state === "opening") own.state = "open";
  closed = read(port, own).then(async () => {
    own.state = "lost";
    await own.writer?.close().catch(() => {}); // which lets the last keys out
    own.writer?.releaseLock();
    await port.close().catch(() => {});
  });
}

export const serial = {
  open() {
    const own = { state: isSecureContext ? "missing" : "insecure", arrived: [] };
    const ports = /** @type {{ serial?: { requestPort(): Promise<SerialPort> } }} */ (navigator);
    link = own;
    if (!ports.serial) return;
    own.state = "opening";
    use(ports.serial.requestPort(), own).catch(({ name }) => {
      own.state = REFUSALS[name] ?? "busy";
    });
  },
  state: () => link.state,
  write(/** @type {string} */ data) {
    link.writer?.write(decoded(data)).catch(() => {});
  },
  take: () => encoded(Uint8Array.from(link.arrived.splice(0))),
  close() {
    link.state = "closed";
    link.reader?.cancel().catch(() => {});
  },
};
