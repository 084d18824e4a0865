/** What leaves the page: an invitation's link, and a saved record. */

import { elements, isTouch, setStatus } from "./elements.js";

const canShare = isTouch && "share" in navigator;
let link = "";

/** @param {unknown} code */
export function offerInvitation(code) {
  const page = location.origin + location.pathname;
  link = typeof code === "string" ? `${page}#join=${encodeURIComponent(code)}` : "";
  elements.share.hidden = !link;
  elements.share.textContent = canShare ? "Share invitation link" : "Copy invitation link";
}

export async function shareInvitation() {
  try {
    if (canShare) return await navigator.share({ title: "Play me at Parlour", url: link });
    await navigator.clipboard.writeText(link);
    setStatus("The link is copied. Send it to your friend.");
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return; // Cancelled.
    setStatus(`Send your friend this link: ${link}`);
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
