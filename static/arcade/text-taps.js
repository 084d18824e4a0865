/** Taps and clicks on the arcade's text. */

import { elements, isTouch } from "../terminal/elements.js";
import { cancelConfirming, isAnswerWanted, MAIN_BUTTON, tapAnswer } from "./answers.js";

/** A row that is lower than this takes a tap that misses it by the difference. */
const FINGER_PIXELS = 24;

/**
 * A stretch of one row that can be tapped. Rows count from the screen's first.
 * @typedef {import("./answers.js").Choice & {row: number, column: number, width: number}} Region
 */

/**
 * @param {string} text Regions as `row,column,width,confirm,answer`, with `;` between them.
 * @returns {Region[]}
 */
export function readRegions(text) {
  if (!text) return [];
  return text.split(";").map((region) => {
    const [row, column, width, confirm, ...answer] = region.split(",");
    return {
      row: Number(row),
      column: Number(column),
      width: Number(width),
      confirm: confirm === "1",
      answer: answer.join(","),
    };
  });
}

/** Finds the region of text under a tap, and answers with it. */
export class TextTaps {
  /**
   * @param {import("../terminal/display.js").Display} display
   * @param {import("./drawings.js").Drawings} drawings
   */
  constructor(display, drawings) {
    this.display = display;
    this.drawings = drawings;
    /** @type {Region[]} */
    this.regions = [];
    /** @type {Region | undefined} */
    this.pressed = undefined;
    // No click comes if xterm.js redraws the row between the press and the release.
    elements.terminal.addEventListener("mousedown", (event) => this.press(event), true);
    elements.terminal.addEventListener("mouseup", (event) => this.release(event));
    elements.terminal.addEventListener("mousemove", (event) => {
      elements.terminal.classList.toggle("tappable", Boolean(this.regionAt(event)));
    });
  }

  /** @param {MouseEvent} event */
  press(event) {
    this.pressed = event.button === MAIN_BUTTON ? this.regionAt(event) : undefined;
    if (!this.pressed && !this.isOnDrawing(event)) return;
    // xterm.js would start a selection.
    event.preventDefault();
    event.stopPropagation();
    if (!isTouch) this.display.terminal.focus();
  }

  /** @param {MouseEvent} event */
  release(event) {
    if (this.isOnDrawing(event)) return;
    const region = this.regionAt(event);
    if (region && region.answer === this.pressed?.answer) {
      tapAnswer(region, event, this.boxOf(region));
    } else {
      cancelConfirming();
    }
    this.pressed = undefined;
  }

  /** @param {MouseEvent} event */
  isOnDrawing({ target }) {
    return target instanceof Node && this.drawings.layer.contains(target);
  }

  /** @param {MouseEvent} event */
  regionAt(event) {
    const { display, drawings } = this;
    if (!isAnswerWanted() || !drawings.isAnchored || this.isOnDrawing(event)) return undefined;
    const { width, height } = display.characterSize;
    const origin = display.screen.getBoundingClientRect();
    const column = Math.floor((event.clientX - origin.left) / width);
    const reach = isTouch ? Math.max(FINGER_PIXELS - height, 0) : 0;
    for (const y of [event.clientY, event.clientY - reach, event.clientY + reach]) {
      const row = Math.floor((y - origin.top) / height) - drawings.firstRow();
      const region = this.regions.find((other) => contains(other, row, column));
      if (region && !drawings.hidesText(region.row, region.column)) return region;
    }
    return undefined;
  }

  /** @param {Region} region */
  boxOf({ row, column, width }) {
    const character = this.display.characterSize;
    const origin = this.display.screen.getBoundingClientRect();
    const x = origin.left + column * character.width;
    const y = origin.top + (row + this.drawings.firstRow()) * character.height;
    return new DOMRect(x, y, width * character.width, character.height);
  }
}

/**
 * @param {Region} region
 * @param {number} row
 * @param {number} column
 */
function contains(region, row, column) {
  return region.row === row && region.column <= column && column < region.column + region.width;
}
