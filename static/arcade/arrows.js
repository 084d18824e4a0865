/** In a replay or a review, the left and right arrow keys step back and on. */

/** @type {Record<string, string>} */
const ANSWERS = { ArrowLeft: "back", ArrowRight: "next" };

/** @param {import("../terminal/page.js").Page} page */
export function stepWithArrows(page) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const answer = ANSWERS[event.key];
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    // Only the bookmark of a replay or a review has a step.
    const isStepping = /** @type {any} */ (page.bookmark)?.place?.step !== undefined;
    if (!answer || hasModifier || !isStepping || isEditing(page, event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    page.type(`${answer}\r`);
  };
  addEventListener("keydown", listener, true);
}

/**
 * Whether there is half-typed text, which the arrows should move through.
 * @param {import("../terminal/page.js").Page} page
 * @param {EventTarget | null} target
 */
function isEditing({ terminal }, target) {
  if (target instanceof HTMLInputElement && target.type === "text" && target.value) return true;
  const buffer = terminal.buffer.active;
  const line = buffer.getLine(buffer.baseY + buffer.cursorY)?.translateToString(true) ?? "";
  // An earlier arrow's answer may be showing, for a moment.
  return /> (?!(?:next|back)?\s*$)/.test(line);
}
