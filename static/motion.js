/** Shows a move by comparing two boards, so that no game need say how its pieces travel. */

const SLIDE_MS = 180;
const MAX_SLIDES = 4;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {import("./board.js").Board} before
 * @param {import("./board.js").Board} after
 * @param {number} dropped A cell that the player dragged a piece to, which need not slide there.
 */
export function animate(before, after, dropped) {
  const frame = (/** @type {typeof before} */ { facts, cells }) =>
    `${facts.columnLabels} ${facts.caption} ${cells.length}`;
  if (reducedMotion.matches || frame(before) !== frame(after)) return;
  const [was, now] = [before, after].map(({ cells }) =>
    cells.map(({ kind, colour }) => kind && `${colour} ${kind}`),
  );
  const changed = now.flatMap((thing, cell) => (thing === was[cell] ? [] : [cell]));
  const left = changed.filter((cell) => was[cell]);
  const arrived = changed.filter((cell) => now[cell]);
  const [last = []] = after.marked("last");
  carryOn(before, after, changed);
  for (const cell of arrived) {
    const thing = after.things[cell];
    const isLast = last.length > 1 && last.at(-1) === cell;
    const from = left.find((other) => was[other] === now[cell]);
    const route = isLast ? last : from === undefined ? [] : [from, cell];
    if (!thing || cell === dropped) continue;
    if (after.isRack) drop(thing, after.centre(cell).y);
    else if (after.facts.drags && route.length && arrived.length <= MAX_SLIDES)
      slide(thing, route.map(after.centre, after));
    else thing.animate({ transform: [was[cell] ? "scale(0, 1)" : "scale(0.2)", "none"] }, SLIDE_MS);
  }
}

/**
 * A reply can come before a move has finished, and must not cut it short.
 * @param {import("./board.js").Board} before
 * @param {import("./board.js").Board} after
 * @param {number[]} changed
 */
function carryOn(before, after, changed) {
  after.things.forEach((thing, cell) => {
    if (!thing || changed.includes(cell)) return;
    for (const { effect } of before.things[cell]?.getAnimations() ?? [])
      if (effect instanceof KeyframeEffect) effect.target = thing;
  });
}

/**
 * @param {SVGElement} thing
 * @param {{x: number, y: number}[]} route
 */
function slide(thing, route) {
  const end = route[route.length - 1];
  const transform = route.map(({ x, y }) => `translate(${x - end.x}px, ${y - end.y}px)`);
  raise(thing);
  thing.animate({ transform }, { duration: SLIDE_MS * (route.length - 1), easing: "ease-out" });
}

/**
 * @param {SVGElement} thing
 * @param {number} depth
 */
function drop(thing, depth) {
  const transform = [`translateY(${50 - depth}px)`, "none"];
  thing.animate({ transform }, { duration: 11 * Math.sqrt(depth), easing: "ease-in" });
}

/** Puts a thing above all the others. @param {SVGElement} thing */
export function raise(thing) {
  const holder = thing.parentElement;
  holder?.parentElement?.append(holder);
}
