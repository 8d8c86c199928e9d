// The way to page.py: actions go there, and the parts that have changed come back.

/** @typedef {{ act(message: string): void, frame(): string }} Page */

/** @type {Page | undefined} */
let page;
/** @type {Map<string, ((part: any) => void)[]>} */
const painters = new Map();
/** @type {Record<string, unknown>} */
const latest = {};

/**
 * @param {string} action
 * @param {unknown[]} values
 */
export function send(action, ...values) {
  page?.act(JSON.stringify([action, ...values]));
}

/**
 * @template T
 * @param {string} name of a part in scene.py
 * @param {(part: T) => void} paint
 */
export function onPart(name, paint) {
  painters.set(name, [...(painters.get(name) ?? []), paint]);
}

/** @param {Record<string, unknown>} parts */
function paint(parts) {
  for (const [name, part] of Object.entries(parts)) {
    for (const painter of painters.get(name) ?? []) painter(part);
  }
}

export function repaint() {
  paint({ ...latest, sound: null });
}

/**
 * A browser gives a hidden tab no frames, and the pacer does not make up for the gap.
 * @param {Page} started
 * @param {(error: unknown) => void} fail
 */
export function connect(started, fail) {
  page = started;
  const frame = () => {
    try {
      const parts = document.hidden ? {} : JSON.parse(started.frame());
      paint(parts);
      Object.assign(latest, parts);
      requestAnimationFrame(frame);
    } catch (error) {
      fail(error);
    }
  };
  requestAnimationFrame(frame);
  document.addEventListener("visibilitychange", () => send("hide"));
  addEventListener("pagehide", () => send("hide"));
}
