/** The page's parts. */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no #${id}.`);
  return element;
}

export const elements = {
  run: find("run", HTMLButtonElement),
  reader: find("reader", HTMLInputElement),
  stage: find("stage", HTMLElement),
  terminal: find("terminal", HTMLElement),
  status: find("status", HTMLElement),
  voice: find("voice", HTMLElement),
  share: find("share", HTMLButtonElement),
  download: find("download", HTMLAnchorElement),
  opener: find("opener", HTMLFormElement),
  chooser: find("chooser", HTMLInputElement),
  pasted: find("pasted", HTMLTextAreaElement),
  keyboard: find("keyboard", HTMLFormElement),
  keys: find("keys", HTMLElement),
  line: find("line", HTMLInputElement),
};

export const isTouch = matchMedia("(pointer: coarse)").matches;

/** @param {string} text */
export function setStatus(text) {
  if (elements.status.textContent !== text) elements.status.textContent = text;
}
