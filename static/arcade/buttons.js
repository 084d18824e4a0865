/** Real buttons, laid over the text. Pressing one types its answer. */

import { tapAnswer } from "./answers.js";
import { figure } from "./figures.js";
import { classes, shape } from "./svg.js";

/**
 * @typedef {object} Button
 * @property {string} answer
 * @property {string} [label]
 * @property {string} [style] One of primary, offer, command and choice.
 * @property {boolean} [chosen]
 * @property {boolean} [confirm]
 * @property {boolean} [repeats]
 * @property {[string, string]} [piece] Its kind and colour.
 *
 * @typedef {object} Row
 * @property {Button[]} buttons
 * @property {Button[]} [more] Those behind a last button, `more`. Empty until that is pressed.
 *
 * @typedef {object} Card
 * @property {string} heading
 * @property {string} detail
 * @property {string[]} remarks
 * @property {boolean} win
 * @property {boolean} small
 */

const CONFETTI = 28;

/**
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
export function button({ answer, label = "", style = "", chosen, confirm, repeats }, ...content) {
  const made = element("button", classes("button", style), ...(content.length ? content : [label]));
  made.dataset.answer = answer;
  if (style === "choice") made.ariaPressed = `${Boolean(chosen)}`;
  made.addEventListener("click", (event) =>
    tapAnswer({ answer, confirm, repeats }, event, made.getBoundingClientRect()),
  );
  return made;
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

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, number) => {
    const piece = element("i", "");
    piece.style.setProperty("--across", `${number / CONFETTI - 0.5}`);
    piece.style.setProperty("--chance", `${Math.random()}`);
    return piece;
  });
  return element("div", "confetti", ...pieces);
}

/** A choice of pieces, as for a promotion. @param {Button[]} buttons */
export function picker(buttons) {
  const choices = buttons.map((data) => {
    const [kind, colour] = data.piece ?? ["", ""];
    const frame = { viewBox: "-50 -50 100 100", "aria-hidden": "true" };
    return button(data, shape("svg", frame, figure(kind, colour)), data.label ?? "");
  });
  return element("div", "picker", element("div", "buttons", ...choices));
}
