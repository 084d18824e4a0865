/** One board as shapes, built from what app/arcade/draw/shapes.py says is on it. */

import { DISC_RADIUS, figure, ship } from "./figures.js";
import { labels } from "./labels.js";
import { mark } from "./marks.js";
import { CELL, classes, HALF_CELL, shape } from "./svg.js";

/**
 * A board as it is sent. Cells are numbered from 0, row by row from the top left.
 * @typedef {object} BoardData
 * @property {number} across How many cells a row has.
 * @property {"none" | "inside" | "outside"} labelling
 * @property {[columns: number, rows: number]} margins The room for labels, in characters.
 * @property {string[]} columnLabels
 * @property {string[]} rowLabels
 * @property {string} caption
 * @property {boolean} lined It has lines between its cells.
 * @property {boolean} confirm A finger must tap a cell twice.
 * @property {boolean} drags A move is two taps, and so can be dragged.
 * @property {[kind: string, cells: number[]][]} marks
 * @property {number[][]} ships
 * @property {[ink: string, ground: string, kind: string, colour: string, shade: number][]} styles
 * @property {[style: number, text: string, tap: string][]} cells
 * @property {[style: number, text: string, tap: string] | null} [places] What a tap puts on an empty cell.
 *
 * @typedef {ReturnType<typeof readCell>} Cell
 * @typedef {{clientX: number, clientY: number}} Pointer
 */

/** What `cellAt` gives for a point off the board. */
export const NO_CELL = -1;

const WATER_GROUNDS = ["sea", "deep", "hull", "fire", "wreck"];
const BLANK_TEXTS = ["", ".", "·"];
/** A hint shades each cell by its odds, from 0 to this. */
const PALEST_SHADE = 9;
/** On a paler shade than this, a number is written in black. */
const MIDDLE_SHADE = 5;
const LINE_INSET = 5;
const RACK_CORNER = 20;
/** A smaller cell has no room for its number. */
const TINY_CELL_PIXELS = 16;

/**
 * @param {BoardData} data
 * @param {number} style
 * @param {string} text
 */
export function readCell(data, style, text, tap = "") {
  const [ink, ground, kind, colour, shade] = data.styles[style];
  return { text: text.trim(), ink, ground, tap, kind, colour, shade };
}

/** A board's SVG element, and where each of its cells is. It never changes: a move builds another. */
export class Board {
  /**
   * @param {BoardData} data
   * @param {boolean} takesTaps
   * @param {Cell[]} [cells] To show in place of those in `data`.
   */
  constructor(data, takesTaps, cells) {
    this.data = data;
    this.across = data.across;
    this.down = data.cells.length / data.across;
    if (![this.across, this.down].every((count) => Number.isInteger(count) && count > 0)) {
      throw new RangeError("The cells do not make a rectangle.");
    }
    this.width = CELL * this.across;
    this.height = CELL * this.down;
    this.cells =
      cells ??
      data.cells.map(([style, text, tap]) => readCell(data, style, text, takesTaps ? tap : ""));
    /** In a rack, as in Connect Four, discs fall down the columns. */
    this.isRack = this.cells[0].ground === "rack";
    /** The figure on each cell, if it has one. */
    this.things = this.cells.map(({ kind, colour, text, ink }) =>
      kind ? figure(kind, colour, text, ink) : undefined,
    );
    this.squares = this.cells.map((_, cell) => this.square(cell));
    this.labels = shape("g", { class: "labels" });
    this.element = this.build();
  }

  /** @param {number} cell */
  centre(cell) {
    const column = cell % this.across;
    const row = Math.floor(cell / this.across);
    return { x: CELL * column + HALF_CELL, y: CELL * row + HALF_CELL };
  }

