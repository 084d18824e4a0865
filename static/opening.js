/** What comes into the page: a file of games, chosen, dropped or pasted, when the program asks. */

import { elements, setStatus } from "./elements.js";

const PIECE_BYTES = 512 * 1024;
/** Tells a pasted game from a pasted answer, such as `menu`. */
const LIKE_A_GAME = /^\s*(?:[[{]|1\s*\.)|\S\s*\n\s*\S/;

export class Opener {
  /**
   * @param {import("./link.js").Link} link
   * @param {() => void} onDone Gives the status line and the focus back to the terminal.
   */
  constructor(link, onDone) {
    this.link = link;
    this.onDone = onDone;
    /** The most bytes that the program will take now. 0 while it wants no file. */
    this.limit = 0;
    /** Kept, since a new visit may ask for it again. @type {{id: string, blob: Blob} | null} */
    this.file = null;
    this.isDue = false;
    /** @type {AbortController | null} */
    this.sending = null;
    const { opener, chooser, pasted } = elements;
    chooser.addEventListener("change", () => {
      this.offer(chooser.files?.[0]);
      chooser.value = ""; // So that the same file can be chosen twice.
    });
    opener.addEventListener("submit", (event) => {
      event.preventDefault();
      if (pasted.value.trim()) this.offer(new Blob([pasted.value]));
      else setStatus("Choose a file, or paste a game into the box.");
    });
    addEventListener("paste", (event) => this.intercept(event, event.clipboardData), true);
    addEventListener("drop", (event) => this.intercept(event, event.dataTransfer), true);
    addEventListener("dragover", (event) => this.limit && event.preventDefault());
  }

  /** @param {{limit?: number, again?: string}} wish `again` is the id of a file that it has lost. */
  hear({ limit = 0, again = "" }) {
    if (!limit && elements.opener.contains(document.activeElement)) this.onDone();
    this.limit = limit;
    elements.opener.hidden = !limit;
    if (!limit) {
      this.isDue = false;
      elements.pasted.value = "";
    } else if (this.isDue || (again && again === this.file?.id)) {
      this.send();
    }
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  intercept(event, data) {
    const text = data?.getData("text") ?? "";
    const blob = data?.files[0] ?? (LIKE_A_GAME.test(text) ? new Blob([text]) : undefined);
    if (!this.limit || !blob) return;
    event.preventDefault();
    event.stopPropagation();
    this.offer(blob);
  }

  /** @param {Blob | undefined} blob */
  offer(blob) {
    if (!blob) return;
    if (blob.size > this.limit) {
      return setStatus(`The file is too large: the limit is ${this.limit / 1e6} MB.`);
    }
    this.file = { id: Math.random().toString(36).slice(2), blob };
    this.isDue = true;
    // Otherwise it goes when the socket is back and the program asks again.
    if (this.link.state === "open") this.send();
    else if (this.link.state === "asleep") this.link.connect();
  }

  async send() {
    if (!this.file) return;
    const { id, blob } = this.file;
    this.sending?.abort();
    this.sending = new AbortController();
    const { signal } = this.sending;
    try {
      for (let offset = 0; offset < blob.size || !offset; offset += PIECE_BYTES) {
        if (offset) setStatus(`Sending the file: ${Math.round((100 * offset) / blob.size)}%`);
        const { ok, status } = await fetch(`file?id=${id}&size=${blob.size}&offset=${offset}`, {
          method: "PUT",
          headers: { "X-Session": this.link.session },
          body: blob.slice(offset, offset + PIECE_BYTES),
          signal,
        });
        if (ok) continue;
        const cause = `The server did not take the file (${status}). Try again.`;
        return setStatus(this.limit ? cause : "The file was not sent.");
      }
      this.isDue = false;
      this.onDone();
    } catch {
      if (!signal.aborted) setStatus("The file could not be read or sent. Try again.");
    }
  }
}
