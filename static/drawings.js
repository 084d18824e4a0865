/** Lays shapes over the rectangles of text that a program has named, and keeps them there. */

import { Board } from "./board.js";
import { figure, hull, shape } from "./figures.js";
import { graph } from "./graph.js";
import { animate } from "./motion.js";

/**
 * @typedef {object} Drawing
 * @property {[number, number, number, number]} at Its row, column, columns and rows.
 * @property {number} live
 * @property {import("./board.js").Facts} [board]
 * @property {import("./graph.js").Graph} [graph]
 * @property {[string, string, number][]} [things]
 */

/** That of the usual fleet, so that a ship keeps its size as the others sink. */
const FLEET_WIDTH = 2050;

export class Drawings {
  /** @param {import("./display.js").Display} display */
  constructor(display) {
    this.display = display;
    /** @type {Drawing[]} */
    this.data = [];
    /** @type {Board[]} */
    this.boards = [];
    /** @type {{at: Drawing["at"], cover: HTMLElement, board?: Board}[]} */
    this.shown = [];
    this.layer = Object.assign(document.createElement("div"), { className: "drawings" });
    this.sheet = document.createElement("div");
    this.layer.append(this.sheet);
    display.screen.append(this.layer);
    new ResizeObserver(() => this.fit()).observe(display.screen);
  }

  /**
   * @param {Drawing[]} data
   * @param {number} dropped See `animate`.
   */
  show(data, dropped = -1) {
    const before = this.boards;
    this.data = data;
    this.shown = data.map(({ at, live, board: facts, graph: course, things = [] }) => {
      const board = facts && new Board(facts, Boolean(live));
      const cover = document.createElement("div");
      cover.append(board ? board.element : course ? graph(course) : tally(things));
      if (course) cover.style.pointerEvents = "none"; // Its pins are tapped as the text under them.
      return { at, cover, board };
    });
    this.boards = this.shown.flatMap(({ board }) => board ?? []);
    const old = [...this.sheet.children];
    this.sheet.append(...this.shown.map(({ cover }) => cover));
    this.fit();
    this.boards.forEach((board, n) => {
      if (before[n]) animate(before[n], board, n ? -1 : dropped);
    });
    for (const cover of old) cover.remove();
  }

  /** @param {number} row Of the screen, where the drawings' first row is. */
  moveTo(row) {
    this.sheet.style.top = `${(100 * row) / this.display.terminal.rows}%`;
  }

  fit() {
    const character = this.display.cell;
    for (const { at, cover, board } of this.shown) {
      const [row, column, columns, rows] = at;
      const box = { width: columns * character.width, height: rows * character.height };
      Object.assign(cover.style, {
        top: `${row * character.height}px`,
        left: `${column * character.width}px`,
        width: `${box.width}px`,
        height: `${box.height}px`,
      });
      board?.fit(box, character);
    }
  }
}

/** Things off the board, in a row. @param {[string, string, number][]} things */
function tally(things) {
  let x = 0;
  const parts = things.map(([kind, colour, length], n) => {
    const isShip = kind === "ship";
    if (!isShip && kind === things[n - 1]?.[0]) x -= 45;
    const part = isShip ? hull(Math.min(length, 20)) : figure(kind, colour);
    const placed = shape("g", { transform: `translate(${x + 50} 50)` }, part);
    x += isShip ? 100 * length + 25 : 92;
    return placed;
  });
  const isFleet = things[0]?.[0] === "ship";
  const tray = isFleet ? [] : [shape("rect", { class: "tray", width: x + 8, height: 100, rx: 18 })];
  const box = isFleet ? `0 -35 ${Math.max(x, FLEET_WIDTH)} 170` : `0 0 ${x + 8} 100`;
  const frame = { viewBox: box, preserveAspectRatio: "xMinYMid" };
  return shape("svg", { class: "tally", "aria-hidden": "true", ...frame }, ...tray, ...parts);
}