  /** @param {Pointer} pointer Returns where it is, in the board's own units. */
  locate({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const scale = this.width / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /** @param {Pointer} pointer */
  cellAt(pointer) {
    const { x, y } = this.locate(pointer);
    const isOnBoard = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return isOnBoard ? Math.floor(y / CELL) * this.across + Math.floor(x / CELL) : NO_CELL;
  }

  /** @param {string} kind Returns the cells that have this kind of mark, in order. */
  marked(kind) {
    return this.data.marks.filter(([other]) => other === kind).flatMap(([, cells]) => cells);
  }

  /**
   * The direction from one cell to another, in degrees.
   * @param {number} from
   * @param {number} to
   */
  angle(from, to) {
    const start = this.centre(from);
    const end = this.centre(to);
    return (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  }

  /**
   * Wraps a shape that was drawn round 0, 0 in a group that puts it on a cell.
   * @param {number} cell
   * @param {SVGElement} part
   */
  placeOn(cell, part) {
    const { x, y } = this.centre(cell);
    return shape("g", { transform: `translate(${x} ${y})` }, part);
  }

  /** @param {number[]} cells From stern to bow. */
  placeShip(cells) {
    const bow = cells[cells.length - 1];
    const turned = ship(cells.length);
    turned.setAttribute("transform", `rotate(${this.angle(cells[0], bow)})`);
    const placed = this.placeOn(cells[0], turned);
    placed.dataset.end = `${bow}`;
    return placed;
  }

  build() {
    const { data, width, height } = this;
    const names = classes("board", `on-${this.surface()}`, data.drags ? "drags" : "");
    const viewBox = `0 0 ${width} ${height}`;
    const element = shape("svg", { class: names, viewBox, "aria-hidden": "true" });
    element.append(shape("rect", { class: "bed", width, height }), ...this.squares);
    if (data.lined) element.append(this.lines());
    element.append(...data.ships.map((cells) => this.placeShip(cells)));
    const marks = data.marks.map(([kind, cells]) => mark(this, kind, cells));
    const things = this.things.flatMap((thing, cell) => (thing ? this.placeOn(cell, thing) : []));
    // Marks lie under things, so none covers a piece. But discs fall behind a rack's front.
    if (this.isRack) element.append(...things, this.rackFront(), ...marks);
    else element.append(...marks, ...things);
    element.append(...this.cells.flatMap((_, cell) => this.text(cell) ?? []), this.labels);
    return element;
  }

  /** What the board is made of, which board.css chooses its colours by. */
  surface() {
    const { ground } = this.cells[0];
    if (this.data.lined) return "lined";
    if (WATER_GROUNDS.includes(ground)) return "sea";
    return ground || "bare";
  }

  /** @param {number} cell */
  square(cell) {
    const { ground, tap, shade } = this.cells[cell];
    const { x, y } = this.centre(cell);
    const square = shape("rect", {
      class: classes("cell", `ground-${ground}`, tap ? "tappable" : "", shade ? "shaded" : ""),
      x: x - HALF_CELL,
      y: y - HALF_CELL,
      width: CELL,
      height: CELL,
    });
    square.style.setProperty("--shade", `${Number(shade) / PALEST_SHADE}`);
    if (tap) square.dataset.tap = tap;
    return square;
  }

  /** @param {number} cell Returns its text as a shape, or null if a figure or a ship is there. */
  text(cell) {
    const { text, ink, kind, ground, shade } = this.cells[cell];
    const isUnderShip = this.data.ships.some((cells) => cells.includes(cell));
    if (kind || isUnderShip || BLANK_TEXTS.includes(text)) return null;
    // A game that names no things still has pieces, wherever a cell holds one sign.
    const isOneSign = text.length === 1 && !/\d/.test(text);
    if (isOneSign) return this.placeOn(cell, figure("letter", "", text, ink));
    const names = classes(
      "number",
      `ink-${shade > MIDDLE_SHADE ? "black" : ink}`,
      `over-${ground}`,
    );
    return shape("text", { class: names, ...this.centre(cell) }, text);
  }

  lines() {
    const { width, height } = this;
    // In an SVG path, M moves the pen, H and V draw straight lines, and Q and A draw curves.
    let d = "";
    for (let x = CELL; x < width; x += CELL) d += `M${x} ${LINE_INSET}V${height - LINE_INSET}`;
    for (let y = CELL; y < height; y += CELL) d += `M${LINE_INSET} ${y}H${width - LINE_INSET}`;
    return shape("path", { class: "lines", d });
  }

  /** A rounded rectangle, with a round hole for each cell. */
  rackFront() {
    const { width, height } = this;
    const corner = RACK_CORNER;
    let d = `M0 ${corner}Q0 0 ${corner} 0`;
    d += `H${width - corner}Q${width} 0 ${width} ${corner}`;
    d += `V${height - corner}Q${width} ${height} ${width - corner} ${height}`;
    d += `H${corner}Q0 ${height} 0 ${height - corner}z`;
    const halfCircleTo = `A${DISC_RADIUS} ${DISC_RADIUS} 0 1 0`;
    for (const cell of this.cells.keys()) {
      const { x, y } = this.centre(cell);
      const left = `${x - DISC_RADIUS} ${y}`;
      const right = `${x + DISC_RADIUS} ${y}`;
      d += `M${left}${halfCircleTo} ${right}${halfCircleTo} ${left}`;
    }
    return shape("path", { class: "front", d });
  }

  /**
   * Sets the board in a box, as large as its labels leave room for. Sizes are in pixels.
   * @param {{width: number, height: number}} box
   * @param {{width: number, height: number}} character
   */
  fit(box, character) {
    const [columns, rows] = this.data.margins;
    const left = columns * character.width;
    const bottom = rows * character.height;
    const side = Math.min((box.width - left) / this.across, (box.height - bottom) / this.down);
    const spareWidth = box.width - left - side * this.across;
    Object.assign(this.element.style, {
      left: `${left + spareWidth / 2}px`,
      width: `${side * this.across}px`,
      height: `${side * this.down}px`,
    });
    this.element.classList.toggle("tiny", side < TINY_CELL_PIXELS);
    const unitsPerPixel = CELL / side;
    const room = { left: left * unitsPerPixel, bottom: bottom * unitsPerPixel };
    this.labels.replaceChildren(...labels(this, room, character.width * unitsPerPixel));
  }
}
