/**
 * A guess at the board after a tap, shown while the answer is on its way to the program.
 * The page knows no game's rules, so it moves or places one thing, and leaves the rest to the reply.
 */

import { Board, readCell } from "./board.js";

/** @typedef {import("./board.js").Cell} Cell */

const NOTHING = { kind: "", colour: "", text: "", ink: "" };
/** The marks of the choice that has just been made. */
const CHOICE_MARKS = ["chosen", "possible", "preview", "hint"];

/**
 * @param {Board} board
 * @param {number} tapped
 */
export function previewOf(board, tapped) {
  const cells = withPieceMoved(board, tapped) ?? withThingPlaced(board, tapped);
  let { marks } = board.data;
  if (cells) marks = marks.filter(([kind]) => !CHOICE_MARKS.includes(kind));
  // Only the program knows what a shot will hit, so there the cell is just framed.
  else marks = [...marks, ["target", [tapped]]];
  const preview = new Board({ ...board.data, marks }, true, cells);
  preview.element.classList.add("previewed");
  return preview;
}

/**
 * The cells after the chosen piece has gone to the tapped one, if it may go there.
 * @param {Board} board
 * @param {number} to
 */
function withPieceMoved(board, to) {
  const from = board.marked("chosen").at(-1);
  if (from === undefined || !board.marked("possible").includes(to)) return undefined;
  const piece = board.cells[from];
  // A king that castles is put on its own rook, which is not where it will end up.
  if (!piece.kind || board.cells[to].colour === piece.colour) return undefined;
  const cells = [...board.cells];
  cells[from] = withThing(cells[from], NOTHING);
  cells[to] = withThing(cells[to], piece);
  return cells;
}

/**
 * The cells after a new thing has been put down, in a game where a tap does that.
 * @param {Board} board
 * @param {number} tapped
 */
function withThingPlaced(board, tapped) {
  const { places } = board.data;
  const possible = board.marked("possible");
  if (!places || (possible.length > 0 && !possible.includes(tapped))) return undefined;
  const cells = [...board.cells];
  // Cells that type the same answer are a column of a rack, and a disc falls to the lowest free one.
  const { tap } = cells[tapped];
  const landing = cells.findLastIndex((cell) => cell.tap === tap && !cell.kind);
  if (landing < 0) return undefined;
  cells[landing] = withThing(cells[landing], readCell(board.data, ...places));
  return cells;
}

/**
 * @param {Cell} cell
 * @param {typeof NOTHING} thing
 */
function withThing(cell, { kind, colour, text, ink }) {
  return { ...cell, kind, colour, text, ink };
}
