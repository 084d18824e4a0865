/** One board as shapes, built from what app/arcade/draw/shapes.py says is on it. */

import { classes, figure, hull, shape } from "./figures.js";

/**
 * @typedef {object} Facts
 * @property {number} across
 * @property {"none" | "inside" | "outside"} labelling
 * @property {[number, number]} margins
 * @property {string[]} columnLabels
 * @property {string[]} rowLabels
 * @property {string} caption
 * @property {boolean} lined
 * @property {boolean} confirm
 * @property {boolean} drags
 * @property {[string, number[]][]} marks
 * @property {number[][]} ships
 * @property {[string, string, string, string, number][]} styles
 * @property {[number, string, string][]} cells
 */

const WATER = ["sea", "deep", "hull", "fire", "wreck"];
const BLANKS = ["", ".", "·"];
const HOLE = "m-41 0a41 41 0 1 0 82 0a41 41 0 1 0-82 0";

export class Board {
  /**
   * @param {Facts} facts
   * @param {boolean} isLive
   */
  constructor(facts, isLive) {
    this.facts = facts;
    this.across = facts.across;
    this.down = facts.cells.length / facts.across;
    if (![this.across, this.down].every((count) => Number.isInteger(count) && count > 0))
      throw new RangeError("The cells do not make a rectangle.");
    this.cells = facts.cells.map(([style, text, tap]) => {
      const [ink, ground, kind, colour, shade] = facts.styles[style];
      return { text: text.trim(), ink, ground, tap: isLive ? tap : "", kind, colour, shade };
    });
    this.isRack = this.cells[0].ground === "rack";
    /** What stands on each cell, inside a group that holds its place. */
    this.things = this.cells.map(({ kind, colour, text, ink }) =>
      kind ? figure(kind, colour, text, ink) : undefined,
    );
    this.labels = shape("g", { class: "labels" });
    this.element = this.build();
  }

  /** @param {number} cell */
  centre(cell) {
    return { x: 100 * (cell % this.across) + 50, y: 100 * Math.floor(cell / this.across) + 50 };
  }

