/** Makes keys, clicks and touches mean in the terminal what they mean on any page. */

import { elements, isTouch } from "./elements.js";

const BROWSER_KEYS = ["F5", "F11", "F12"];
const PRINTABLE_ASCII = /^[ -~]$/;
/** There copying is Command-C, which leaves Ctrl-C free. */
const isApple = /Mac|iP/.test(navigator.platform);

/** @typedef {import("./display.js").Display} Display */

/** @param {Display} display */
export function setUpGestures(display) {
  const { terminal } = display;
  terminal.attachCustomKeyEventHandler((event) => {
    const isPaging = event.shiftKey && ["PageUp", "PageDown"].includes(event.key);
    if (isPaging && event.type === "keydown") {
      event.preventDefault();
      display.scroller.scrollPage(event.key === "PageUp" ? -1 : 1);
    }
    return !isPaging && !isForBrowser(event, display);
  });
  // With the selection gone, the next Ctrl-C interrupts.
  document.addEventListener("copy", () => terminal.clearSelection());
  elements.stage.addEventListener("click", (event) => takeKeyboard(event, display));
  // The addon finds only http and https addresses. The arcade's page does not load it.
  if (typeof WebLinksAddon !== "undefined") {
    terminal.loadAddon(
      new WebLinksAddon.WebLinksAddon((_, url) => open(url, "_blank", "noopener")),
    );
  }
  if (isTouch) setUpTouch(display);
}

/**
 * The letter pressed with Ctrl, whatever Caps Lock says. On a keyboard with another alphabet, it is
 * the letter that an English one has in that place.
 * @param {KeyboardEvent} event
 */
export function controlLetter({ ctrlKey, altKey, key, code }) {
  if (!ctrlKey || altKey) return "";
  const letter = PRINTABLE_ASCII.test(key) ? key : code.replace("Key", "");
  return letter.toLowerCase();
}

/**
 * @param {KeyboardEvent} event
 * @param {Display} display
 */
function isForBrowser(event, { adaptive, terminal }) {
  if (event.key === "Tab") return event.shiftKey || adaptive;
  const letter = controlLetter(event);
  if (letter === "c") return terminal.hasSelection() && !isApple;
  return letter === "v" || letter === "r" || BROWSER_KEYS.includes(event.key);
}

/**
 * A click on the black area round the rows is a click on the terminal.
 * @param {MouseEvent} event
 * @param {Display} display
 */
function takeKeyboard({ target }, display) {
  if (target !== elements.stage) return;
  if (!isTouch) display.terminal.focus();
  else if (!display.adaptive) elements.line.focus();
}

/** @param {Display} display */
function setUpTouch(display) {
  const { terminal } = elements;
  // xterm.js would focus its hidden field, which opens a phone's keyboard. The press is stopped on
  // its way up, after the part of xterm.js that opens links has seen it.
  for (const part of terminal.querySelectorAll(".xterm > *")) {
    part.addEventListener("mousedown", (event) => event.stopPropagation());
  }
  terminal.addEventListener("mousedown", (event) => event.preventDefault(), true);
  terminal.addEventListener("mouseup", () => {
    getSelection()?.removeAllRanges();
    const isOnLink = display.screen.classList.contains("xterm-cursor-pointer");
    if (!display.adaptive && !isOnLink) elements.line.focus();
  });
  // A long press selects as on any page. xterm.js would put its hidden field under the finger.
  terminal.addEventListener("contextmenu", (event) => event.stopPropagation(), true);
  terminal.addEventListener("touchstart", keepSwiping, { passive: true });
  leaveSidewaysSwipesToBrowser();
}

/** Large text is panned by the browser, but xterm.js takes any swipe that is not quite level. */
function leaveSidewaysSwipesToBrowser() {
  let start = { clientX: 0, clientY: 0 };
  const early = { capture: true, passive: true };
  /** @param {TouchEvent} event */
  const noteStart = (event) => {
    start = event.touches[0];
  };
  /** @param {TouchEvent} event */
  const hideIfSideways = (event) => {
    if (!document.body.classList.contains("large-text")) return;
    const { clientX, clientY } = event.touches[0];
    const isSideways = Math.abs(clientX - start.clientX) > Math.abs(clientY - start.clientY);
    if (isSideways) event.stopPropagation();
  };
  elements.terminal.addEventListener("touchstart", noteStart, early);
  elements.terminal.addEventListener("touchmove", hideIfSideways, early);
}

/**
 * Scrolling replaces the text under a finger, and xterm.js then hears no more of the swipe.
 * So the replaced text passes each move on to its row.
 * @param {TouchEvent} start
 */
function keepSwiping({ target }) {
  if (!(target instanceof HTMLSpanElement)) return;
  const row = target.parentElement;
  target.ontouchmove = (event) => {
    if (target.isConnected || !row) return;
    const copy = new Event("touchmove", { bubbles: true, cancelable: true });
    row.dispatchEvent(Object.assign(copy, { touches: event.touches }));
    if (copy.defaultPrevented) event.preventDefault();
  };
}
