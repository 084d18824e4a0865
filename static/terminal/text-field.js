/** The text field and the row of keys that a touch screen gets. */

import { isSecondOfDoubleTap, noteTap } from "./double-tap.js";
import { elements, isTouch } from "./elements.js";
import { controlLetter } from "./gestures.js";
import { coreOf } from "./xterm-core.js";

const BACKSPACE = "\x7f";
const NEWLINE = /\r\n?|\n/;
/** @type {Record<string, string>} */
const KEY_CODES = { Escape: "\x1b", Tab: "\t", Interrupt: "\x03" };
/** The last letter of each arrow's escape code. @type {Record<string, string>} */
const ARROW_LETTERS = { ArrowUp: "A", ArrowDown: "B", ArrowRight: "C", ArrowLeft: "D" };

/**
 * Takes a phone's typing, since Android keyboards jumble what is typed into xterm.js.
 * Each edit is sent at once as keystrokes, so programs that read single keys work too.
 */
export class TextField {
  /**
   * @param {import("./display.js").Display} display
   * @param {(keys: string) => void} sendKeys
   */
  constructor(display, sendKeys) {
    this.display = display;
    this.sendKeys = sendKeys;
    /** The field's text, as the program last heard of it. */
    this.sent = "";
    /** How the program is reading: "line", "secret" or "keys". */
    this.mode = "line";
    const { keyboard, line } = elements;
    keyboard.hidden = !isTouch;
    line.addEventListener("beforeinput", (event) => this.takeDictatedLines(event));
    line.addEventListener("input", (event) => {
      this.sendEdit(event instanceof InputEvent && event.isComposing);
    });
    line.addEventListener("compositionend", ({ data }) => {
      if (data.endsWith("\n")) this.submit();
      else this.sendEdit(false);
    });
    line.addEventListener("focus", () => display.scroller.showPrompt());
    line.addEventListener("keydown", (event) => this.onKeyDown(event));
    keyboard.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    // For a screen reader, xterm.js stops after 20 lines until it sees a key. It sees none of ours.
    keyboard.addEventListener("click", () => {
      coreOf(display.terminal)._accessibilityManager.value?._clearLiveRegion();
    });
    for (const button of keyboard.querySelectorAll("button")) {
      // The field keeps the focus, so the on-screen keyboard neither opens nor closes.
      button.addEventListener("mousedown", (event) => event.preventDefault());
      button.addEventListener("click", (event) => this.onButton(button, event));
    }
  }

  /** @param {string} mode */
  setMode(mode) {
    this.mode = this.display.adaptive ? "line" : mode;
    elements.line.type = this.mode === "secret" ? "password" : "text";
    if (this.mode !== "line") this.clear();
  }

  clear() {
    this.sent = "";
    elements.line.value = "";
  }

  /** @param {string} keys */
  type(keys) {
    this.display.scroller.followKeys(keys);
    this.sendKeys(keys);
  }

  submit() {
    this.sendEdit(false);
    this.clear();
    this.type("\r");
  }

  /**
   * A field of one line would drop a dictated "new line", or turn it into a space.
   * @param {InputEvent} event
   */
  takeDictatedLines(event) {
    if (event.inputType !== "insertText" || !event.data || !NEWLINE.test(event.data)) return;
    event.preventDefault();
    const [first, ...others] = event.data.split(NEWLINE);
    elements.line.value += first;
    for (const text of others) {
      this.submit();
      elements.line.value = text;
    }
    this.sendEdit(false);
  }

  /**
   * Sends the backspaces and the characters that turn the text that was sent into the field's.
   * @param {boolean} isComposing Whether the keyboard is still working on a word.
   */
  sendEdit(isComposing) {
    const before = [...this.sent];
    const now = [...elements.line.value];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same += 1;
    this.sent = elements.line.value;
    const keys = BACKSPACE.repeat(before.length - same) + now.slice(same).join("");
    if (keys) this.type(keys);
    if (this.mode !== "line" && !isComposing) this.clear();
  }

  /**
   * The keys of a real keyboard that the field has no use for go to the program.
   * @param {KeyboardEvent} event
   */
  onKeyDown(event) {
    const { key } = event;
    if (["Escape", "ArrowUp", "ArrowDown"].includes(key)) this.press(key);
    else if (elements.line.value) return;
    else if (key === "Backspace") this.type(BACKSPACE);
    else if (key === "ArrowLeft" || key === "ArrowRight") this.press(key);
    else if (controlLetter(event) === "c") this.press("Interrupt");
  }

  /**
   * @param {HTMLButtonElement} button One of the keys, or Enter, which submits the form.
   * @param {MouseEvent} event
   */
  onButton(button, event) {
    if (button.dataset.key) this.press(button.dataset.key);
    else if (this.display.adaptive && isSecondOfDoubleTap(event)) event.preventDefault();
    else noteTap(event);
  }

  /** @param {string} key */
  press(key) {
    const arrowStart = this.display.terminal.modes.applicationCursorKeysMode ? "\x1bO" : "\x1b[";
    this.clear();
    this.type(KEY_CODES[key] ?? arrowStart + ARROW_LETTERS[key]);
  }
}
