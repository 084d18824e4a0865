/** Lays shapes over the rectangles of text that the arcade has named, and keeps them there. */

import { Board } from "./board.js";
import { buttonRow, card, element, picker } from "./buttons.js";
import { controls } from "./controls.js";
import { graph } from "./graph.js";
import { animateChanges } from "./motion.js";
import { tally } from "./tally.js";

/** Enter on the last row scrolls the text, just before the next screen replaces it. */
const SCROLL_DELAY_MS = 250;
/** A previewed move that the program has not answered in this time may never have reached it. */
const PREVIEW_MS = 4000;

/**
 * What to draw over one rectangle of text. It has just one of the fields in square brackets.
 * @typedef {object} Drawing
 * @property {[number, number, number, number]} at Its row, column, columns and rows.
 * @property {number} live 1 if it takes taps.
 * @property {import("./board.js").BoardData} [board]
 * @property {import("./graph.js").GraphData} [graph]
 * @property {import("./tally.js").Thing[]} [things]
 * @property {import("./buttons.js").Row} [buttons]
 * @property {import("./buttons.js").Card & import("./buttons.js").Row} [card]
 * @property {import("./buttons.js").Button[]} [picker]
 * @property {{kind: string}[]} [controls]
 */

/**
 * The layer of shapes over the terminal. Each drawing is in an overlay: a black box that hides the
 * text. A drawing's place is counted from the anchor, which is the row where its screen began.
 */
