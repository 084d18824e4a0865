/** Tap or click to play. A program names regions of its screen, and the answer that each types. */

import { BoardTaps } from "./board-taps.js";
import { Drawings } from "./drawings.js";
import { elements, isTouch, setStatus } from "./elements.js";
import { loadChessmen } from "./figures.js";

const TAPS = 7770;
const DRAWINGS = 7771;
const WIPE_LINE = "\x05\x15"; // Ctrl-E, then Ctrl-U
const BOUNCE = { ms: 400, pixels: 16 };
const FINGER_PIXELS = 24;
/** Enter on the last row scrolls the text, just before the next screen replaces it. */
const SCROLL_GRACE_MS = 250;

/** @typedef {{row: number, column: number, width: number, confirm: boolean, answer: string}} Region */

export class Taps {
  /**
   * @param {import("./display.js").Display} display
   * @param {(text: string) => void} answer
   */
  constructor(display, answer) {
    const { terminal } = display;
    this.display = display;
    this.answer = answer;
    /** Rows count from `top`. @type {Region[]} */
    this.regions = [];
    /** @type {import("@xterm/xterm").IMarker | undefined} */
    this.top = undefined;
    /** False from a tap until the next screen, so that nobody answers a prompt unseen. */
    this.isOpen = false;
    /** A screen's drawings come after its regions, and may be in a later frame. */
    this.isDrawn = false;
    this.lastTap = { time: -Infinity, x: 0, y: 0 };
    /** The answer that one more tap will type. @type {string | null} */
    this.aimed = null;
    this.statusBefore = "";
    this.marker = Object.assign(document.createElement("div"), { className: "aim" });
    this.drawings = new Drawings(display);
    this.boardTaps = new BoardTaps(this);
    terminal.parser.registerOscHandler(TAPS, (text) => {
      this.mark(text.split(";").filter(Boolean).map(readRegion), 0);
      return true;
    });
    terminal.parser.registerOscHandler(DRAWINGS, (text) => {
      this.draw(text);
      return true;
    });
    this.grace = 0;
    terminal.onScroll(() => {
      clearTimeout(this.grace);
      this.grace = setTimeout(() => this.follow(), SCROLL_GRACE_MS);
    });
    terminal.onRender(() => this.grace || this.follow());
    /** @type {Region | undefined} */
    this.pressed = undefined;
    // No click comes if xterm.js redraws the row between the press and the release.
    elements.terminal.addEventListener("mousedown", (event) => this.press(event), true);
    elements.terminal.addEventListener("mouseup", (event) => this.release(event));
    elements.terminal.addEventListener("mousemove", (event) => {
      elements.terminal.classList.toggle("tappable", Boolean(this.regionAt(event)));
    });
  }

  clear() {
    this.restore({ regions: [], offset: 0 });
  }

  /** The last screen stays in sight, but takes no more taps. */
  close() {
    this.dropAim();
    this.isOpen = false;
  }

  save() {
    const { baseY, cursorY } = this.display.terminal.buffer.active;
    const offset = (this.top?.line ?? 0) - baseY - cursorY;
    return { regions: this.regions, offset, drawings: JSON.stringify(this.drawings.data) };
  }

  /** @param {{regions: Region[], offset: number, drawings?: string}} saved */
  restore({ regions, offset, drawings = "[]" }) {
    this.mark(regions, offset);
    this.draw(drawings);
  }

  /**
   * @param {Region[]} regions
   * @param {number} offset The row that they count from, relative to the cursor's.
   */
  mark(regions, offset) {
    this.dropAim();
    this.top?.dispose();
    this.top = this.display.terminal.registerMarker(offset);
    [this.regions, this.isOpen, this.isDrawn] = [regions, true, false];
  }

  /** @param {string} text */
  draw(text) {
    const { drawings, boardTaps, display } = this;
    if (display.adaptive) loadChessmen();
    try {
      drawings.show(display.adaptive ? JSON.parse(text) : [], boardTaps.dropped);
    } catch {
      drawings.show([]); // The text underneath is enough to play by.
    }
    this.isDrawn = true;
    this.follow();
    boardTaps.settle();
  }

  follow() {
    clearTimeout(this.grace);
    this.grace = 0;
    this.drawings.layer.hidden = !this.top || this.top.isDisposed || !this.display.adaptive;
    this.drawings.moveTo(this.topRow());
  }

