/** Sends the arcade a file of games that the visitor has chosen, dropped or pasted. */

import { findElement } from "../terminal/elements.js";
import { setStatus } from "../terminal/status.js";
import { sendAnswer } from "./answers.js";

const PIECE_BYTES = 512 * 1024;
const BYTES_PER_MB = 1e6;
/** HTTP statuses. The server answers 409 if it has dropped the file's start, to make room. */
const START_OVER = 409;
const DISK_FULL = 507;
const MOST_TRIES = 3;
/** From the top of the prompt to the form: the prompt's own row, and a blank one. */
const ROWS_UNDER_PROMPT = 2;
/** These tell a pasted game from a pasted answer, such as `menu`. */
const STARTS_LIKE_A_GAME = /^\s*(?:[[{]|1\s*\.\s*\S)/;
const HAS_TWO_LINES = /\S\s*\n\s*\S/;

const form = findElement("opener", HTMLFormElement);
const chooser = findElement("chooser", HTMLInputElement);
const pasteBox = findElement("pasted", HTMLTextAreaElement);

/** The form that appears while the program is asking for a file, and the upload itself. */
export class FileOpener {
  /**
   * @param {import("../terminal/connection.js").Connection} connection
   * @param {() => boolean} isAtMenu There a game is taken too, though none has been asked for.
   * @param {() => void} onDone Gives the status line and the focus back to the terminal.
   */
  constructor(connection, isAtMenu, onDone) {
    this.connection = connection;
    this.isAtMenu = isAtMenu;
    this.onDone = onDone;
    /** A game that came at the menu, kept until the program asks for it. @type {Blob | null} */
    this.early = null;
    /** The most bytes that the program will take now. 0 while it wants no file. */
    this.limit = 0;
    /** Kept, since a new process may ask for it again. @type {{id: string, blob: Blob} | null} */
    this.file = null;
    this.isUnsent = false;
    /** @type {AbortController | null} */
    this.upload = null;
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) this.take(chooser.files[0]);
      chooser.value = ""; // So that the same file can be chosen twice.
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (pasteBox.value.trim()) this.take(new Blob([pasteBox.value]));
      else setStatus("Choose a file, or paste a game into the box.");
    });
    addEventListener("paste", (event) => this.takeIfGame(event, event.clipboardData), true);
    addEventListener("drop", (event) => this.takeIfGame(event, event.dataTransfer), true);
    addEventListener("dragover", (event) => {
      // This is how a page says that it takes a drop.
      if (this.limit || isAtMenu()) event.preventDefault();
    });
  }

  /**
   * @param {number} limit
   * @param {string} lostId The id of a file that the server had, and needs again.
   */
  setRequest(limit = 0, lostId = "") {
    if (!limit && form.contains(document.activeElement)) this.onDone();
    this.limit = limit;
    form.hidden = !limit;
    if (!limit) {
      this.isUnsent = false;
      pasteBox.value = "";
    } else if (this.early) {
      this.take(this.early);
      this.early = null;
    } else if (this.isUnsent || lostId === this.file?.id) {
      this.send();
    }
  }

  /** Keeps the form just under the prompt. @param {import("../terminal/display.js").Display} display */
  followPrompt({ terminal, screen, characterSize }) {
    if (form.hidden || !form.offsetParent) return;
    const { top, left } = screen.getBoundingClientRect();
    const origin = form.offsetParent.getBoundingClientRect();
    const { cursorY, viewportY } = terminal.buffer.active;
    const prompt = terminal.buffer.active.getLine(viewportY + cursorY)?.translateToString() ?? "";
    const below = top - origin.top + (cursorY + ROWS_UNDER_PROMPT) * characterSize.height;
    const margin = left - origin.left + Math.max(prompt.search(/\S/), 0) * characterSize.width;
    form.style.setProperty("--below-prompt", `${below}px`);
    form.style.setProperty("--margin", `${margin}px`);
  }

  /**
   * @param {Event} event A paste or a drop, anywhere on the page.
   * @param {DataTransfer | null} data
   */
  takeIfGame(event, data) {
    if (!data || !(this.limit || this.isAtMenu())) return;
    const text = data.getData("text");
    const [file] = data.files;
    const isGame = STARTS_LIKE_A_GAME.test(text) || (this.limit && HAS_TWO_LINES.test(text));
    if (!file && !isGame) return;
    event.preventDefault();
    event.stopPropagation();
    const blob = file ?? new Blob([text]);
    if (this.limit) this.take(blob);
    else if (sendAnswer("open")) this.early = blob;
  }

  /** @param {Blob} blob */
  take(blob) {
    if (blob.size > this.limit) {
      setStatus(`The file is too large: the limit is ${this.limit / BYTES_PER_MB} MB.`);
      return;
    }
    const [randomNumber] = crypto.getRandomValues(new Uint32Array(1));
    this.file = { id: String(randomNumber), blob };
    this.isUnsent = true;
    // With no socket, the file goes when there is one again and the program repeats its request.
    if (this.connection.state === "open") this.send();
    else if (this.connection.state === "asleep") this.connection.connect();
  }

  async send() {
    if (!this.file) return;
    const { file } = this;
    this.upload?.abort();
    this.upload = new AbortController();
    const { signal } = this.upload;
    try {
      let response = await this.sendPieces(file, signal);
      for (let tries = 1; tries < MOST_TRIES; tries++) {
        if (response.status !== START_OVER || !this.limit) break;
        response = await this.sendPieces(file, signal);
      }
      if (response.ok) {
        this.isUnsent = false;
        this.onDone();
      } else if (!this.limit) {
        setStatus("The file was not sent.");
      } else if (response.status === DISK_FULL) {
        setStatus("The server has no room for the file. Try a smaller one, or try again later.");
      } else {
        setStatus(`The server did not take the file (${response.status}). Try again.`);
      }
    } catch {
      if (!signal.aborted) setStatus("The file could not be read or sent. Try again.");
    }
  }

  /**
   * Sends the file from its start, until it is all sent or a piece is refused.
   * @param {{id: string, blob: Blob}} file
   * @param {AbortSignal} signal
   * @returns {Promise<Response>} The answer to the last piece that was sent.
   */
  async sendPieces({ id, blob }, signal) {
    let offset = 0;
    // Even an empty file is sent, as one piece, so that the program can say what is wrong.
    while (true) {
      const response = await fetch(`file?id=${id}&size=${blob.size}&offset=${offset}`, {
        method: "PUT",
        headers: { "X-Session": this.connection.session },
        body: blob.slice(offset, offset + PIECE_BYTES),
        signal,
      });
      offset += PIECE_BYTES;
      if (!response.ok || offset >= blob.size) return response;
      setStatus(`Sending the file: ${Math.round((100 * offset) / blob.size)}%`);
    }
  }
}