export class Drawings {
  /** @param {import("../terminal/display.js").Display} display */
  constructor(display) {
    this.display = display;
    this.terminal = display.terminal;
    /** What the program last sent. @type {Drawing[]} */
    this.data = [];
    /** One for each drawing. @type {HTMLElement[]} */
    this.overlays = [];
    /** The boards in sight, the main one first. @type {Board[]} */
    this.boards = [];
    /** The board as the program sent it, while a preview stands in for it. */
    this.beforePreview = /** @type {{index: number, board: Board} | null} */ (null);
    this.previewTimer = 0;
    /** Follows the screen's first row as text scrolls. @type {import("@xterm/xterm").IMarker=} */
    this.anchor = undefined;
    this.scrollTimer = 0;
    this.layer = element("div", "drawings");
    /** Holds the overlays, and slides inside the layer as the text scrolls. */
    this.content = element("div", "overlays");
    this.layer.append(this.content);
    display.screen.append(this.layer);
    // Whoever has tabbed to a button can still just start typing.
    this.layer.addEventListener("keydown", (event) => {
      // Keys such as Tab have long names, and Space presses the button.
      const isCharacter = event.key.length === 1 && event.key !== " ";
      if (!isCharacter || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.terminal.focus();
      this.terminal.input(event.key);
    });
    new ResizeObserver(() => this.fit()).observe(display.screen);
    this.terminal.onScroll(() => {
      clearTimeout(this.scrollTimer);
      this.scrollTimer = setTimeout(() => this.followText(), SCROLL_DELAY_MS);
    });
    this.terminal.onRender(() => {
      if (!this.scrollTimer) this.followText();
    });
  }

  /** @param {Drawing[]} data Replaces all that is drawn. */
  show(data) {
    const oldBoards = this.boards;
    const oldOverlays = [...this.content.children];
    const hadCard = this.data.some((drawing) => drawing.card);
    const focused = this.content.querySelector(":focus");
    const scrolled = this.content.querySelector(".controls")?.scrollTop ?? 0;
    this.endPreview();
    this.data = data;
    this.boards = [];
    this.overlays = data.map((drawing) => {
      const drawn = this.build(drawing, hadCard);
      return element("div", `overlay holds-${drawn.classList[0]}`, drawn);
    });
    this.content.append(...this.overlays);
    this.fit();
    this.boards.forEach((board, index) => {
      if (oldBoards[index]) animateChanges(oldBoards[index], board);
    });
    // They go last, since an element that has left the page has no animations to hand on.
    for (const overlay of oldOverlays) overlay.remove();
    this.followText();
    // A long form stays where it was scrolled to, so that the choice just made is in sight.
    this.content.querySelector(".controls")?.scrollTo(0, scrolled);
    if (focused instanceof HTMLElement) this.refocus(focused.dataset.answer);
  }

  /** Keeps the keyboard on a button that is still there, or else at the prompt. @param {string=} answer */
  refocus(answer) {
    const buttons = [...this.content.querySelectorAll("button")];
    const same = buttons.find((button) => button.dataset.answer === answer);
    if (same) same.focus({ preventScroll: true });
    else this.display.focus();
  }

  /** It lasts until the next screen, which brings buttons of its own. */
  disableButtons() {
    for (const button of this.content.querySelectorAll("button")) button.ariaDisabled = "true";
  }

  /**
   * Makes a drawing's element.
   * @param {Drawing} drawing
   * @param {boolean} hadCard The last screen had a card too, so a win has had its celebration.
   */
  build(drawing, hadCard) {
    if (drawing.board) {
      const board = new Board(drawing.board, Boolean(drawing.live));
      this.boards.push(board);
      return board.element;
    }
    if (drawing.graph) return graph(drawing.graph);
    if (drawing.buttons) return buttonRow(drawing.buttons);
    if (drawing.card) return card(drawing.card, !hadCard);
    if (drawing.picker) return picker(drawing.picker);
    if (drawing.controls) return controls(drawing.controls);
    return tally(drawing.things ?? []);
  }

  /** Sets each overlay on its rectangle, at the terminal's present size. */
  fit() {
    const character = this.display.characterSize;
    this.content.style.setProperty("--character", `${character.width}px`);
    this.overlays.forEach((overlay, index) => {
      const [row, column, columns, rows] = this.data[index].at;
      const box = { width: columns * character.width, height: rows * character.height };
      Object.assign(overlay.style, {
        top: `${row * character.height}px`,
        left: `${column * character.width}px`,
        width: `${box.width}px`,
        height: `${box.height}px`,
      });
      this.boards.find((board) => board.element.parentNode === overlay)?.fit(box, character);
    });
  }

  /**
   * Shows a guess at the next board until the program's own comes.
   * @param {number} index Which board.
   * @param {Board} preview
   * @param {number} [dropCell] A cell that a piece was dragged to, and so need not slide to.
   */
  showPreview(index, preview, dropCell) {
    this.beforePreview = { index, board: this.boards[index] };
    this.replaceBoard(index, preview, dropCell);
    this.previewTimer = setTimeout(() => this.takeBackPreview(), PREVIEW_MS);
  }

  takeBackPreview() {
    if (!this.beforePreview) return;
    const { index, board } = this.beforePreview;
    this.endPreview();
    this.replaceBoard(index, new Board(board.data, true));
  }

  endPreview() {
    clearTimeout(this.previewTimer);
    this.beforePreview = null;
  }

  /**
   * @param {number} index
   * @param {Board} board
   * @param {number} [dropCell]
   */
  replaceBoard(index, board, dropCell) {
    const old = this.boards[index];
    this.boards[index] = board;
    old.element.after(board.element);
    this.fit();
    animateChanges(old, board, dropCell);
    old.element.remove();
  }

  /**
   * Whether a drawing hides the character at this place, and takes its taps.
   * @param {number} row
   * @param {number} column
   */
  hidesText(row, column) {
    return this.data.some((drawing) => {
      const [top, left, columns, rows] = drawing.at;
      return top <= row && row < top + rows && left <= column && column < left + columns;
    });
  }

  /** @param {number} offset Where the screen's first row is, counted from the cursor's. */
  anchorAt(offset) {
    this.anchor?.dispose();
    this.anchor = this.terminal.registerMarker(offset);
  }

  /** False once the screen has been wiped, and for a program that may not draw. */
  get isAnchored() {
    return this.display.adaptive && this.anchor?.isDisposed === false;
  }

  /** The `offset` that would give the same anchor again, as after a reload. */
  offsetFromCursor() {
    const { baseY, cursorY } = this.terminal.buffer.active;
    return (this.anchor?.line ?? 0) - (baseY + cursorY);
  }

  /** The row of the terminal on which the screen's first row now is. */
  firstRow() {
    return (this.anchor?.line ?? 0) - this.terminal.buffer.active.viewportY;
  }

  /** Slides the overlays to where their text has scrolled. */
  followText() {
    clearTimeout(this.scrollTimer);
    this.scrollTimer = 0;
    this.layer.hidden = !this.isAnchored;
    this.content.style.top = `${(100 * this.firstRow()) / this.terminal.rows}%`;
  }
}
