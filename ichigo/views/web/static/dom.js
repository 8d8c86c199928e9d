// Finding and making elements. Text always goes in as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {object} [properties]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps a child for each item. The children last, so one can be held or focused as it changes.
 * @template T
 * @param {HTMLElement} parent
 * @param {(item: T) => { element: HTMLElement, show: (item: T) => void }} create
 * @param {(item: T, place: number) => unknown} keyOf
 * @returns {(items: T[]) => void}
 */
export function keptList(parent, create, keyOf) {
  let keys = "";
  /** @type {ReturnType<typeof create>[]} */
  let rows = [];
  return (items) => {
    const wanted = JSON.stringify([document.documentElement.lang, items.map(keyOf)]);
    if (wanted !== keys) {
      [keys, rows] = [wanted, items.map(create)];
      parent.replaceChildren(...rows.map((row) => row.element));
    }
    for (const [place, item] of items.entries()) rows[place].show(item);
  };
}

/**
 * Moves a slider, unless the user is moving it.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function slide(slider, value) {
  if (!slider.matches(":active")) slider.valueAsNumber = value;
}
