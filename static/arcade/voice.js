/** What a screen reader hears of the arcade. Any other program's output is read by xterm.js. */

import { elements, findElement } from "../terminal/elements.js";

/** The number of the escape code that app/arcade/draw/speech.py writes. */
const SPEECH_CODE = 7772;
const MAX_KEPT_LINES = 40;

/** A screen reader says whatever is added to this element. */
const announcements = findElement("voice", HTMLElement);

/**
 * All that could be said of a screen, in the order in which it would be said.
 * @typedef {object} Speech
 * @property {string[]} opening Each is said when it first appears, as are those of `closing`.
 * @property {number | null} played How many moves have been made, on a screen that has a match.
 * @property {string[]} moves The latest of them.
 * @property {string[]} closing
 * @property {string[]} replies Each is said once for every answer.
 * @property {string} prompt Empty while the program is busy.
 * @property {boolean} answered Whether an answer has come since the last speech.
 */

/**
 * Announces what is new in each screen's speech. The page works that out, and not the arcade,
 * because the page outlives the process: parking or a restart then repeats nothing.
 */
export class Voice {
  /** @param {import("../terminal/display.js").Display} display */
  constructor(display) {
    this.display = display;
    /** @type {Speech | null} */
    this.last = null;
    display.terminal.parser.registerOscHandler(SPEECH_CODE, (json) => {
      try {
        if (display.adaptive && elements.reader.checked) this.announce(JSON.parse(json));
      } catch {
        this.last = null; // An error that reached xterm.js would stop all output for good.
      }
      return true;
    });
  }

  /** Called when the screen reader switch, or the kind of program, has changed. */
  followSwitch() {
    // xterm.js would read out every screen whole.
    if (this.display.adaptive) elements.terminal.querySelector(".live-region")?.remove();
    if (!elements.reader.checked) this.forget();
  }

  /**
   * After a reload the program prints nothing, so the screen that was kept is said once more.
   * @param {Speech} speech
   */
  sayAgain(speech) {
    this.last = null;
    if (elements.reader.checked) this.announce(speech);
  }

  forget() {
    this.last = null;
    announcements.replaceChildren();
  }

  /** @param {Speech} speech */
  announce(speech) {
    const { last } = this;
    const lines = newLines(speech, last);
    this.last = speech;
    // While the program is busy, what was said at the last prompt still counts as said.
    if (!speech.prompt && last) {
      const closing = [...new Set([...speech.closing, ...last.closing])];
      this.last = { ...speech, closing, prompt: last.prompt };
    }
    // The next to hold the keyboard must not find this player's secrets here.
    if (speech.answered || announcements.childElementCount > MAX_KEPT_LINES) {
      announcements.replaceChildren();
    }
    for (const line of lines) {
      const paragraph = document.createElement("p");
      paragraph.textContent = line;
      announcements.append(paragraph);
    }
  }
}

/**
 * @param {Speech} speech
 * @param {Speech | null} last
 */
function newLines(speech, last) {
  const { opening, closing, replies, prompt, answered } = speech;
  const said = new Set(last ? [...last.opening, ...last.closing] : []);
  const lines = [
    ...opening.filter((text) => !said.has(text)),
    ...newMoves(speech, last?.played ?? 0),
    ...closing.filter((text) => !said.has(text)),
    ...replies.filter((text) => answered || !last?.replies.includes(text)),
  ];
  // An answer is never met with silence: if nothing is new, the prompt is said again.
  const isPromptDue = prompt !== last?.prompt || (answered && lines.length === 0);
  if (prompt && isPromptDue) lines.push(prompt);
  return lines;
}

/**
 * @param {Speech} speech
 * @param {number} playedBefore How many moves had been made at the last speech.
 */
function newMoves({ played, moves }, playedBefore) {
  if (played === null || played === playedBefore) return [];
  if (played > playedBefore) return moves.slice(-(played - playedBefore));
  if (played === 0) return ["Back to the start."];
  return [`Back to the last move: ${moves.at(-1)}`];
}
