/** Tap or click to play. A program names regions of its screen, and the answer that each types. */

import { elements, isTouch, setStatus } from "./elements.js";

const TAPS = 7770;
const WIPE_LINE = "\x05\x15"; // Ctrl-E, then Ctrl-U

/** @typedef {{row: number, column: number, width: number, confirm: boolean, answer: string}} Region */

export class Taps {
  /**
   * @param {import("./display.js").Display} display
   * @param {(text: string) => void} answer
   */
  constructor(display, answer) {
    this.display = display;
    this.answer = answer;
    /** Rows count from `top`. @type {Region[]} */
    this.regions = [];
    /** @type {import("@xterm/xterm").IMarker | undefined} */
    this.top = undefined;
    /** @type {Region | null} */
    this.aimed = null;
    this.statusBefore = "";
    this.marker = Object.assign(document.createElement("div"), { className: "aim" });
    display.terminal.parser.registerOscHandler(TAPS, (text) => {
      this.replace(text.split(";").filter(Boolean).map(readRegion), 0);
      return true;
    });
    /** @type {Region | undefined} */
    this.pressed = undefined;
    // No click comes if xterm.js redraws the row between the press and the release.
    elements.terminal.addEventListener("mousedown", (event) => this.press(event), true);
    elements.terminal.addEventListener("mouseup", (event) => this.release(event));
    elements.terminal.addEventListener("mousemove", (event) => {
      elements.terminal.classList.toggle("tappable", Boolean(this.regionAt(event)));
    });
  }

  /**
   * @param {Region[]} regions
   * @param {number} offset The row that they count from, relative to the cursor's.
   */
  replace(regions, offset = 0) {
    this.dropAim();
    this.top?.dispose();
    this.top = regions.length ? this.display.terminal.registerMarker(offset) : undefined;
    this.regions = regions;
  }

  save() {
    const { baseY, cursorY } = this.display.terminal.buffer.active;
    return { regions: this.regions, offset: (this.top?.line ?? 0) - baseY - cursorY };
  }

  /** @param {MouseEvent} event */
  press(event) {
    this.pressed = event.button === 0 ? this.regionAt(event) : undefined;
    if (!isTouch && !this.pressed) return;
    // xterm.js would start a selection, and focus a hidden field that opens a phone's keyboard.
    event.preventDefault();
    event.stopPropagation();
    if (!isTouch) this.display.terminal.focus();
  }

  /** @param {MouseEvent} event */
  release(event) {
    if (isTouch && !this.display.adaptive) elements.line.focus();
    const region = this.regionAt(event);
    if (!region || region.answer !== this.pressed?.answer) {
      this.dropAim();
    } else if (region.confirm && isTouch && region.answer !== this.aimed?.answer) {
      this.aim(region);
    } else {
      // Until the next screen comes, a second tap would answer a prompt that nobody has seen.
      this.replace([]);
      this.answer(`${WIPE_LINE}${region.answer}\r`);
    }
  }

  /** @param {MouseEvent} event */
  regionAt({ clientX, clientY }) {
    const { terminal, screen, adaptive } = this.display;
    if (!adaptive || !this.top || this.top.isDisposed) return undefined;
    const box = screen.getBoundingClientRect();
    const column = Math.floor(((clientX - box.left) / box.width) * terminal.cols);
    const row = Math.floor(((clientY - box.top) / box.height) * terminal.rows) - this.topRow();
    return this.regions.find(
      (r) => r.row === row && r.column <= column && column < r.column + r.width,
    );
  }

  topRow() {
    return (this.top?.line ?? 0) - this.display.terminal.buffer.active.viewportY;
  }

  /** @param {Region} region */
  aim(region) {
    this.dropAim();
    const { cols, rows } = this.display.terminal;
    const same = this.regions.filter(
      (r) => r.answer === region.answer && Math.abs(r.row - region.row) < 2,
    );
    const left = Math.min(...same.map((r) => r.column));
    const right = Math.max(...same.map((r) => r.column + r.width));
    Object.assign(this.marker.style, {
      left: `${(100 * left) / cols}%`,
      width: `${(100 * (right - left)) / cols}%`,
      top: `${(100 * (same[0].row + this.topRow())) / rows}%`,
      height: `${(100 * new Set(same.map((r) => r.row)).size) / rows}%`,
    });
    this.marker.classList.toggle("rightward", left > cols / 2);
    this.display.screen.append(this.marker);
    this.aimed = region;
    this.statusBefore = elements.status.textContent ?? "";
    setStatus(`Tap ${region.answer} again to confirm.`);
  }

  dropAim() {
    if (this.aimed) setStatus(this.statusBefore);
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
