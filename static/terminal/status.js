/** The status line under the terminal. */

import { elements } from "./elements.js";

let status = elements.status.textContent;

/** @param {string} text */
export function setStatus(text) {
  status = text;
  setHint("");
}

/**
 * Shows advice in place of the status. An empty hint brings the status back.
 * @param {string} hint
 */
export function setHint(hint) {
  const text = hint || status;
  // A screen reader would say even the same text again.
  if (elements.status.textContent !== text) elements.status.textContent = text;
}
