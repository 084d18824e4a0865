/** The names of a board's columns and rows: beside the board, or in the corners of its cells. */

import { CELL, classes, HALF_CELL, shape } from "./svg.js";

/** A font's size over the width of one of the terminal's characters. */
const OUTSIDE_FONT_SCALE = 1.5;
const INSIDE_FONT_SCALE = 1.05;
const INSIDE_FONT_SIZES = { least: 17, most: 24 };
/** From the edge of a cell to the middle of a label in it, as shares of the font's size. */
const INSET = { x: 0.42, y: 0.58 };
/** From the edge of the board to the middle of a label beside it, as a share of the margin. */
const OUTSET = 0.56;

/**
 * All lengths are in the board's own units.
 * @param {import("./board.js").Board} board
 * @param {{left: number, bottom: number}} room The margins beside the board.
 * @param {number} characterWidth
 */
export function labels(board, room, characterWidth) {
  const { labelling, columnLabels, rowLabels } = board.data;
  if (labelling === "none") return [];
  const isInside = labelling === "inside";
  const { size, column, row } = isInside ? inside(characterWidth) : outside(room, characterWidth);

  /**
   * @param {string} text
   * @param {number} cell
   * @param {{x: number, y: number}} offset From the cell's top left corner.
   */
  function label(text, cell, offset) {
    const centre = board.centre(cell);
    const x = centre.x - HALF_CELL + offset.x;
    const y = centre.y - HALF_CELL + offset.y;
    const names = isInside ? classes(`over-${board.cells[cell].ground}`) : "";
    return shape("text", { class: names, x, y, "font-size": size }, text);
  }

  const bottomLeft = board.across * (board.down - 1);
  return [
    ...columnLabels.map((text, index) => label(text, bottomLeft + index, column)),
    ...rowLabels.map((text, index) => label(text, board.across * index, row)),
  ];
}

/** @param {number} characterWidth */
function inside(characterWidth) {
  const { least, most } = INSIDE_FONT_SIZES;
  const size = Math.min(Math.max(characterWidth * INSIDE_FONT_SCALE, least), most);
  const row = { x: size * INSET.x, y: size * INSET.y };
  return { size, row, column: { x: CELL - row.x, y: CELL - row.y } };
}

/**
 * @param {{left: number, bottom: number}} room
 * @param {number} characterWidth
 */
function outside(room, characterWidth) {
  return {
    size: characterWidth * OUTSIDE_FONT_SCALE,
    row: { x: -room.left * OUTSET, y: HALF_CELL },
    column: { x: HALF_CELL, y: CELL + room.bottom * OUTSET },
  };
}
