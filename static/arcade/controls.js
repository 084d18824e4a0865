/** A menu, a form or a list, built from what app/arcade/draw/controls_shapes.py says is on it. */

import { Board } from "./board.js";
import { button, buttonRow, element } from "./buttons.js";
import { classes } from "./svg.js";

/**
 * @typedef {[text: string, ink: string, ground: string, kind: string, colour: string]} CellLook
 * @typedef {import("./buttons.js").Button} Button
 * @typedef {{key: string, label: string, note: string, buttons: Button[]}} Choices
 *
 * @typedef {object} Miniature A small board that only decorates.
 * @property {number} across
 * @property {boolean} lined
 * @property {number[][]} ships
 * @property {CellLook[]} looks Each different cell, once.
 * @property {number[]} cells For each cell, an index into `looks`.
 *
 * @typedef {object} Tile One item of a menu or a list.
 * @property {string} answer
 * @property {string} title
 * @property {string} details
 * @property {string} [date]
 * @property {string} [group]
 * @property {string | null} standing The ink of details that say how a game stands.
 * @property {Miniature} [board]
 */

/** In pixels: what a tile's words need beside its board or under it, and its edges. */
const WORDS_BESIDE = 165;
const WORDS_BELOW = { width: 90, height: 32 };
const TILE_EDGES = 16;
/** With less room than this, a banner's tiles join the grid. */
const ROOMY = { width: 700, height: 330 };

/**
 * A miniature is a board with no labels, marks or taps.
 * @type {Omit<import("./board.js").BoardData, "across" | "lined" | "ships" | "styles" | "cells">}
 */
const NO_EXTRAS = {
  labelling: "none",
  margins: [0, 0],
  columnLabels: [],
  rowLabels: [],
  caption: "",
  confirm: false,
  drags: false,
  marks: [],
};

/** The function that builds each kind of control. No other kind is drawn.
 * @type {Record<string, (data: any) => HTMLElement>} */
const BUILDERS = { logo, cover, text, choices, fold, tiles, buttons: buttonRow };

/** @param {{kind: string}[]} parts */
export function controls(parts) {
  const built = parts
    .filter(({ kind }) => Object.hasOwn(BUILDERS, kind))
    .map((part) => BUILDERS[part.kind](part));
  const covers = built.filter((part) => part.matches(".cover"));
  const column = element("div", "column", ...built.filter((part) => !covers.includes(part)));
  // A form's fold goes with Play, so that both stay in sight if the choices must scroll.
  const foldButton = column.querySelector(".fold");
  if (foldButton) column.querySelector(":scope > .buttons")?.prepend(foldButton);
  const all = element("div", "controls", ...covers, column);
  if (column.querySelector(".grid")) new ResizeObserver(() => arrangeMenu(all)).observe(all);
  return all;
}

/** @param {{name: string, motto: string}} data */
function logo({ name, motto }) {
  return element("p", "logo", element("strong", "", name), " ", motto);
}

/** @param {{title: string, text: string, board: Miniature | null}} data */
function cover({ title, text, board }) {
  const words = element("div", "", element("h2", "", title), element("p", "", text));
  return element("div", "cover", element("div", "lid", ...miniature(board), words));
}

/** @param {{text: string, ink: string}} data */
function text({ text, ink }) {
  return element("p", classes("text", `ink-${ink}`), text);
}

/** @param {Choices} data */
function choices({ key, label, note, buttons }) {
  const legend = element("p", "", keycap(key), label, " ", element("span", "note", note));
  const group = element("div", "choices", legend, buttonRow({ buttons }));
  group.role = "group";
  group.ariaLabel = label;
  return group;
}

/**
 * The button that unfolds a form's rare options. It shows their values meanwhile.
 * @param {{answer: string, label: string, open: boolean, values: [string, string, string][]}} data
 */
function fold({ answer, label, open, values }) {
  const summary = values.flatMap(([key, name, value]) => [
    " ",
    element("span", "", keycap(key), name, " ", element("span", "ink-good", value)),
  ]);
  const made = button({ answer, style: "fold" }, label, element("span", "values", ...summary));
  made.ariaExpanded = `${open}`;
  return made;
}

/** @param {{shape: string, across: number, tiles: Tile[]}} data */
function tiles({ shape, across, tiles }) {
  const made = element("div", classes("tiles", shape));
  made.style.setProperty("--columns", `${Number(across)}`);
  tiles.forEach((data, number) => {
    const { group = "" } = data;
    const startsGroup = group && group !== tiles[number - 1]?.group;
    if (shape === "list" && startsGroup) made.append(element("h2", "", group));
    made.append(tile(data));
  });
  return made;
}

/** @param {Tile} data */
function tile({ answer, title, details, date, standing, board }) {
  const names = standing === null ? "details" : classes("details", "standing", `ink-${standing}`);
  const heading = element("strong", "", keycap(answer === title ? "" : answer), title);
  const words = element("span", "words", heading, " ", element("span", names, details));
  if (date) heading.after(" ", element("span", "date", date));
  return button({ answer, style: "tile" }, ...miniature(board), words);
}

/** Shows the key to type for a control. @param {string} key */
function keycap(key) {
  return element("kbd", "", key ? `${key} ` : "");
}

/** @param {Miniature | null} [data] Returns a list of one element, or an empty list. */
function miniature(data) {
  if (!data) return [];
  const { across, lined, ships, looks, cells } = data;
  /** @type {import("./board.js").BoardData} */
  const board = {
    ...NO_EXTRAS,
    across,
    lined,
    ships,
    styles: looks.map(([, ink, ground, kind, colour]) => [ink, ground, kind, colour, 0]),
    cells: cells.map((look) => [look, looks[look][0], ""]),
  };
  const drawn = new Board(board, false).element;
  drawn.classList.replace("board", "miniature");
  return [element("span", "frame", drawn)];
}

/**
 * Fits the menu to its room. A small window has no banner, and puts those tiles in the grid.
 * @param {HTMLElement} menu
 */
function arrangeMenu(menu) {
  const grid = /** @type {HTMLElement} */ (menu.querySelector(".grid"));
  const banner = menu.querySelector(".banner");
  const { clientWidth: width, clientHeight: height } = menu;
  const hasRoomForBanner = width >= height && width >= ROOMY.width && height >= ROOMY.height;
  if (banner && !hasRoomForBanner) {
    grid.prepend(...banner.children);
    banner.remove();
  }
  const { columns, isUpright } = bestLayout(grid);
  grid.style.setProperty("--columns", `${columns}`);
  grid.classList.toggle("upright", isUpright);
}

/**
 * Tries every number of columns, with the words under each board (upright) or beside it, and
 * returns the way that makes the boards largest.
 * @param {HTMLElement} grid
 */
function bestLayout(grid) {
  const count = grid.childElementCount;
  let best = { columns: 1, score: -Infinity, isUpright: false };
  for (let columns = 1; columns <= count; columns += 1) {
    const rows = Math.ceil(count / columns);
    const width = grid.clientWidth / columns - TILE_EDGES;
    const height = grid.clientHeight / rows - TILE_EDGES;
    const sizeUpright =
      width < WORDS_BELOW.width ? 0 : Math.min(width, height - WORDS_BELOW.height);
    const sizeBeside = Math.min(width - WORDS_BESIDE, height);
    // A full last row looks better than a slightly larger board.
    const shareFilled = count / (rows * columns);
    const score = Math.max(sizeUpright, sizeBeside) * shareFilled;
    if (score > best.score) best = { columns, score, isUpright: sizeUpright > sizeBeside };
  }
  return best;
}
