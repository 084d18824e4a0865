/**
 * Scrolling, where the window cannot hold the whole terminal. Two things scroll there: the stage
 * moves over the terminal's rows, and xterm.js moves over the lines that have left them.
 */

import { elements } from "./elements.js";
import { coreOf } from "./xterm-core.js";

/** The stage's padding, above and below together. */
const PADDING_PIXELS = 4;
/** For this long after a key, output is taken to be the program's answer to it. */
const ANSWER_MS = 2000;
const ESCAPE = "\x1b";

/** Keeps the prompt, or a menu's selection, in sight, and pages through the rest. */
export class Scroller {
  /** @param {import("./display.js").Display} display */
  constructor(display) {
    this.display = display;
    this.terminal = display.terminal;
    /** Where the cursor was when it was last followed. */
    this.cursorRow = 0;
    this.cursorColumn = 0;
    /**
     * The screen when a key was last pressed.
     * @type {{time: number, rows: string[], cursorRow: number, scrollTop: number} | null}
     */
    this.atLastKey = null;
    this.terminal.onKey(({ key }) => this.followKeys(key));
    // After a reset, xterm.js 5.5 has a row height of 0 for two frames. A scroll event in that time
    // divides by it, and the terminal stays blank for good. So the rows are measured again at once.
    this.terminal.parser.registerEscHandler({ final: "c" }, () => {
      queueMicrotask(() => coreOf(this.terminal).viewport.syncScrollArea(true));
      return false;
    });
  }

  /** @param {string} keys What is about to be sent to the program. */
  followKeys(keys) {
    const { stage } = elements;
    // An arrow, which starts with an escape, may move a selection that is far from the cursor.
    if (keys.startsWith(ESCAPE)) this.terminal.scrollToBottom();
    else this.showPrompt();
    this.atLastKey = null;
    if (this.display.adaptive || stage.scrollHeight <= stage.clientHeight) return;
    this.atLastKey = {
      time: performance.now(),
      rows: this.describeRows(),
      cursorRow: this.terminal.buffer.active.cursorY,
      scrollTop: stage.scrollTop,
    };
  }

  /** A program that redraws in place, as a menu or a clock does, leaves its cursor where it was. */
  followOutput() {
    const { cursorX, cursorY } = this.terminal.buffer.active;
    const before = this.atLastKey;
    const isAnswer = before && performance.now() - before.time < ANSWER_MS;
    if (isAnswer && cursorY === before.cursorRow) this.showChanges(before);
    else if (cursorY !== this.cursorRow) this.showCursor();
    if (cursorX !== this.cursorColumn) this.showCursorColumn();
    this.cursorRow = cursorY;
    this.cursorColumn = cursorX;
  }

  /**
   * A menu's key changes two rows. The old selection is in sight, so the new one is the other.
   * @param {{rows: string[], scrollTop: number}} before
   */
  showChanges(before) {
    const rows = this.describeRows();
    const changed = [...rows.keys()].filter((row) => rows[row] !== before.rows[row]);
    // When most rows differ, the text has scrolled or the screen is new.
    if (changed.length > rows.length / 2) return this.showCursor();
    elements.stage.scrollTop = before.scrollTop;
    const outOfSight = changed.filter((row) => this.scrollTopFor(row) !== elements.stage.scrollTop);
    for (const row of outOfSight) elements.stage.scrollTop = this.scrollTopFor(row);
  }

  /** Each row's text and colours, as a string to compare. */
  describeRows() {
    const buffer = this.terminal.buffer.active;
    const rows = [];
    for (let row = 0; row < this.terminal.rows; row += 1) {
      const line = buffer.getLine(buffer.baseY + row);
      let description = "";
      for (let column = 0; column < this.terminal.cols; column += 1) {
        const cell = line?.getCell(column);
        if (!cell) continue;
        const look = [cell.getFgColor(), cell.getBgColor(), cell.isInverse(), cell.isBold()];
        description += `${cell.getChars() || " "}${look}`;
      }
      rows.push(description);
    }
    return rows;
  }

  /** Comes back from wherever the visitor had scrolled to. */
  showPrompt() {
    this.terminal.scrollToBottom();
    this.showCursor();
  }

  showCursor() {
    const { cursorY, type } = this.terminal.buffer.active;
    // A full-screen program leaves its hidden cursor wherever it last drew.
    if (type === "alternate" && this.isCursorHidden) return;
    this.cursorRow = cursorY;
    const { stage } = elements;
    // The prompt goes to the foot of the stage, so that what led up to it is in sight too.
    if (this.scrollTopFor(cursorY) !== stage.scrollTop) stage.scrollTop = this.atFoot(cursorY);
    this.showCursorColumn();
  }

  /** Large text is wider than the stage, which stays as far to the left as the cursor allows. */
  showCursorColumn() {
    if (this.isCursorHidden || !document.body.classList.contains("large-text")) return;
    const { width } = this.display.characterSize;
    const cursorEnd = (this.terminal.buffer.active.cursorX + 1) * width;
    elements.stage.scrollLeft = cursorEnd + width - elements.stage.clientWidth;
  }

  get isCursorHidden() {
    return coreOf(this.terminal).coreService.isCursorHidden;
  }

  /** @param {number} row Returns the stage's `scrollTop` that puts this row at its foot. */
  atFoot(row) {
    const bottom = (row + 1) * this.display.characterSize.height;
    return Math.ceil(bottom + PADDING_PIXELS - elements.stage.clientHeight);
  }

  /** @param {number} row Returns the nearest `scrollTop` at which this row is in sight. */
  scrollTopFor(row) {
    const atHead = row * this.display.characterSize.height;
    return Math.min(Math.max(elements.stage.scrollTop, this.atFoot(row)), atHead);
  }

  /**
   * Scrolls by the rows that are in sight, less one. xterm.js would scroll by all its rows.
   * @param {1 | -1} direction Down or up.
   */
  scrollPage(direction) {
    const { stage } = elements;
    const rowHeight = this.display.characterSize.height;
    const rowsInSight = Math.min(Math.floor(stage.clientHeight / rowHeight), this.terminal.rows);
    const rows = direction * (rowsInSight - 1);
    const before = stage.scrollTop;
    stage.scrollTop += rows * rowHeight;
    this.terminal.scrollLines(rows - Math.round((stage.scrollTop - before) / rowHeight));
    this.atLastKey = null;
  }
}
