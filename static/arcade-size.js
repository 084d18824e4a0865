/** The columns and rows in which the arcade lays itself out. The page fits its text to them. */

/** A character's width over the least height of its row. */
const CHARACTER = 0.53;
const MIN_COLUMNS = 40;
const MAX_COLUMNS = 112;
const MIN_WIDE_PIXELS = 560;
const MIN_ROW_PIXELS = 15;
const FINGER_PIXELS = 25;
/** Under a board: the players, four lines of news, the commands and the prompt. */
const ROWS_OF_WORDS = 7;
const BOARD_SHARE = 0.96;
const ROWS = { few: 15, usual: 30 };

/**
 * `aspect` is a character's height over its width, from which the arcade makes cells square.
 * @param {{width: number, height: number, isTouch: boolean}} space In CSS pixels.
 */
export function arcadeSize({ width, height, isTouch }) {
  const isUpright = width < MIN_WIDE_PIXELS || width < 0.9 * height;
  const { cols, rows } = isUpright ? upright(width, height) : wide(width, height, isTouch);
  const row = Math.floor((height / rows) * devicePixelRatio) / devicePixelRatio;
  const aspect = row / Math.min(width / cols, row * CHARACTER);
  return { cols, rows, aspect: Math.round(aspect * 100) / 100 };
}

/**
 * The tallest rows, up to a finger's size, that leave room for words under a full-width board.
 * @param {number} width
 * @param {number} height
 */
function upright(width, height) {
  const rowsFor = (/** @type {number} */ row) =>
    Math.ceil((BOARD_SHARE * width) / row) + ROWS_OF_WORDS + (row > 20 ? 1 : 0);
  let row = Math.max(FINGER_PIXELS, Math.floor(width / 24));
  while (row > MIN_ROW_PIXELS && rowsFor(row) * row > height) row -= 1;
  const cols = Math.max(Math.ceil(width / (row * CHARACTER)), MIN_COLUMNS);
  return { cols, rows: Math.max(Math.floor(height / row), ROWS.few) };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {boolean} isTouch
 */
function wide(width, height, isTouch) {
  const fitting = Math.floor(height / (isTouch ? FINGER_PIXELS - 4 : MIN_ROW_PIXELS + 4));
  const rows = Math.min(Math.max(fitting, ROWS.few), ROWS.usual);
  // Enough for the panel beside a board that fills the height.
  const needed = Math.min((44 * width) / Math.max(width - 0.8 * height, 1), 90);
  const cols = Math.max(width / ((height / rows) * CHARACTER), needed, 80);
  return { cols: Math.min(Math.ceil(cols), MAX_COLUMNS), rows };
}