  /** @param {{clientX: number, clientY: number}} point In the board's own units. */
  locate({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    const scale = (100 * this.across) / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /** @param {{clientX: number, clientY: number}} point Gives -1 off the board. */
  cellAt(point) {
    const { x, y } = this.locate(point);
    const isOn = x >= 0 && y >= 0 && x < 100 * this.across && y < 100 * this.down;
    return isOn ? Math.floor(y / 100) * this.across + Math.floor(x / 100) : -1;
  }

  /** @param {string} kind */
  marked(kind) {
    return this.facts.marks.filter(([other]) => other === kind).map(([, cells]) => cells);
  }

  /**
   * @param {number} cell
   * @param {SVGElement[]} parts
   */
  on(cell, ...parts) {
    const { x, y } = this.centre(cell);
    return shape("g", { transform: `translate(${x} ${y})` }, ...parts);
  }

  build() {
    const { facts, cells, across, down } = this;
    const marks = facts.marks.map(([kind, marked]) =>
      shape("g", { class: classes("mark", kind) }, ...this.mark(kind, marked)),
    );
    const things = this.things.flatMap((thing, cell) => (thing ? [this.on(cell, thing)] : []));
    const ground = cells[0].ground;
    const surface = facts.lined ? "lined" : WATER.includes(ground) ? "sea" : ground || "bare";
    const front = this.isRack ? [this.rackFront()] : [];
    // Marks lie under things, so none covers a piece. Discs fall behind a rack's front.
    const layers = this.isRack ? [...things, ...front, ...marks] : [...marks, ...things];
    return shape(
      "svg",
      {
        class: classes("board", `on-${surface}`, facts.drags ? "drags" : ""),
        viewBox: `0 0 ${100 * across} ${100 * down}`,
        "aria-hidden": "true",
      },
      shape("rect", { class: "bed", width: 100 * across, height: 100 * down }),
      ...cells.map((_, cell) => this.ground(cell)),
      ...(facts.lined ? [this.lines()] : []),
      ...facts.ships.map((ship) => this.ship(ship)),
      ...layers,
      ...cells.flatMap((_, cell) => this.text(cell)),
      this.labels,
    );
  }

  /** @param {number} cell */
  ground(cell) {
    const { ground, tap, shade } = this.cells[cell];
    const { x, y } = this.centre(cell);
    const square = shape("rect", {
      class: classes("cell", `ground-${ground}`, tap && "tappable", shade ? "shaded" : ""),
      x: x - 50,
      y: y - 50,
      width: 100,
      height: 100,
    });
    square.style.setProperty("--shade", `${Number(shade) / 9}`);
    if (tap) square.dataset.tap = tap;
    return square;
  }

  /** @param {number} cell */
  text(cell) {
    const { text, ink, kind, ground, shade } = this.cells[cell];
    if (kind || BLANKS.includes(text) || this.facts.ships.some((ship) => ship.includes(cell)))
      return [];
    // A game that names no things still has pieces, wherever a cell holds one sign.
    const isNumber = /^\d+$/.test(text) || text.length > 1;
    if (!isNumber) return [this.on(cell, figure("letter", "", text, ink))];
    const names = classes("number", `ink-${shade > 5 ? "black" : ink}`, `over-${ground}`);
    return [shape("text", { class: names, ...this.centre(cell) }, text)];
  }

  lines() {
    const [width, height] = [100 * this.across, 100 * this.down];
    let d = "";
    for (let x = 100; x < width; x += 100) d += `M${x} 5V${height - 5}`;
    for (let y = 100; y < height; y += 100) d += `M5 ${y}H${width - 5}`;
    return shape("path", { class: "lines", d });
  }

  rackFront() {
    const holes = this.cells.map((_, cell) => `M${Object.values(this.centre(cell))}${HOLE}`);
    const [right, foot] = [100 * this.across, 100 * this.down];
    const edge = `M0 20Q0 0 20 0H${right - 20}q20 0 20 20V${foot - 20}q0 20-20 20H20q-20 0-20-20z`;
    return shape("path", { class: "front", d: edge + holes.join("") });
  }

  /** @param {number[]} cells */
  ship(cells) {
    const vessel = hull(cells.length);
    vessel.setAttribute("transform", `rotate(${this.bearing(cells[0], cells.at(-1) ?? 0)})`);
    const placed = this.on(cells[0], vessel);
    placed.dataset.end = `${cells.at(-1)}`;
    return placed;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  bearing(from, to) {
    const [start, end] = [this.centre(from), this.centre(to)];
    return (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  }

  /**
   * @param {string} kind
   * @param {number[]} cells
   * @returns {SVGElement[]}
   */
  mark(kind, cells) {
    if (kind === "preview") return [this.ship(cells)];
    const outlines = cells.map((cell) => this.on(cell, this.outline(kind, cell)));
    if (cells.length > 1 && ["hint", "played"].includes(kind)) {
      const points = cells.map((cell) => Object.values(this.centre(cell))).join(" ");
      return [shape("polyline", { points }), this.arrowhead(cells)];
    }
    const links = kind === "win" ? cells.slice(1).map((to, n) => this.link(cells[n], to)) : [];
    return [...outlines, ...links];
  }

  /**
   * Joins two cells of a line, between the things on them.
   * @param {number} from
   * @param {number} to
   */
  link(from, to) {
    const [start, end] = [this.centre(from), this.centre(to)];
    const reach = Math.hypot(end.x - start.x, end.y - start.y);
    const edge = this.isRack ? 44 : (41 * reach) / 100;
    const transform = `rotate(${this.bearing(from, to)})`;
    return this.on(from, shape("path", { d: `M${edge} 0H${reach - edge}`, transform }));
  }

  /**
   * @param {string} kind
   * @param {number} cell
   */
  outline(kind, cell) {
    if (kind === "possible")
      return shape("circle", this.cells[cell].kind ? { class: "prey", r: 46 } : { r: 14 });
    if (kind === "check") return shape("circle", { r: 46 });
    if (this.isRack) return shape("circle", { r: 44 });
    return shape("rect", { x: -47, y: -47, width: 94, height: 94 });
  }

  /** It stops short of a piece on the last cell. @param {number[]} cells */
  arrowhead(cells) {
    const [from, to] = cells.slice(-2);
    const transform = `rotate(${this.bearing(from, to)}) translate(${this.cells[to].kind ? -38 : 8} 0)`;
    return this.on(to, shape("path", { class: "head", d: "M14 0-26-25V25z", transform }));
  }

  /**
   * Sets the board in a box of so many pixels, as large as its labels leave room for.
   * @param {{width: number, height: number}} box
   * @param {{width: number, height: number}} character
   */
  fit(box, character) {
    const [columns, rows] = this.facts.margins;
    const [left, foot] = [columns * character.width, rows * character.height];
    const side = Math.min((box.width - left) / this.across, (box.height - foot) / this.down);
    Object.assign(this.element.style, {
      left: `${left + (box.width - left - side * this.across) / 2}px`,
      width: `${side * this.across}px`,
      height: `${side * this.down}px`,
    });
    this.element.classList.toggle("tiny", side < 16);
    const scale = 100 / side;
    this.label(left * scale, foot * scale, character.width * 1.5 * scale);
  }

  /**
   * @param {number} left
   * @param {number} foot
   * @param {number} size
   */
  label(left, foot, size) {
    const { labelling, columnLabels, rowLabels } = this.facts;
    if (labelling === "none") return;
    const isInside = labelling === "inside";
    const small = Math.min(Math.max(size * 0.7, 17), 24);
    const lastRow = this.across * (this.down - 1);
    /** @type {(text: string, x: number, y: number, cell: number) => SVGElement} */
    const label = (text, x, y, cell) => {
      const names = classes(isInside ? `over-${this.cells[cell].ground}` : "");
      return shape("text", { class: names, x, y, "font-size": isInside ? small : size }, text);
    };
    const [x, y] = isInside ? [99 - small * 0.35, -small * 0.55] : [50, foot * 0.58];
    const [rowX, rowY] = isInside ? [1 + small * 0.4, small * 0.6] : [-left * 0.55, 50];
    this.labels.replaceChildren(
      ...columnLabels.map((text, n) => label(text, 100 * n + x, 100 * this.down + y, lastRow + n)),
      ...rowLabels.map((text, n) => label(text, rowX, 100 * n + rowY, this.across * n)),
    );
  }
}
