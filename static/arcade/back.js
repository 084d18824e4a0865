/**
 * Makes the browser's Back go to the arcade's previous screen. The arcade says how many screens
 * from the menu it is, and the tab's history is given one entry for each.
 */

import { typeAnswer } from "./answers.js";

const MAX_DEPTH = 20;

/** How many screens from the menu the arcade is. */
let depth = 0;
/** True while the page itself, and not the visitor, is moving through the history. */
let isAdjusting = false;
/** A frame shares its history with the page round it, and so leaves it alone. */
const ownsHistory = window === top;

function depthOfEntry() {
  return history.state?.depth ?? 0;
}

/** @param {any} screens Anything but a small whole number counts as 0. */
export function setDepth(screens) {
  depth = Number.isInteger(screens) && screens > 0 && screens <= MAX_DEPTH ? screens : 0;
  adjustHistory();
}

function adjustHistory() {
  if (!ownsHistory || isAdjusting) return;
  for (let next = depthOfEntry() + 1; next <= depth; next += 1) {
    history.pushState({ depth: next }, "");
  }
  if (depthOfEntry() > depth) {
    isAdjusting = true;
    history.go(depth - depthOfEntry());
  }
}

addEventListener("popstate", () => {
  if (location.hash) return; // A link to a game has been opened, and that starts a new run.
  while (!isAdjusting && depth > depthOfEntry()) {
    depth -= 1;
    typeAnswer("go back");
  }
  isAdjusting = false;
  adjustHistory();
});
