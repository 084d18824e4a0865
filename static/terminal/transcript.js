/** A run as plain text, for marking or for a bug report. */

import { download, hideDownloadLink } from "./download.js";
import { elements } from "./elements.js";

const MAX_CLEARED_LINES = 5000;
const CLEARED = "[The screen was cleared.]";
/** The numbers in the escape code `ESC [ n J`, which erases. */
const ERASE_BELOW = 0;
const ERASE_SCREEN = 2;
const ERASE_SCROLLBACK = 3;

/**
 * Saves what the terminal has shown. It reads the screen and not the keys, so a password that was
 * never shown is not in it. Many programs clear the screen, so it copies the text just before.
 */
export class Transcript {
  /** @param {import("./display.js").Display} display */
  constructor(display) {
    this.display = display;
    this.terminal = display.terminal;
    /** The lines that were copied. @type {string[]} */
    this.copied = [];
    /** The last of those that the scrollback still has. @type {import("@xterm/xterm").IMarker=} */
    this.lastCopied = undefined;
    // Each handler returns false, so that xterm.js goes on to obey the code.
    this.terminal.parser.registerCsiHandler({ final: "J" }, ([what]) => {
      const { cursorX, cursorY } = this.terminal.buffer.active;
      const isAtTop = cursorX === 0 && cursorY === 0;
      if (what === ERASE_SCREEN || (what === ERASE_BELOW && isAtTop)) this.copyScreen();
      else if (what === ERASE_SCROLLBACK) this.copyUpTo(this.terminal.buffer.normal.baseY);
      return false;
    });
    this.terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.copyScreen();
      this.lastCopied?.dispose();
      return false;
    });
    elements.saveRun.addEventListener("click", () => {
      download(elements.saveRun.value, this.text());
      hideDownloadLink(); // A click asked for this download, so no browser blocks it.
    });
  }

  clear() {
    this.copied = [];
    this.lastCopied?.dispose();
  }

  text() {
    const { normal, active } = this.terminal.buffer;
    const lines = [...this.copied, ...readLines(normal, this.firstUncopied, normal.length)];
    if (active.type === "alternate") lines.push(...readLines(active, 0, active.length));
    return `${lines.join("\n")}\n`;
  }

  get firstUncopied() {
    return this.lastCopied && !this.lastCopied.isDisposed ? this.lastCopied.line + 1 : 0;
  }

  copyScreen() {
    if (this.copyUpTo(this.terminal.buffer.normal.length) > 0) this.copied.push(CLEARED);
  }

  /**
   * Returns how many lines it copied. The arcade's are left: a hand-over wipes them on purpose.
   * @param {number} end
   */
  copyUpTo(end) {
    const { active } = this.terminal.buffer;
    if (this.display.adaptive || active.type === "alternate") return 0;
    const lines = readLines(active, this.firstUncopied, end);
    this.copied = [...this.copied, ...lines].slice(-MAX_CLEARED_LINES);
    this.markCopiedBefore(active.baseY);
    return lines.length;
  }

  /** @param {number} line */
  markCopiedBefore(line) {
    const { baseY, cursorY } = this.terminal.buffer.active;
    this.lastCopied?.dispose();
    // A marker's line is given as its distance from the cursor's.
    if (line > 0) this.lastCopied = this.terminal.registerMarker(line - 1 - (baseY + cursorY));
  }

  save() {
    const uncopiedCount = this.terminal.buffer.normal.length - this.firstUncopied;
    return { copied: this.copied, uncopiedCount };
  }

  /** @param {ReturnType<Transcript["save"]>} saved */
  restore({ copied, uncopiedCount }) {
    this.copied = copied;
    this.markCopiedBefore(this.terminal.buffer.active.length - uncopiedCount);
  }
}

/**
 * Lines as they were printed: one that the terminal wrapped is whole again.
 * @param {import("@xterm/xterm").IBuffer} buffer
 * @param {number} start
 * @param {number} end
 */
function readLines(buffer, start, end) {
  /** @type {string[]} */
  const lines = [];
  for (let row = start; row < end; row += 1) {
    const line = buffer.getLine(row);
    if (!line) break;
    const text = visibleText(line);
    if (line.isWrapped && lines.length > 0) lines[lines.length - 1] += text;
    else lines.push(text);
  }
  const trimmed = lines.map((line) => line.trimEnd());
  while (trimmed.at(-1) === "") trimmed.pop();
  return trimmed;
}

/** @param {import("@xterm/xterm").IBufferLine} line Text that is set to be invisible is blanked. */
function visibleText(line) {
  let text = "";
  for (let column = 0; column < line.length; column += 1) {
    const cell = line.getCell(column);
    // The second half of a wide character has no width.
    if (cell?.getWidth()) text += cell.isInvisible() ? " " : cell.getChars() || " ";
  }
  return text;
}
