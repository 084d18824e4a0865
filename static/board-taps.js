/** Taps and drags on a drawn board. A drag is two taps: where it starts, and where it ends. */

import { isTouch } from "./elements.js";
import { raise } from "./motion.js";

const DRAG_PIXELS = 8;

/** @typedef {import("./board.js").Board} Board */

export class BoardTaps {
  /** @param {import("./taps.js").Taps} taps */
  constructor(taps) {
    this.taps = taps;
    /** @type {{board: number, cell: number, start: PointerEvent, now?: PointerEvent} | null} */
    this.held = null;
    /** Where a move ended before the screen that offers it had come. */
    this.pending = -1;
    this.dropped = -1;
    const { layer } = taps.drawings;
    layer.addEventListener("pointerdown", (event) => this.press(event));
    layer.addEventListener("pointermove", (event) => this.move(event));
    layer.addEventListener("pointerleave", (event) => this.move(event));
    layer.addEventListener("pointerup", (event) => this.release(event));
    layer.addEventListener("pointercancel", () => this.letGo());
    // xterm.js would scroll under a dragged piece, or take the mouse for a selection.
    for (const type of ["touchstart", "touchmove", "mouseup"])
      layer.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }

  get boards() {
    return this.taps.drawings.boards;
  }

  get isReady() {
    return this.taps.isOpen && this.taps.isDrawn;
  }

  /** @param {PointerEvent} event */
  press(event) {
    const board = this.boards.findIndex((other) => other.cellAt(event) >= 0);
    if (event.button || !event.isPrimary || board < 0) return;
    this.held = { board, cell: this.boards[board].cellAt(event), start: event };
    // The board is rebuilt in the middle of a drag, so the layer holds the pointer.
    this.taps.drawings.layer.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { held } = this;
    const board = this.boards[held?.board ?? 0];
    if (!board) return;
    this.point(board, board.cellAt(event));
    if (!held || !board.facts.drags) return;
    if (!held.now) {
      const { clientX, clientY } = held.start;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) < DRAG_PIXELS) return;
      const isChosen = board.marked("chosen").flat().includes(held.cell);
      if (!isChosen && (!board.cells[held.cell].tap || isOffered(board, held.cell))) return;
      if (!isChosen) this.taps.send(board.cells[held.cell].tap, held.start);
    }
    held.now = event;
    this.carry();
  }

  /** @param {PointerEvent} event */
  release(event) {
    const { held } = this;
    const board = held && this.boards[held.board];
    const cell = board?.cellAt(event) ?? -1;
    if (held?.now && board && cell >= 0 && cell !== held.cell) {
      [this.held, this.pending] = [null, cell];
      this.dropped = cell;
      if (this.isReady) this.settle();
      return;
    }
    this.letGo();
    if (!held || !board || held.now || cell !== held.cell) return;
    if (this.isReady) this.tap(board, cell, event);
    else if (board.facts.drags) this.pending = cell;
  }

  /**
   * @param {Board} board
   * @param {number} cell
   * @param {PointerEvent} event
   */
  tap(board, cell, event) {
    const { taps } = this;
    const answer = board.cells[cell].tap;
    if (!answer) taps.dropAim();
    else if (taps.isBounce(event)) return;
    else if (board.facts.confirm && isTouch && answer !== taps.aimed) {
      const box = board.element.querySelectorAll(".cell")[cell].getBoundingClientRect();
      taps.aim(answer, box);
    } else taps.send(answer, event);
  }

  /** Goes on with a gesture on the screen that has just come. */
  settle() {
    const [board] = this.boards;
    const cell = this.pending;
    this.pending = -1;
    if (board && isOffered(board, cell)) {
      this.carry(board.marked("chosen").flat().at(-1), board.centre(cell), this.dropped === cell);
      this.taps.send(board.cells[cell].tap);
    } else if (this.held) this.carry();
    else this.letGo();
  }

  /** Moves a piece to a point: by default the one that is held, to the pointer. */
  carry(cell = this.held?.cell, to = this.pointer(), isDragged = true) {
    const board = this.boards[this.held?.board ?? 0];
    const thing = cell === undefined ? undefined : board?.things[cell];
    if (!thing || !to || !isDragged) return;
    const from = board.centre(cell ?? 0);
    raise(thing);
    thing.style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
  }

  pointer() {
    return this.held?.now && this.boards[this.held.board]?.locate(this.held.now);
  }

  letGo() {
    [this.held, this.dropped] = [null, -1];
    for (const thing of this.boards.flatMap((board) => board.things))
      thing?.style.removeProperty("translate");
  }

  /**
   * Picks out what a click here would choose: a cell, a column or a ship.
   * @param {Board} board
   * @param {number} cell
   */
  point(board, cell) {
    const answer = isTouch ? "" : board.cells[cell]?.tap;
    for (const square of board.element.querySelectorAll(".tappable"))
      square.classList.toggle("pointed", square.getAttribute("data-tap") === answer);
    for (const ship of board.element.querySelectorAll(".preview > g"))
      ship.classList.toggle("pointed", ship.getAttribute("data-end") === `${cell}`);
  }
}

/**
 * @param {Board} board
 * @param {number} cell
 */
function isOffered(board, cell) {
  return board.marked("possible").flat().includes(cell) && Boolean(board.cells[cell].tap);
}
