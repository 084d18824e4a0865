/** Taps and drags on a drawn board. */

import { isTouch } from "../terminal/elements.js";
import { cancelConfirming, isAnswerWanted, MAIN_BUTTON, sendAnswer, tapAnswer } from "./answers.js";
import { NO_CELL } from "./board.js";
import { bringToFront } from "./motion.js";
import { previewOf } from "./preview.js";

/** A pointer that moves less than this is tapping. */
const DRAG_PIXELS = 8;

/**
 * @typedef {import("./board.js").Board} Board
 *
 * @typedef {object} Press A finger or a mouse button that is down.
 * @property {number} boardIndex
 * @property {number} cell
 * @property {PointerEvent} start
 * @property {PointerEvent} [draggedTo] Set once the press has become a drag.
 *
 * @typedef {object} Target A cell that was tapped, or that a piece was dropped on.
 * @property {number} boardIndex
 * @property {number} cell
 * @property {PointerEvent} [tap] A drop has none.
 */

/** Answers for a tap on a cell. A drag is two answers: the cell where it starts, and where it ends. */
export class BoardTaps {
  /** @param {import("./drawings.js").Drawings} drawings */
  constructor(drawings) {
    this.drawings = drawings;
    /** @type {Press | null} */
    this.press = null;
    /** The end of a move, made before the program had answered its start. @type {Target | null} */
    this.earlyTarget = null;
    /** False while the board in sight is still that of the last screen. */
    this.isBoardCurrent = false;
    const { layer } = drawings;
    layer.addEventListener("pointerdown", (event) => this.onDown(event));
    layer.addEventListener("pointermove", (event) => this.onMove(event));
    layer.addEventListener("pointerleave", (event) => this.onMove(event));
    layer.addEventListener("pointerup", (event) => this.onUp(event));
    layer.addEventListener("pointercancel", () => this.putPieceBack());
    // xterm.js would scroll under a dragged piece, or take the mouse for a selection.
    for (const type of ["touchstart", "touchmove", "mouseup"]) {
      layer.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    }
  }

  get boards() {
    return this.drawings.boards;
  }

  get isReady() {
    return isAnswerWanted() && this.isBoardCurrent;
  }

  /** @param {PointerEvent} event */
  onDown(event) {
    // The buttons behind `more` may lie over the board.
    if (event.target instanceof Element && event.target.closest(".buttons")) return;
    const boardIndex = this.boards.findIndex((board) => board.cellAt(event) !== NO_CELL);
    if (event.button !== MAIN_BUTTON || !event.isPrimary || boardIndex < 0) return;
    this.press = { boardIndex, cell: this.boards[boardIndex].cellAt(event), start: event };
    // The board is rebuilt in the middle of a drag, so the layer holds the pointer.
    this.drawings.layer.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  onMove(event) {
    const { press } = this;
    const board = this.boards[press?.boardIndex ?? 0];
    if (!board) return;
    if (!isTouch) highlight(board, board.cellAt(event));
    if (!press || !board.data.drags) return;
    if (press.draggedTo || this.beginDrag(press, event)) {
      press.draggedTo = event;
      this.carryPiece();
    }
  }

  /**
   * Chooses the pressed piece once the pointer has moved far enough. Returns whether it is dragged.
   * @param {Press} press
   * @param {PointerEvent} event
   */
  beginDrag({ boardIndex, cell, start }, event) {
    const board = this.boards[boardIndex];
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (distance < DRAG_PIXELS) return false;
    if (board.marked("chosen").includes(cell)) return true;
    const answer = board.cells[cell]?.tap;
    if (!answer || isPossible(board, cell)) return false;
    tapAnswer({ answer }, start, board.squares[cell].getBoundingClientRect());
    return true;
  }

  /** @param {PointerEvent} event */
  onUp(event) {
    const { press } = this;
    if (!press) return;
    const { boardIndex } = press;
    const board = this.boards[boardIndex];
    const cell = board?.cellAt(event) ?? NO_CELL;
    if (press.draggedTo && cell !== NO_CELL && cell !== press.cell) {
      this.press = null;
      this.earlyTarget = { boardIndex, cell };
      if (this.isReady) this.finishMove();
      return;
    }
    this.putPieceBack();
    if (press.draggedTo || cell !== press.cell) return;
    // The program may still be answering the tap that chose a piece.
    if (this.isReady) this.choose({ boardIndex, cell, tap: event });
    else if (board.data.drags) this.earlyTarget = { boardIndex, cell, tap: event };
  }

  /** Goes on with any gesture that began on the last screen. */
  onNewBoard() {
    this.isBoardCurrent = true;
    if (this.earlyTarget) this.finishMove();
    else this.carryPiece();
  }

  /** Plays the early target if the chosen piece can go there. */
  finishMove() {
    const target = this.earlyTarget;
    this.earlyTarget = null;
    const board = target && this.boards[target.boardIndex];
    if (board && isPossible(board, target.cell)) this.choose(target);
    else if (this.press) this.carryPiece();
    else this.putPieceBack();
  }

  /** @param {Target} target */
  choose({ boardIndex, cell, tap }) {
    const board = this.boards[boardIndex];
    const answer = board.cells[cell].tap;
    if (!answer) {
      cancelConfirming();
      return;
    }
    // A mouse does not slip onto the wrong cell as a finger does.
    const choice = { answer, confirm: board.data.confirm && isTouch };
    const box = board.squares[cell].getBoundingClientRect();
    const isSent = tap ? tapAnswer(choice, tap, box) : sendAnswer(answer);
    if (!isSent) return;
    this.drawings.showPreview(boardIndex, previewOf(board, cell), tap ? undefined : cell);
  }

  /** Keeps a dragged piece under the pointer. */
  carryPiece() {
    if (!this.press?.draggedTo) return;
    const { boardIndex, cell, draggedTo } = this.press;
    const board = this.boards[boardIndex];
    const piece = board?.things[cell];
    if (!piece) return;
    const home = board.centre(cell);
    const pointer = board.locate(draggedTo);
    bringToFront(piece);
    piece.style.translate = `${pointer.x - home.x}px ${pointer.y - home.y}px`;
  }

  putPieceBack() {
    this.press = null;
    for (const board of this.boards) {
      for (const thing of board.things) thing?.style.removeProperty("translate");
    }
  }
}

/**
 * Whether the chosen piece can go to this cell.
 * @param {Board} board
 * @param {number} cell
 */
function isPossible(board, cell) {
  return board.marked("possible").includes(cell) && Boolean(board.cells[cell].tap);
}

/**
 * Picks out what a click on this cell would choose: the cell, its column, or a ship that ends there.
 * @param {Board} board
 * @param {number} cell
 */
function highlight(board, cell) {
  const answer = board.cells[cell]?.tap;
  for (const square of board.element.querySelectorAll(".tappable")) {
    square.classList.toggle("pointed", square.getAttribute("data-tap") === answer);
  }
  for (const ship of board.element.querySelectorAll(".preview > g")) {
    ship.classList.toggle("pointed", ship.getAttribute("data-end") === `${cell}`);
  }
}
