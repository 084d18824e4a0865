/** The parts of templates/index.html that every hosted program uses. */

/**
 * The element with this id, which must be of this kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function findElement(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
}

export const elements = {
  run: findElement("run", HTMLButtonElement),
  reader: findElement("reader", HTMLInputElement),
  /** The black area that holds the terminal, and scrolls if the terminal is too large for it. */
  stage: findElement("stage", HTMLElement),
  terminal: findElement("terminal", HTMLElement),
  status: findElement("status", HTMLElement),
  download: findElement("download", HTMLAnchorElement),
  largeText: findElement("large-text", HTMLButtonElement),
  saveRun: findElement("save-run", HTMLButtonElement),
  keyboard: findElement("keyboard", HTMLFormElement),
  keys: findElement("keys", HTMLElement),
  line: findElement("line", HTMLInputElement),
};

export const isTouch = matchMedia("(pointer: coarse)").matches;
