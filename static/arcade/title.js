/** A tab in the background says in its title that a friend is waiting for a move. */

const USUAL_TITLE = document.title;
let isYourTurn = false;

/** @param {boolean} isYours */
export function showTurnInTitle(isYours) {
  isYourTurn = isYours;
  document.title = isYourTurn && document.hidden ? `Your move · ${USUAL_TITLE}` : USUAL_TITLE;
}

document.addEventListener("visibilitychange", () => showTurnInTitle(isYourTurn));
