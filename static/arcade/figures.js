/**
 * The art: a figure for each kind of thing that can stand on a cell. Each is drawn round the point
 * 0, 0, in a cell that is 100 wide, and board.css colours it by its classes.
 */

import { CHESSMEN, chessman } from "./chessmen.js";
import { CELL, classes, shape } from "./svg.js";

export const DISC_RADIUS = 41;

/** The letters that are drawn with strokes, and not with a font. */
const LETTER_PATHS = new Map([
  ["x", "M-24-24 24 24M24-24-24 24"],
  ["y", "M-22-26 0 0 22-26M0 0V28"],
  ["o", "M0-26a26 26 0 1 0 .01 0z"],
  ["|", "M0-36V36"],
]);
const CROWN_PATH = "M-17 12-21-11-9-2 0-17 9-2 21-11 17 12z";
const SPLASH_PATH = "M-15-15 15 15M15-15-15 15";
const BURST_PATH =
  "M0-40 8-20 28-28 20-8 40 0 20 8 28 28 8 20 0 40-8 20-28 28-20 8-40 0-20-8-28-28-8-20z";

/**
 * @param {string} className
 * @param {number} radius
 */
function circle(className, radius) {
  return shape("circle", { class: className, r: radius });
}

/**
 * @param {string} className
 * @param {string} outline
 */
function path(className, outline) {
  return shape("path", { class: className, d: outline });
}

/** @param {string} text */
function letter(text) {
  const strokes = LETTER_PATHS.get(text.toLowerCase());
  if (strokes) return [path("strokes", strokes)];
  if (text === "●") return [circle("blot", 32)];
  if (text === "○") return [circle("strokes", 32)];
  return [shape("text", { class: text.length > 1 ? "" : "large" }, text)];
}

/** @param {string} text Its letter is drawn on the disc, for those who cannot tell the colours. */
function disc(text) {
  const parts = [circle("body", DISC_RADIUS)];
  const strokes = LETTER_PATHS.get(text.toLowerCase());
  if (strokes) parts.push(path("sign", strokes));
  return parts;
}

/**
 * A hit or a miss. With sonar the count takes its place, and any sign shrinks into a corner.
 * @param {string} text A sign for the shot, a count, or both.
 * @param {SVGElement[]} parts
 */
function shot(text, ...parts) {
  const count = text.match(/\d$/)?.[0];
  if (!count) return parts;
  if (count === text) return [shape("text", { class: "count" }, count)];
  const badge = shape("g", { transform: "translate(-24 -24) scale(.5)" }, ...parts);
  return [badge, shape("text", { class: "count", x: 8, y: 8 }, count)];
}

/** @type {Record<string, (text: string, colour: string) => SVGElement[]>} */
const FIGURES = {
  letter,
  disc,
  man: () => [circle("body", 39), circle("groove", 28), circle("groove", 17)],
  "crowned man": () => [circle("body", 39), circle("groove", 31), path("crown", CROWN_PATH)],
  miss: (text) => shot(text, path("splash", SPLASH_PATH)),
  hit: (text) => shot(text, circle("blaze", 30), circle("flame", 20), circle("core", 10)),
  sinking: () => [path("blaze", BURST_PATH), circle("flame", 19), circle("core", 10)],
};
for (const [kind, piece] of Object.entries(CHESSMEN)) {
  FIGURES[kind] = (_, colour) => [chessman(piece.letter, colour)];
}

/**
 * @param {string} kind One that is not known is drawn as its text.
 * @param {string} colour
 */
export function figure(kind, colour, text = "", ink = "") {
  const draw = Object.hasOwn(FIGURES, kind) ? FIGURES[kind] : letter;
  const names = classes("thing", kind.replace(" ", "-"), `colour-${colour}`, `ink-${ink}`);
  return shape("g", { class: names }, ...draw(text, colour));
}

/**
 * A ship from above, with its first cell round 0, 0 and its bow to the right.
 * @param {number} length In cells.
 */
export function ship(length) {
  const tip = CELL * length - 56;
  const bow = `H${tip - 62}Q${tip - 18}-30 ${tip} 0Q${tip - 18} 30 ${tip - 62} 32`;
  const stern = "H-22Q-42 32-42 0T-22-32z";
  const parts = [path("plating", `M-22-32${bow}${stern}`)];
  for (let cell = 0; cell < length; cell += 1) {
    parts.push(shape("circle", { class: "turret", cx: CELL * cell - 4, r: 13 }));
  }
  return shape("g", { class: length > 1 ? "ship" : "ship boat" }, ...parts);
}
