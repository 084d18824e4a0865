/**
 * What a screen reader hears. The arcade sends with each screen all that could be said of it, and
 * the page says what is new: it outlives the process, so parking or a restart repeats nothing.
 * Any other program's output is read by xterm.js.
 */

import { elements } from "./elements.js";
import { coreOf } from "./xterm-core.js";

const SPEECH = 7772;
const MAX_KEPT = 40;

/**
 * @typedef {object} Speech
 * @property {string[]} opening Each is said when it first appears, as are those of `closing`.
 * @property {number | null} played How many moves have been made, on a screen that has a match.
 * @property {string[]} moves The latest of them.
 * @property {string[]} closing
 * @property {string[]} replies Each is said once for every answer.
 * @property {string} prompt Empty while the program is busy.
 * @property {boolean} answered Whether an answer has come since the last speech.
 */

export class Voice {
  /** @param {import("./display.js").Display} display */
  constructor(display) {
    this.display = display;
    /** @type {Speech | null} */
    this.last = null;
    display.terminal.parser.registerOscHandler(SPEECH, (text) => {
      try {
        if (display.adaptive && elements.reader.checked) this.hear(text);
      } catch {
        this.last = null; // An error that reached xterm.js would stop all output for good.
      }
      return true;
    });
    // xterm.js stops reading after 20 lines, until it sees a key. It sees none from the field.
    elements.keyboard.addEventListener("click", () =>
      coreOf(display.terminal)._accessibilityManager.value?._clearLiveRegion(),
    );
  }

  /** Follows the switch, and the kind of program. */
  tune() {
    const { terminal, adaptive } = this.display;
    terminal.options.screenReaderMode = elements.reader.checked;
    if (adaptive) elements.terminal.querySelector(".live-region")?.remove();
    if (!elements.reader.checked) this.forget();
  }

  forget() {
    this.last = null;
    elements.voice.replaceChildren();
  }

  /** @param {string} text */
  hear(text) {
    /** @type {Speech} */
    const speech = JSON.parse(text);
    const lines = newIn(speech, this.last);
    const { voice } = elements;
    // What was known at the last prompt stays so while the program is busy.
    const held = speech.prompt ? null : this.last;
    const closing = [...new Set([...speech.closing, ...(held?.closing ?? [])])];
    this.last = { ...speech, closing, prompt: held?.prompt ?? speech.prompt };
    // The next to hold the keyboard must not find this player's secrets here.
    if (speech.answered || voice.childElementCount > MAX_KEPT) voice.replaceChildren();
    voice.append(
      ...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })),
    );
  }
}

/**
 * @param {Speech} speech
 * @param {Speech | null} last
 */
function newIn(speech, last) {
  const { opening, closing, replies, prompt, answered } = speech;
  const known = new Set(last ? [...last.opening, ...last.closing] : []);
  const lines = [
    ...opening.filter((text) => !known.has(text)),
    ...newMoves(speech, last?.played ?? 0),
    ...closing.filter((text) => !known.has(text)),
    ...replies.filter((text) => answered || !last?.replies.includes(text)),
  ];
  const isDue = prompt !== last?.prompt || (answered && lines.length === 0);
  return prompt && isDue ? [...lines, prompt] : lines;
}

/**
 * @param {Speech} speech
 * @param {number} heard How many moves had been made.
 */
function newMoves({ played, moves }, heard) {
  if (played === null || played === heard) return [];
  if (played > heard) return moves.slice(heard - played);
  return [played ? `Back to the last move: ${moves.at(-1)}` : "Back to the start."];
}
