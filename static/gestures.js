/** The keys and touches that mean in the terminal what they mean on any page. */

import { elements, isTouch } from "./elements.js";

const BROWSER_KEYS = ["F5", "F11", "F12"];
/** There copying is Command-C, which leaves Ctrl-C free. */
const isApple = /Mac|iP/.test(navigator.platform);

/**
 * The letter pressed with Ctrl, whatever Caps Lock says. A key with no Latin letter goes by place.
 * @param {KeyboardEvent} event
 */
export function controlLetter({ ctrlKey, altKey, key, code }) {
  if (!ctrlKey || altKey) return "";
  return (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

/** @param {import("./display.js").Display} display */
export function shareGestures(display) {
  const { terminal } = display;
  terminal.attachCustomKeyEventHandler((event) => !isForBrowser(event, display));
  // With the selection gone, the next Ctrl-C interrupts.
  document.addEventListener("copy", () => terminal.clearSelection());
  if (!isTouch) return;
  // A long press selects as on any page. xterm.js would put its hidden field under the finger.
  elements.terminal.addEventListener("contextmenu", (event) => event.stopPropagation(), true);
  elements.terminal.addEventListener("mouseup", () => getSelection()?.removeAllRanges(), true);
  elements.terminal.addEventListener("touchstart", keepSwiping, { passive: true });
}

/**
 * @param {KeyboardEvent} event
 * @param {import("./display.js").Display} display
 */
function isForBrowser(event, { adaptive, terminal }) {
  if (event.key === "Tab") return event.shiftKey || adaptive;
  const letter = controlLetter(event);
  if (letter === "c") return terminal.hasSelection() && !isApple;
  return letter === "v" || letter === "r" || BROWSER_KEYS.includes(event.key);
}

/**
 * Scrolling replaces the text under a finger, and xterm.js then hears no more of the swipe.
 * @param {TouchEvent} start
 */
function keepSwiping({ target }) {
  if (!(target instanceof HTMLSpanElement)) return;
  const row = target.parentElement;
  target.ontouchmove = (event) => {
    if (target.isConnected) return;
    const copy = new Event("touchmove", { bubbles: true, cancelable: true });
    if (!row?.dispatchEvent(Object.assign(copy, { touches: event.touches })))
      event.preventDefault();
  };
}
