/** A tab in the background says in its title that a friend is waiting. */

const TITLE = document.title;
let isYourTurn = false;

/** @param {boolean} turn */
export function announceTurn(turn) {
  isYourTurn = turn;
  document.title = isYourTurn && document.hidden ? `Your move · ${TITLE}` : TITLE;
}

document.addEventListener("visibilitychange", () => announceTurn(isYourTurn));
