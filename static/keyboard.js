/**
 * The text field and keys of touch devices, since Android keyboards jumble what is typed into
 * xterm.js. Each edit is sent at once as keystrokes, so programs that read single keys work too.
 */

import { elements, isTouch } from "./elements.js";
import { controlLetter } from "./gestures.js";

const ERASE = "\x7f";
/** @type {Record<string, string>} */
const KEYS = { Escape: "\x1b", Tab: "\t", Interrupt: "\x03" };
/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "A", ArrowDown: "B", ArrowRight: "C", ArrowLeft: "D" };

export class Keyboard {
  /**
   * @param {import("./display.js").Display} display
   * @param {(text: string) => void} type
   */
  constructor(display, type) {
    this.display = display;
    /** @param {string} keys */
    this.type = (keys) => {
      display.showPrompt();
      type(keys);
    };
    /** What the program has been sent of the field's text. */
    this.sent = "";
    /** How the program is reading: line, secret or keys. */
    this.mode = "line";
    const { keyboard, line } = elements;
    keyboard.hidden = !isTouch;
    line.addEventListener("input", (event) =>
      this.mirror(event instanceof InputEvent && event.isComposing),
    );
    line.addEventListener("compositionend", () => this.mirror(false));
    line.addEventListener("focus", () => display.showPrompt());
    line.addEventListener("keydown", (event) => {
      if (event.key === "Backspace" && !line.value) this.type(ERASE);
      else if (controlLetter(event) === "c" && !line.value) this.press("Interrupt");
      else if (["Escape", "ArrowUp", "ArrowDown"].includes(event.key)) this.press(event.key);
      else if (event.key in ARROWS && !line.value) this.press(event.key);
    });
    keyboard.addEventListener("submit", (event) => {
      event.preventDefault();
      this.mirror(false);
      this.clear();
      this.type("\r");
    });
    for (const button of keyboard.querySelectorAll("button")) {
      // The field keeps the focus, so the on-screen keyboard neither opens nor closes.
      button.addEventListener("mousedown", (event) => event.preventDefault());
      const { key } = button.dataset;
      if (key) button.addEventListener("click", () => this.press(key));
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

  /** @param {boolean} isComposing */
  mirror(isComposing) {
    const before = [...this.sent];
    const now = [...elements.line.value];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same += 1;
    this.sent = elements.line.value;
    const keys = ERASE.repeat(before.length - same) + now.slice(same).join("");
    if (keys) this.type(keys);
    if (this.mode !== "line" && !isComposing) this.clear();
  }

  /** @param {string} key */
  press(key) {
    const prefix = this.display.terminal.modes.applicationCursorKeysMode ? "\x1bO" : "\x1b[";
    this.clear();
    this.type(KEYS[key] ?? prefix + ARROWS[key]);
  }
}
