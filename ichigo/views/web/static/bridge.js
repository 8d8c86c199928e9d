// The way to page.py: actions go there, and the panels that have changed come back.

/** @typedef {{ act(message: string): void, frame(): string }} Page */

/** @type {Page | undefined} */
let page;
/** @type {Map<string, ((shown: any) => void)[]>} */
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
 * @param {string} name as page.py has it
 * @param {(shown: T) => void} paint
 */
export function onPanel(name, paint) {
  painters.set(name, [...(painters.get(name) ?? []), paint]);
}

/** @param {Record<string, unknown>} panels */
function paint(panels) {
  for (const [name, shown] of Object.entries(panels)) {
    for (const painter of painters.get(name) ?? []) painter(shown);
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
      const panels = document.hidden ? {} : JSON.parse(started.frame());
      paint(panels);
      Object.assign(latest, panels);
      requestAnimationFrame(frame);
    } catch (error) {
      fail(error);
    }
  };
  requestAnimationFrame(frame);
  document.addEventListener("visibilitychange", () => send("hide"));
  addEventListener("pagehide", () => send("hide"));
}
