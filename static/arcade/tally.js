/** A row of things off the board: the pieces that a player has taken, or the ships left afloat. */

import { figure, ship } from "./figures.js";
import { CELL, HALF_CELL, shape } from "./svg.js";

const PIECE_WIDTH = 92;
/** Pieces of one kind are stacked like cards. */
const OVERLAP = 45;
const TRAY_CORNER = 18;
const SHIP_GAP = 25;
const SHIP_MARGIN = 35;
const MAX_SHIP_LENGTH = 20;
/** The width of the usual fleet, so that a ship keeps its size as the others sink. */
const FLEET_WIDTH = 2050;

/** @typedef {[kind: string, colour: string, length: number]} Thing */

/** @param {Thing[]} things */
export function tally(things) {
  const isFleet = things.some(([kind]) => kind === "ship");
  return isFleet ? fleet(things) : tray(things);
}

/** @param {Thing[]} things */
function fleet(things) {
  const parts = [];
  let x = 0;
  for (const [, , length] of things) {
    parts.push(placed(ship(Math.min(length, MAX_SHIP_LENGTH)), x));
    x += CELL * length + SHIP_GAP;
  }
  return row(`0 ${-SHIP_MARGIN} ${Math.max(x, FLEET_WIDTH)} ${CELL + 2 * SHIP_MARGIN}`, parts);
}

/** @param {Thing[]} things */
function tray(things) {
  const parts = [];
  let x = 0;
  let lastKind = "";
  for (const [kind, colour] of things) {
    if (kind === lastKind) x -= OVERLAP;
    parts.push(placed(figure(kind, colour), x));
    x += PIECE_WIDTH;
    lastKind = kind;
  }
  const width = x - PIECE_WIDTH + CELL;
  const background = shape("rect", { class: "tray", width, height: CELL, rx: TRAY_CORNER });
  return row(`0 0 ${width} ${CELL}`, [background, ...parts]);
}

/**
 * @param {SVGElement} part
 * @param {number} left
 */
function placed(part, left) {
  return shape("g", { transform: `translate(${left + HALF_CELL} ${HALF_CELL})` }, part);
}

/**
 * @param {string} viewBox
 * @param {SVGElement[]} parts
 */
function row(viewBox, parts) {
  const attributes = { class: "tally", "aria-hidden": "true", preserveAspectRatio: "xMinYMid" };
  return shape("svg", { ...attributes, viewBox }, ...parts);
}
