/**
 * The rule that makes a double tap one answer. Without it, the second tap would land on the next
 * screen, and answer a question that the player has not yet seen.
 */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

/** The last tap that answered. @type {MouseEvent | null} */
let lastTap = null;
let lastTapTime = 0;

/** @param {MouseEvent} event A tap or a click that has just sent an answer. */
export function noteTap(event) {
  const isByKeyboard = event.type === "click" && event.detail === 0;
  lastTap = isByKeyboard ? null : event;
  lastTapTime = event.timeStamp;
}

/** @param {MouseEvent} event */
export function isSecondOfDoubleTap(event) {
  if (!lastTap) return false;
  const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  return event.timeStamp - lastTapTime < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}
