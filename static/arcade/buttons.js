/** Real buttons, laid over the text. Pressing one types its answer. */

import { MAIN_BUTTON, tapAnswer } from "./answers.js";
import { figure } from "./figures.js";
import { classes, shape } from "./svg.js";

/**
 * @typedef {object} Button
 * @property {string} answer
 * @property {string} [label] What it shows, if not its answer.
 * @property {string} [style] One of primary, offer, command and choice.
 * @property {boolean} [chosen] Among choices, it is the one in force.
 * @property {boolean} [confirm] It needs a second tap.
 * @property {boolean} [repeats] Two quick taps count as two.
 * @property {[string, string]} [piece] Its kind and colour.
 *
 * @typedef {object} Row
 * @property {Button[]} buttons
 * @property {Button[]} [more] Those behind a last button, `more`. Empty until that is pressed.
 *
 * @typedef {object} Card The result of a game.
 * @property {string} heading
 * @property {string} detail
 * @property {string[]} remarks
 * @property {boolean} win
 * @property {boolean} small
 */

const CONFETTI_PIECES = 28;

/** What a finger or the mouse last went down on. @type {Element | null} */
let pressed = null;

addEventListener("pointerdown", (event) => {
  pressed = /** @type {Element} */ (event.target);
});

/** Each screen builds its buttons afresh, and may come in the middle of a press. */
function hasScreenChangedSincePress() {
  return pressed !== null && !pressed.isConnected;
}

/**
 * Whether the press began on a button with the same answer and the same words.
 * @param {HTMLElement} released
 */
function isLikePressed(released) {
  const first = pressed?.closest("button");
  if (!first) return false;
  return (
    first.dataset.answer === released.dataset.answer && first.textContent === released.textContent
  );
}

/**
 * Makes an HTML element.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children Strings stay text.
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {Button} data
 * @param {(Node | string)[]} content Shown in place of its label.
 */
export function button(
  { answer, label = answer, style = "", chosen, confirm, repeats },
  ...content
) {
  const made = element("button", classes("button", style), ...content);
  if (content.length === 0) made.textContent = label;
  made.dataset.answer = answer;
  if (style === "choice") made.ariaPressed = `${Boolean(chosen)}`;
  onPress(made, (event) => {
    tapAnswer({ answer, confirm, repeats }, event, made.getBoundingClientRect());
  });
  return made;
}

/**
 * Calls `act` for a click, and makes a press that spans two screens count only for its own button.
 * @param {HTMLElement} target
 * @param {(event: MouseEvent) => void} act
 */
function onPress(target, act) {
  // A finger clicks whatever is under it as it lifts, which may be a button that it never chose.
  target.addEventListener("click", (event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard || !hasScreenChangedSincePress() || isLikePressed(target)) act(event);
  });
  // A mouse sends no click at all once the button that it pressed has gone.
  target.addEventListener("pointerup", (event) => {
    const isMainButton = event.pointerType === "mouse" && event.button === MAIN_BUTTON;
    if (isMainButton && hasScreenChangedSincePress() && isLikePressed(target)) act(event);
  });
}

/** @param {Row} row */
export function buttonRow({ buttons, more }) {
  const row = element("div", "buttons", ...buttons.map((data) => button(data)));
  if (more) row.lastElementChild?.setAttribute("aria-expanded", `${more.length > 0}`);
  if (more?.length) row.append(element("div", "more", ...more.map((data) => button(data))));
  return row;
}

/**
 * @param {Card & Row} data
 * @param {boolean} isNew It was not on the screen before, so a win is celebrated.
 */
export function card({ heading, detail, remarks, win, small, ...row }, isNew) {
  const words = element(
    "div",
    "verdict",
    element("p", "outcome", element("strong", "", heading), " ", element("span", "", detail)),
    ...remarks.map((remark) => element("p", "remark", remark)),
  );
  const names = classes("card", win ? "win" : "", small ? "small" : "", isNew ? "new" : "");
  const made = element("div", names, words, buttonRow(row));
  made.role = "group";
  made.ariaLabel = "Result";
  if (isNew && win) made.append(confetti());
  return made;
}

/** controls.css throws each piece by its `--across`, from -0.5 to 0.5, and its `--chance`. */
function confetti() {
  const pieces = Array.from({ length: CONFETTI_PIECES }, (_, number) => {
    const piece = element("i", "");
    piece.style.setProperty("--across", `${number / CONFETTI_PIECES - 0.5}`);
    piece.style.setProperty("--chance", `${Math.random()}`);
    return piece;
  });
  return element("div", "confetti", ...pieces);
}

/** A choice of pieces, as for a promotion. @param {Button[]} buttons */
export function picker(buttons) {
  const choices = buttons.map((data) => {
    const [kind, colour] = data.piece ?? ["", ""];
    const attributes = { viewBox: "-50 -50 100 100", "aria-hidden": "true" };
    return button(data, shape("svg", attributes, figure(kind, colour)), data.label ?? data.answer);
  });
  return element("div", "picker", element("div", "buttons", ...choices));
}