  /**
   * @param {string} answer
   * @param {MouseEvent} [event]
   */
  send(answer, event) {
    if (!this.isOpen) return;
    this.close();
    if (event) this.lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    this.answer(`${WIPE_LINE}${answer}\r`);
  }

  /** The second half of a double tap, which would play the next move too. @param {MouseEvent} event */
  isBounce({ timeStamp, clientX, clientY }) {
    const { time, x, y } = this.lastTap;
    return timeStamp - time < BOUNCE.ms && Math.hypot(clientX - x, clientY - y) < BOUNCE.pixels;
  }

  /** @param {MouseEvent} event */
  press(event) {
    this.pressed = event.button === 0 ? this.regionAt(event) : undefined;
    if (!isTouch && !this.pressed && !this.isOnDrawing(event)) return;
    // xterm.js would start a selection, and focus a hidden field that opens a phone's keyboard.
    event.preventDefault();
    event.stopPropagation();
    if (!isTouch) this.display.terminal.focus();
  }

  /** @param {MouseEvent} event */
  release(event) {
    if (isTouch && !this.display.adaptive) elements.line.focus();
    const [region, pressed] = [this.regionAt(event), this.pressed];
    this.pressed = undefined;
    if (!region || region.answer !== pressed?.answer) this.dropAim();
    else if (region.confirm && isTouch && region.answer !== this.aimed)
      this.aim(region.answer, this.boxOf(region));
    else this.send(region.answer, event);
  }

  /** @param {MouseEvent} event */
  isOnDrawing({ target }) {
    return target instanceof Node && this.drawings.layer.contains(target);
  }

  /** A finger may miss a low row by a little. @param {MouseEvent} event */
  regionAt(event) {
    if (!this.display.adaptive || !this.isOpen || !this.top || this.top.isDisposed)
      return undefined;
    if (this.isOnDrawing(event)) return undefined;
    const reach = isTouch ? Math.max(FINGER_PIXELS - this.display.cell.height, 0) : 0;
    const origin = this.display.screen.getBoundingClientRect();
    const { width, height } = this.display.cell;
    const column = Math.floor((event.clientX - origin.left) / width);
    const rows = [0, -reach, reach].map(
      (slip) => Math.floor((event.clientY + slip - origin.top) / height) - this.topRow(),
    );
    return rows
      .flatMap((row) => this.regions.filter((region) => region.row === row))
      .find((r) => r.column <= column && column < r.column + r.width && !this.isCovered(r));
  }

  /** @param {Region} region */
  isCovered(region) {
    return this.drawings.data.some(
      ({ at: [row, column, columns, rows], graph }) =>
        !graph &&
        row <= region.row &&
        region.row < row + rows &&
        column <= region.column &&
        region.column < column + columns,
    );
  }

  topRow() {
    return (this.top?.line ?? 0) - this.display.terminal.buffer.active.viewportY;
  }

  /** @param {Region} region */
  boxOf({ row, column, width }) {
    const { cell, screen } = this.display;
    const { left, top } = screen.getBoundingClientRect();
    const y = top + (row + this.topRow()) * cell.height;
    return new DOMRect(left + column * cell.width, y, width * cell.width, cell.height);
  }

  /**
   * @param {string} answer
   * @param {DOMRect} box
   */
  aim(answer, box) {
    this.dropAim();
    const screen = this.display.screen.getBoundingClientRect();
    Object.assign(this.marker.style, {
      left: `${box.left - screen.left}px`,
      top: `${box.top - screen.top}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    this.marker.classList.toggle("rightward", box.left - screen.left > screen.width / 2);
    this.marker.classList.toggle("high", box.top - screen.top < 2 * FINGER_PIXELS);
    this.display.screen.append(this.marker);
    this.aimed = answer;
    this.statusBefore = elements.status.textContent ?? "";
    setStatus(`Tap ${answer} again to confirm.`);
  }

  dropAim() {
    if (this.aimed !== null) setStatus(this.statusBefore);
    this.aimed = null;
    this.marker.remove();
  }
}

/** @param {string} text */
function readRegion(text) {
  const [row, column, width, confirm, ...answer] = text.split(",");
  return {
    row: +row,
    column: +column,
    width: +width,
    confirm: confirm === "1",
    answer: answer.join(","),
  };
}
