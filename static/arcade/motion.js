/** Shows a move by comparing two boards, so that no game need say how its pieces travel. */

import { HALF_CELL } from "./svg.js";

const SLIDE_MS = 180;
/** When more things than this arrive at once, it is a new position and not a move. */
const MAX_SLIDES = 4;
/** A fall takes this many milliseconds, times the square root of its depth. */
const FALL_MS = 11;
const GROW_FROM = "scale(0.2)";
const FLIP_FROM = "scale(0, 1)";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {import("./board.js").Board} Board */

/**
 * @param {Board} before
 * @param {Board} after
 * @param {number} [dropCell] A cell that a piece was dragged to, and so need not slide to.
 */
export function animateChanges(before, after, dropCell) {
  if (reducedMotion.matches || !isSameGrid(before, after)) return;
  const was = thingNames(before);
  const now = thingNames(after);
  const changed = [...now.keys()].filter((cell) => now[cell] !== was[cell]);
  const arrivals = changed.filter((cell) => now[cell]);
  const maySlide = after.data.drags && arrivals.length <= MAX_SLIDES;
  handOnAnimations(before, after, changed);
  for (const cell of arrivals) {
    const thing = after.things[cell];
    if (!thing || cell === dropCell) continue;
    const origin = changed.find((other) => was[other] === now[cell]);
    const route = maySlide ? routeTo(after, cell, origin) : [];
    if (after.isRack) fall(thing, after.centre(cell).y);
    else if (route.length > 1) slide(thing, after, route);
    else thing.animate({ transform: [was[cell] ? FLIP_FROM : GROW_FROM, "none"] }, SLIDE_MS);
  }
}

/**
 * False if the board has been flipped, or is another player's.
 * @param {Board} one
 * @param {Board} other
 */
function isSameGrid(one, other) {
  return (
    one.cells.length === other.cells.length &&
    one.data.caption === other.data.caption &&
    `${one.data.columnLabels}` === `${other.data.columnLabels}`
  );
}

/** @param {Board} board Returns a name such as "white pawn" for each cell, or "" if it is empty. */
function thingNames(board) {
  return board.cells.map(({ kind, colour }) => (kind ? `${colour} ${kind}` : ""));
}

/**
 * The cells that a piece passed through. Only the last move's mark knows those of a multiple jump.
 * @param {Board} board
 * @param {number} cell
 * @param {number | undefined} origin A cell that such a piece has left.
 */
function routeTo(board, cell, origin) {
  const lastMove = board.marked("last");
  if (lastMove.length > 1 && lastMove.at(-1) === cell) {
    // The first jumps may have been shown already.
    const shownUpTo = origin === undefined ? 0 : Math.max(lastMove.indexOf(origin), 0);
    return lastMove.slice(shownUpTo);
  }
  return origin === undefined ? [] : [origin, cell];
}

/**
 * The next board can come while a piece is still moving, and must not cut its move short.
 * @param {Board} before
 * @param {Board} after
 * @param {number[]} changed
 */
function handOnAnimations(before, after, changed) {
  after.things.forEach((thing, cell) => {
    if (!thing || changed.includes(cell)) return;
    for (const { effect } of before.things[cell]?.getAnimations() ?? []) {
      if (effect instanceof KeyframeEffect) effect.target = thing;
    }
  });
}

/**
 * @param {SVGElement} thing
 * @param {Board} board
 * @param {number[]} route
 */
function slide(thing, board, route) {
  const points = route.map((cell) => board.centre(cell));
  const end = points[points.length - 1];
  const transform = points.map(({ x, y }) => `translate(${x - end.x}px, ${y - end.y}px)`);
  bringToFront(thing);
  thing.animate({ transform }, { duration: SLIDE_MS * (route.length - 1), easing: "ease-out" });
}

/**
 * @param {SVGElement} thing
 * @param {number} depth From the top of the board to where it lands.
 */
function fall(thing, depth) {
  const transform = [`translateY(${HALF_CELL - depth}px)`, "none"];
  thing.animate({ transform }, { duration: FALL_MS * Math.sqrt(depth), easing: "ease-in" });
}

/** @param {SVGElement} thing SVG paints in order, so the group that holds it is put last. */
export function bringToFront(thing) {
  const group = thing.parentElement;
  group?.parentElement?.append(group);
}
