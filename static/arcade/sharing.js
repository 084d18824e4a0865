/** The button that shares a link: an invitation to a game, or a result for others to beat. */

import { findElement, isTouch } from "../terminal/elements.js";
import { setStatus } from "../terminal/status.js";

const button = findElement("share", HTMLButtonElement);
/** A phone has its own menu of apps to share with. Elsewhere the link is copied. */
const hasShareSheet = isTouch && "share" in navigator;
let link = "";
/** The result that is shared along with the link. It is empty for an invitation. */
let resultText = "";

/** @param {() => void} afterSharing */
export function setUpSharing(afterSharing) {
  button.addEventListener("click", async () => {
    await share();
    afterSharing();
  });
}

/**
 * Shows the button, or hides it if there is nothing to share.
 * @param {Record<string, unknown>} offer An invitation's `code`, or a `result` and its `game`.
 */
export function offerToShare({ code, result, game }) {
  const address = location.origin + location.pathname;
  resultText = typeof result === "string" ? result : "";
  if (resultText) {
    link = typeof game === "string" ? `${address}#game=${encodeURIComponent(game)}` : address;
  } else {
    link = typeof code === "string" ? `${address}#join=${encodeURIComponent(code)}` : "";
  }
  const verb = hasShareSheet ? "Share" : "Copy";
  button.textContent = `${verb} ${resultText ? "your result" : "invitation link"}`;
  button.hidden = !link;
}

async function share() {
  const text = resultText ? `${resultText}\n${link}` : link;
  try {
    if (hasShareSheet) {
      await navigator.share(resultText ? { text } : { title: "Play me at Parlour", url: link });
    } else {
      await navigator.clipboard.writeText(text);
      setStatus(
        resultText ? "Your result is copied." : "The link is copied. Send it to your friend.",
      );
    }
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    const advice = resultText ? "Copy this" : "Send your friend this link";
    if (!wasCancelled) setStatus(`${advice}: ${text}`);
  }
}
