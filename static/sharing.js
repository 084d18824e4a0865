/** What leaves the page: an invitation's link, the daily puzzle's result, and a saved record. */

import { elements, isTouch, setStatus } from "./elements.js";

const canShare = isTouch && "share" in navigator;
let link = "";
let result = "";

/**
 * @param {unknown} code Of a game with a friend.
 * @param {unknown} [line] The daily puzzle's result, which invites others to try it.
 */
export function offerInvitation(code, line) {
  const page = location.origin + location.pathname;
  result = typeof line === "string" ? line : "";
  link = typeof code === "string" ? `${page}#join=${encodeURIComponent(code)}` : "";
  if (result) link = `${page}#game=daily`;
  elements.share.hidden = !link;
  const what = result ? "your result" : "invitation link";
  elements.share.textContent = `${canShare ? "Share" : "Copy"} ${what}`;
}

export async function shareInvitation() {
  const text = `${result} ${link}`.trim();
  try {
    if (canShare)
      return await navigator.share(result ? { text } : { title: "Play me at Parlour", url: link });
    await navigator.clipboard.writeText(text);
    setStatus(result ? "Your result is copied." : "The link is copied. Send it to your friend.");
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return; // Cancelled.
    setStatus(`${result ? "Copy this line" : "Send your friend this link"}: ${text}`);
  }
}

/**
 * The link stays, in case the browser blocks a download that it did not see asked for.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const anchor = elements.download;
  URL.revokeObjectURL(anchor.href);
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(anchor, { download: name, textContent: `Download ${name}`, hidden: false });
  anchor.click();
}
