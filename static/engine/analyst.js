/** Answers the arcade's requests to have chess positions analysed, with Stockfish. */

import { download, Stockfish } from "./stockfish.js";

const STORAGE_KEY = "parlour-analyses";
const MOST_KEPT = 2500;
/** As many as fit in one control message. */
const ANSWERS_PER_MESSAGE = 40;
/** Each report costs the server a little, so answers are saved up for this long. */
const REPORT_MS = 700;
/** Starting again is quick, and an idle worker holds tens of megabytes. */
const IDLE_MS = 60000;

/** Works through the positions that were asked for, and remembers the answers across a reload. */
export class Analyst {
  /**
   * @param {import("../terminal/connection.js").Connection} connection
   * @param {string} scriptUrl
   */
  constructor(connection, scriptUrl) {
    this.connection = connection;
    this.scriptUrl = scriptUrl;
    /** What the arcade calls its request. */
    this.request = "";
    /** The socket that the request came on. @type {WebSocket | null} */
    this.socket = null;
    /** The FEN of each position whose answer has not been sent. @type {string[]} */
    this.wanted = [];
    this.isChess960 = false;
    /** @type {Map<string, import("./stockfish.js").Analysis> | null} */
    this.answers = null;
    /** @type {Stockfish | null} */
    this.engine = null;
    this.isWorking = false;
    this.lastReport = 0;
    this.idleTimer = 0;
    addEventListener("pagehide", () => saveAnswers(this.known()));
  }

  /**
   * A request replaces the one before. The server repeats it when a socket comes back.
   * @param {string} request
   * @param {string[]} positions
   * @param {boolean} isChess960
   */
  setRequest(request, positions, isChess960) {
    this.request = request;
    this.socket = this.connection.socket;
    this.wanted = positions;
    this.isChess960 = isChess960;
    if (!this.wanted.length) return;
    this.report();
    if (!this.isWorking) this.work();
  }

  /** @param {object} fields */
  send(fields) {
    // The work goes on while the socket is down. The next one hears of it once it has asked.
    if (this.connection.socket !== this.socket) return;
    this.connection.sendControl({ type: "analysis", request: this.request, ...fields });
  }

  /** Castling is spelled differently in Chess960. @param {string} fen */
  keyOf(fen) {
    return this.isChess960 ? `960 ${fen}` : fen;
  }

  known() {
    this.answers ??= loadAnswers();
    return this.answers;
  }

  nextPosition() {
    return this.wanted.find((fen) => !this.known().has(this.keyOf(fen)));
  }

  async work() {
    this.isWorking = true;
    clearTimeout(this.idleTimer);
    try {
      if (this.nextPosition()) this.engine ??= await this.startEngine();
      for (let fen = this.nextPosition(); fen && this.engine; fen = this.nextPosition()) {
        const key = this.keyOf(fen);
        this.known().set(key, await this.engine.analyse(fen, this.isChess960));
        if (this.isReportDue() || !this.nextPosition()) this.report();
      }
      this.idleTimer = setTimeout(() => this.stopEngine(), IDLE_MS);
    } catch {
      this.stopEngine();
      if (this.wanted.length) this.send({ has_failed: true });
    }
    this.isWorking = false;
  }

  async startEngine() {
    await download(this.scriptUrl, (percent) => {
      if (this.isReportDue()) this.report(percent);
    });
    return new Stockfish(this.scriptUrl);
  }

  stopEngine() {
    this.engine?.close();
    this.engine = null;
  }

  isReportDue() {
    return performance.now() - this.lastReport >= REPORT_MS;
  }

  /**
   * Sends the answers that are ready. With none, it still tells the arcade that the page is here.
   * @param {number} [loaded] How much of the engine has come, in percent, while it is loading.
   */
  report(loaded) {
    if (!this.wanted.length) return;
    const known = this.known();
    const ready = this.wanted.filter((fen) => known.has(this.keyOf(fen)));
    this.wanted = this.wanted.filter((fen) => !known.has(this.keyOf(fen)));
    if (ready.length) saveAnswers(known);
    do {
      const batch = ready.splice(0, ANSWERS_PER_MESSAGE);
      const answers = Object.fromEntries(batch.map((fen) => [fen, known.get(this.keyOf(fen))]));
      this.send({ answers, loaded });
    } while (ready.length);
    this.lastReport = performance.now();
  }
}

function loadAnswers() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

/** @param {Map<string, object>} answers */
function saveAnswers(answers) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...answers].slice(-MOST_KEPT)));
  } catch {
    // Storage is off or full. The server still keeps the verdicts that it has been sent.
  }
}
