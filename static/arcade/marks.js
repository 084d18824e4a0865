/** The marks that draw the eye to some cells, such as the last move. board.css colours them. */

import { DISC_RADIUS } from "./figures.js";
import { CELL, classes, shape } from "./svg.js";

const DOT_RADIUS = 14;
const RING_RADIUS = 46;
const RACK_RING_RADIUS = 44;
/** From the middle of a cell to the frame round it. */
const FRAME_REACH = 47;
const ARROWHEAD_PATH = "M14 0-26-25V25z";
/** How far past the middle of its cell an arrowhead is. It stops short of a piece. */
const ARROWHEAD_SHIFT = { onEmptyCell: 8, onPiece: -38 };

/** @typedef {import("./board.js").Board} Board */

/**
 * @param {Board} board
 * @param {string} kind
 * @param {number[]} cells
 */
export function mark(board, kind, cells) {
  return shape("g", { class: classes("mark", kind) }, ...partsOf(board, kind, cells));
}

/**
 * @param {Board} board
 * @param {string} kind
 * @param {number[]} cells
 */
function partsOf(board, kind, cells) {
  if (kind === "preview") return [board.placeShip(cells)];
  if (kind === "sunk") return [frameRound(board, cells)];
  const isArrow = (kind === "hint" || kind === "played") && cells.length > 1;
  if (isArrow) return arrow(board, cells);
  const parts = cells.map((cell) => board.placeOn(cell, outline(board, kind, cell)));
  if (kind === "win") {
    for (let index = 1; index < cells.length; index += 1) {
      parts.push(joiningLine(board, cells[index - 1], cells[index]));
    }
  }
  return parts;
}

/**
 * @param {Board} board
 * @param {string} kind
 * @param {number} cell
 */
function outline(board, kind, cell) {
  if (kind === "possible") {
    const isTaken = Boolean(board.cells[cell].kind);
    return shape("circle", isTaken ? { class: "ring", r: RING_RADIUS } : { r: DOT_RADIUS });
  }
  if (kind === "check") return shape("circle", { r: RING_RADIUS });
  if (board.isRack) return shape("circle", { r: RACK_RING_RADIUS });
  const side = 2 * FRAME_REACH;
  return shape("rect", { x: -FRAME_REACH, y: -FRAME_REACH, width: side, height: side });
}

/**
 * One frame round a straight run of cells.
 * @param {Board} board
 * @param {number[]} cells
 */
function frameRound(board, cells) {
  const first = board.centre(Math.min(...cells));
  const last = board.centre(Math.max(...cells));
  return shape("rect", {
    x: first.x - FRAME_REACH,
    y: first.y - FRAME_REACH,
    width: last.x - first.x + 2 * FRAME_REACH,
    height: last.y - first.y + 2 * FRAME_REACH,
  });
}

/**
 * Joins two cells of a winning line, in the gap between the things on them.
 * @param {Board} board
 * @param {number} from
 * @param {number} to
 */
function joiningLine(board, from, to) {
  const start = board.centre(from);
  const end = board.centre(to);
  const distance = Math.hypot(end.x - start.x, end.y - start.y);
  const gap = board.isRack ? RACK_RING_RADIUS : (DISC_RADIUS * distance) / CELL;
  const transform = `rotate(${board.angle(from, to)})`;
  return board.placeOn(from, shape("path", { d: `M${gap} 0H${distance - gap}`, transform }));
}

/**
 * @param {Board} board
 * @param {number[]} cells
 */
function arrow(board, cells) {
  const points = cells.map((cell) => board.centre(cell)).map(({ x, y }) => `${x},${y}`);
  const [from, to] = cells.slice(-2);
  const shift = board.cells[to].kind ? ARROWHEAD_SHIFT.onPiece : ARROWHEAD_SHIFT.onEmptyCell;
  const transform = `rotate(${board.angle(from, to)}) translate(${shift} 0)`;
  const head = shape("path", { class: "head", d: ARROWHEAD_PATH, transform });
  return [shape("polyline", { points: points.join(" ") }), board.placeOn(to, head)];
}
