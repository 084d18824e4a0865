/** The columns and rows in which the arcade lays itself out. The page fits its text to them. */

import { isTouch } from "../terminal/elements.js";

/** A character's width over the least height of its row. */
const CHARACTER_SHAPE = 0.53;
const MIN_ROWS = 15;

/** A window that is narrower than either of these has its words under the board. */
const MIN_WIDE_PIXELS = 560;
const MIN_WIDE_SHAPE = 0.9;

const UPRIGHT = {
  minColumns: 40,
  minRowPixels: 15,
  fingerRowPixels: 25,
  /** On a tablet, rows are taller than a finger: this many would fill its width. */
  rowsInWidth: 24,
  boardShareOfWidth: 0.96,
  /** Under a board: the players, four lines of news, the commands and the prompt. */
  rowsOfWords: 7,
  /** Taller rows than this mean fewer columns, and so the words need one row more. */
  tallRowPixels: 20,
};

const WIDE = {
  minColumns: 80,
  maxColumns: 112,
  maxRows: 30,
  rowPixels: isTouch ? 21 : 19,
  boardShareOfHeight: 0.8,
  /** The panel beside the board needs this many columns, and may raise the total to the next. */
  panelColumns: 44,
  maxColumnsForPanel: 90,
};

/**
 * `aspect` is a character's height over its width, from which the arcade makes cells square.
 * From `touch` and `row_pixels` it makes buttons large enough for a finger. `buttons` tells it
 * that this page can draw them, as the pages of earlier releases cannot.
 * @param {{width: number, height: number}} space In CSS pixels.
 */
export function arcadeSize({ width, height }) {
  const isUpright = width < MIN_WIDE_PIXELS || width < MIN_WIDE_SHAPE * height;
  const { cols, rows } = isUpright ? uprightSize(width, height) : wideSize(width, height);
  const rowHeight = Math.floor((height / rows) * devicePixelRatio) / devicePixelRatio;
  const characterWidth = Math.min(width / cols, rowHeight * CHARACTER_SHAPE);
  const aspect = Number((rowHeight / characterWidth).toFixed(2));
  return { cols, rows, aspect, touch: isTouch, buttons: true, row_pixels: Math.floor(rowHeight) };
}

/**
 * The tallest rows, up to a finger's size, that leave room for words under a full-width board.
 * @param {number} width
 * @param {number} height
 */
function uprightSize(width, height) {
  let rowHeight = Math.max(UPRIGHT.fingerRowPixels, Math.floor(width / UPRIGHT.rowsInWidth));
  while (rowHeight > UPRIGHT.minRowPixels && heightNeeded(width, rowHeight) > height) {
    rowHeight -= 1;
  }
  return {
    cols: Math.max(Math.ceil(width / (rowHeight * CHARACTER_SHAPE)), UPRIGHT.minColumns),
    rows: Math.max(Math.floor(height / rowHeight), MIN_ROWS),
  };
}

/**
 * The height of a full-width board and the words under it.
 * @param {number} width
 * @param {number} rowHeight
 */
function heightNeeded(width, rowHeight) {
  let rows = Math.ceil((UPRIGHT.boardShareOfWidth * width) / rowHeight) + UPRIGHT.rowsOfWords;
  if (rowHeight > UPRIGHT.tallRowPixels) rows += 1;
  return rows * rowHeight;
}

/**
 * @param {number} width
 * @param {number} height
 */
function wideSize(width, height) {
  const rows = Math.min(Math.max(Math.floor(height / WIDE.rowPixels), MIN_ROWS), WIDE.maxRows);
  const columnsThatFit = width / ((height / rows) * CHARACTER_SHAPE);
  const panelWidth = Math.max(width - WIDE.boardShareOfHeight * height, 1);
  const columnsForPanel = Math.min(
    (WIDE.panelColumns * width) / panelWidth,
    WIDE.maxColumnsForPanel,
  );
  const cols = Math.ceil(Math.max(columnsThatFit, columnsForPanel, WIDE.minColumns));
  return { cols: Math.min(cols, WIDE.maxColumns), rows };
}
