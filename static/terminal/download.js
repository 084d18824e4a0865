/** Hands text to the visitor as a file. */

import { elements } from "./elements.js";

/**
 * A link to the file stays in sight, since a browser may block a download that no tap asked for.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = elements.download;
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.textContent = `Download ${name}`;
  link.hidden = false;
  link.click();
}

export function hideDownloadLink() {
  elements.download.hidden = true;
}
