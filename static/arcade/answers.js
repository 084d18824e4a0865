/**
 * Turns a tap into a typed answer. Boards, text and buttons all answer through `tapAnswer`, so the
 * same three rules hold everywhere:
 *
 * - A screen takes one answer. Further taps wait for the next screen.
 * - A double tap is one answer.
 * - An answer that is hard to take back needs a second tap.
 */

import { isSecondOfDoubleTap, noteTap } from "../terminal/double-tap.js";
import { isTouch } from "../terminal/elements.js";
import { setHint } from "../terminal/status.js";

/** Ctrl-E, then Ctrl-U: wipes anything that is half typed. */
const WIPE_LINE = "\x05\x15";
/** The room that the words "Tap again" need above the frame. */
const LABEL_PIXELS = 48;
/** A mouse event's `button`, for the left one. */
export const MAIN_BUTTON = 0;

/**
 * @typedef {object} Choice
 * @property {string} answer What is typed.
 * @property {boolean} [confirm] It needs a second tap.
 * @property {boolean} [repeats] It may be tapped again at once, as to step through a replay.
 */

/** @type {import("../terminal/page.js").Page} */
let page;
let isAccepting = false;
let lastAnswer = "";
/** The answer that has had its first tap. @type {string | null} */
let unconfirmed = null;
const confirmFrame = document.createElement("div");
confirmFrame.className = "confirm-frame";
confirmFrame.dataset.label = isTouch ? "Tap again" : "Click again";

/** @param {import("../terminal/page.js").Page} target */
export function sendAnswersTo(target) {
  page = target;
}

export function acceptAnswers() {
  cancelConfirming();
  isAccepting = true;
}

export function refuseAnswers() {
  cancelConfirming();
  isAccepting = false;
}

export function isAnswerWanted() {
  return isAccepting;
}

/**
 * Answers for a tap or a click, if the rules allow it. Returns whether the answer was sent.
 * @param {Choice} choice
 * @param {MouseEvent} event
 * @param {DOMRect} box Where the choice is in the window. It is framed until its second tap.
 */
export function tapAnswer({ answer, confirm, repeats }, event, box) {
  const isRepeat = repeats && answer === lastAnswer;
  if (!isAccepting || (isSecondOfDoubleTap(event) && !isRepeat)) return false;
  if (confirm && answer !== unconfirmed) {
    askToConfirm(answer, box);
    return false;
  }
  noteTap(event);
  return sendAnswer(answer);
}

/**
 * Answers for a gesture that is no tap, such as a drop. Returns whether the answer was sent.
 * @param {string} answer
 */
export function sendAnswer(answer) {
  if (!isAccepting) return false;
  typeAnswer(answer);
  return true;
}

/** @param {string} answer Is typed even if the program is busy, as a keyboard's would be. */
export function typeAnswer(answer) {
  refuseAnswers();
  lastAnswer = answer;
  page.textField.clear();
  page.type(`${WIPE_LINE}${answer}\r`);
}

/**
 * @param {string} answer
 * @param {DOMRect} box
 */
function askToConfirm(answer, box) {
  const { screen } = page.display;
  const origin = screen.getBoundingClientRect();
  const left = box.left - origin.left;
  const top = box.top - origin.top;
  Object.assign(confirmFrame.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
  confirmFrame.classList.toggle("near-right", left > origin.width / 2);
  confirmFrame.classList.toggle("near-top", top < LABEL_PIXELS);
  screen.append(confirmFrame);
  unconfirmed = answer;
  setHint(`${isTouch ? "Tap" : "Click"} ${answer} again to confirm.`);
}

export function cancelConfirming() {
  unconfirmed = null;
  confirmFrame.remove();
  setHint("");
}
