/** The tab's title says that a friend is waiting for a move, unless that game is in sight. */

const USUAL_TITLE = document.title;
let isYourTurn = false;
let isAtThatGame = false;

/**
 * @param {boolean} isYours
 * @param {boolean} [isAtGame] The screen is that game's, and not the menu.
 */
export function showTurnInTitle(isYours, isAtGame = false) {
  isYourTurn = isYours;
  isAtThatGame = isAtGame;
  const isInSight = isAtThatGame && !document.hidden;
  document.title = isYourTurn && !isInSight ? `Your move · ${USUAL_TITLE}` : USUAL_TITLE;
}

document.addEventListener("visibilitychange", () => showTurnInTitle(isYourTurn, isAtThatGame));
