/** Joins the terminal, the socket and the page's controls. */

import { Connection } from "./connection.js";
import { takeDictation } from "./dictation.js";
import { Display } from "./display.js";
import { download, hideDownloadLink } from "./download.js";
import { elements } from "./elements.js";
import { Snapshots } from "./snapshot.js";
import { setStatus } from "./status.js";
import { forgetRun, loadRun, loadSwitch, saveRun, saveSwitch } from "./storage.js";
import { TextField } from "./text-field.js";
import { Transcript } from "./transcript.js";

/** Resets the terminal, and shows its cursor. */
const RESET = "\x1bc\x1b[?25h";
const BANNER = `Running startup command: ${document.body.dataset.command}\r\n\r\n`;
const BANNER_ROWS = 2;
const CONNECTED = "Connected.";
const MAX_FRAGMENT_LENGTH = 64;
/** The endings that only the page's absence caused. After a reload they start a new run. */
const ABSENCE_REASONS = ["gone", "left", "evicted"];

/** @typedef {import("./connection.js").Control} Control */

/** The page of any hosted program. It starts a run, shows it, and keeps it across a reload. */
export class Page {
  constructor() {
    this.display = new Display();
    this.terminal = this.display.terminal;
    this.snapshots = new Snapshots(this.terminal);
    this.transcript = new Transcript(this.display);
    this.textField = new TextField(this.display, (keys) => this.type(keys));
    this.connection = new Connection(this);
    /** xterm.js would drop a byte that is not UTF-8, where a terminal shows a mark. */
    this.decoder = new TextDecoder();
    /** @type {import("../arcade/arcade.js").Arcade | null} */
    this.arcade = null;
    /** Null unless the arcade's code has been asked for. @type {Promise<void> | null} */
    this.arcadeLoading = null;
    /** Where the program said that a new process could carry on from. @type {object | null} */
    this.bookmark = null;
    /** The session that RUN PROGRAM has asked the server to end. */
    this.replacedSession = "";
    /** RUN PROGRAM was pressed before the server had named the session to end. */
    this.isRunPending = false;
    /** True from a reload until the server has found the session again. */
    this.isReturning = false;
    /** What is under the banner. @type {"nothing" | "a wait" | "output"} */
    this.showing = "nothing";
    /** The status while the program runs. It may say why this is a new run. */
    this.runningStatus = CONNECTED;
    /** The next output brings that status back. */
    this.isStatusStale = true;
    /** What the server said when the program ended. Empty until then. */
    this.endMessage = "";
  }

  async start() {
    this.listenToControls();
    this.saveWhenHidden();
    const saved = await loadRun();
    if ("arcade" in document.body.dataset || saved?.layout.adaptive) await this.loadArcade();
    if (saved) this.restore(saved);
    else this.run();
  }

  listenToControls() {
    const { terminal, connection, display } = this;
    takeDictation(terminal);
    terminal.onData((keys) => this.type(keys));
    terminal.onBinary((text) => {
      connection.sendInput(Uint8Array.from(text, (character) => character.charCodeAt(0)));
    });
    elements.run.addEventListener("click", () => this.run());
    addEventListener("hashchange", () => this.run());
    addEventListener("resize", () => {
      display.followViewport();
      this.sendView();
    });
    elements.reader.checked = loadSwitch("reader");
    terminal.options.screenReaderMode = elements.reader.checked;
    elements.reader.addEventListener("change", () => {
      saveSwitch("reader", elements.reader.checked);
      terminal.options.screenReaderMode = elements.reader.checked;
      this.arcade?.voice.followSwitch();
      this.sendView();
    });
    for (const control of [elements.reader, elements.largeText, elements.saveRun]) {
      control.addEventListener("click", (event) => {
        // A mouse would leave typing with nowhere to go. The space bar's click has no count.
        if (/** @type {MouseEvent} */ (event).detail > 0) display.focus();
      });
    }
  }

  /** Only the arcade, or another program that lays itself out for the page, needs this code. */
  loadArcade() {
    this.arcadeLoading ??= (async () => {
      const links = document.querySelector("template");
      if (links) document.head.append(links.content);
      const { Arcade } = await import("../arcade/arcade.js");
      this.arcade = new Arcade(this);
      this.sendView();
    })().catch(console.error); // The text alone is enough to play by.
    return this.arcadeLoading;
  }

  /**
   * Writes to the terminal, in order, once any of the arcade's code that is on its way has come.
   * @param {string} text
   * @param {() => void} [whenDrawn]
   */
  async write(text, whenDrawn) {
    await this.arcadeLoading;
    this.terminal.write(text, whenDrawn);
  }

  /** @param {() => void} action Is done when all the output so far has been drawn. */
  afterOutput(action) {
    this.write("", action);
  }

  /** @param {string} keys */
  type(keys) {
    if (keys.includes("\r")) {
      hideDownloadLink();
      if (this.runningStatus !== CONNECTED) this.isStatusStale = true;
      this.runningStatus = CONNECTED;
    }
    this.connection.sendInput(new TextEncoder().encode(keys));
  }

  /** Starts the program afresh. */
  run(status = CONNECTED) {
    const { connection } = this;
    this.runningStatus = status;
    this.isRunPending =
      connection.state === "connecting" && connection.socket !== null && !connection.session;
    if (this.isRunPending) return;
    this.replacedSession = connection.session;
    this.bookmark = null;
    this.isReturning = false;
    this.showing = "nothing";
    this.endMessage = "";
    hideDownloadLink();
    this.textField.clear();
    this.write(RESET + BANNER, () => {
      this.transcript.clear();
      this.arcade?.reset();
    });
    connection.open();
    this.display.focus();
  }

  /** The size that the page would like, and whether a screen reader is listening. */
  view() {
    const size = this.arcade?.wantedSize() ?? {
      cols: this.terminal.cols,
      rows: this.terminal.rows,
    };
    return { ...size, reader: elements.reader.checked };
  }

  sendView() {
    this.connection.sendControl({ type: "view", ...this.view() });
  }

  startFields() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    return {
      ...this.view(),
      game: fragment.get("game")?.slice(0, MAX_FRAGMENT_LENGTH),
      join: fragment.get("join")?.slice(0, MAX_FRAGMENT_LENGTH),
      can_analyse: this.arcade?.canAnalyse,
      bookmark: this.bookmark,
      replaces: this.replacedSession,
      rows_used: BANNER_ROWS,
      time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      utc_offset: -new Date().getTimezoneOffset(),
      receipts: this.arcade !== null,
    };
  }

  /**
   * @param {Uint8Array} bytes
   * @param {() => void} whenDrawn
   */
  onOutput(bytes, whenDrawn) {
    if (this.showing === "a wait") this.write(RESET + BANNER, () => this.transcript.clear());
    this.showing = "output";
    if (this.isStatusStale) this.showRunningStatus();
    this.write(this.decoder.decode(bytes, { stream: true }), () => {
      this.snapshots.note(bytes);
      this.display.scroller.followOutput();
      whenDrawn();
    });
  }

  showRunningStatus() {
    setStatus(this.runningStatus);
    this.isStatusStale = false;
  }

  onDrop() {
    this.arcade?.takeBackPreview();
  }

  /** @param {Control} message */
  async onControl(message) {
    if (message.type === "attached") this.onAttached(message);
    else if (message.type === "line") this.onPlaceInLine(message);
    else if (message.type === "layout") this.onLayout(message);
    else if (message.type === "mode") this.afterOutput(() => this.textField.setMode(message.mode));
    else if (message.type === "bookmark") this.onBookmark(message);
    else if (message.type === "download") download(message.name, message.text);
    else if (message.type === "notice") setStatus(message.message);
    else if (message.type === "ended") this.onEnded(message);
    await this.arcadeLoading;
    this.arcade?.onControl(message);
  }

  /** @param {Control} message */
  onAttached({ sent, hasMissedOutput, isNewSession }) {
    if (this.isRunPending) return this.run();
    this.isReturning = false;
    this.isStatusStale = true;
    if (isNewSession) this.textField.clear();
    if (isNewSession || hasMissedOutput) {
      this.decoder = new TextDecoder();
      this.write(hasMissedOutput ? RESET : "", () => this.snapshots.restartAt(sent));
    }
  }

  /** @param {Control} line A place of 0 means that the wait is over. */
  onPlaceInLine({ place, cause }) {
    if (!place) return this.showRunningStatus();
    const why = cause === "address" ? "Your network has too many sessions" : "The server is full";
    this.tellOfWait(`${why}. You are number ${place} in line, and will be let in soon.`);
  }

  /** @param {string} text Goes in the terminal too, unless it would cover the program's screen. */
  tellOfWait(text) {
    setStatus(text);
    this.isStatusStale = true;
    if (this.showing === "output") return;
    this.showing = "a wait";
    this.write(RESET + BANNER + text.replaceAll(". ", ".\r\n"));
  }

  /** @param {any} layout */
  onLayout(layout) {
    if (layout.adaptive) this.loadArcade();
    // A program that is coming back to its bookmark will soon ask for the size that it had.
    else if (this.bookmark) return;
    // Output that came before a new size must be drawn at the old one.
    this.afterOutput(() => this.setLayout(layout));
  }

  /** @param {import("./display.js").Layout} layout */
  setLayout(layout) {
    this.display.setLayout(layout);
    this.arcade?.voice.followSwitch();
  }

  /** @param {Control} message */
  onBookmark({ bookmark }) {
    this.bookmark = bookmark;
    // The link has done its work. Without it in the address, it can be opened again.
    if (bookmark && location.hash) history.replaceState(history.state, "", location.pathname);
  }

  /** @param {Control} ending */
  onEnded({ reason, message, cause = "", retry }) {
    if (retry) return this.tellOfWait(message);
    if (reason === "parked") return;
    this.bookmark = null;
    this.endMessage = message;
    this.afterOutput(() => this.arcade?.end());
    if (this.isReturning && ABSENCE_REASONS.includes(reason)) {
      this.run(`${cause} This is a new run.`.trim());
    }
  }

  saveWhenHidden() {
    let isClosing = false;
    addEventListener("pagehide", () => {
      isClosing = true;
      this.save(isClosing);
    });
    addEventListener("pageshow", () => {
      isClosing = false;
    });
    // A phone may discard a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.save(isClosing);
      else forgetRun();
    });
  }

  /** @param {boolean} isClosing */
  save(isClosing) {
    const { connection, display, terminal } = this;
    // Once the arcade has been quit it shows nothing worth keeping, so a reload starts it again.
    if (!connection.session || (this.endMessage && display.adaptive)) return;
    const state = {
      ...this.snapshots.take(),
      session: connection.session,
      layout: { cols: terminal.cols, rows: terminal.rows, adaptive: display.adaptive },
      bookmark: this.bookmark,
      showing: this.showing,
      endMessage: this.endMessage,
      transcript: this.transcript.save(),
      taps: this.arcade?.save(),
    };
    saveRun(state, isClosing);
  }

  /** @param {any} saved What `save` stored. An earlier release's page stored fewer fields. */
  restore(saved) {
    this.bookmark = saved.bookmark;
    this.showing = saved.showing ?? "output";
    this.endMessage = saved.endMessage ?? "";
    this.setLayout(saved.layout);
    this.snapshots.restore(saved);
    this.afterOutput(() => {
      if (saved.transcript) this.transcript.restore(saved.transcript);
      if (saved.taps) this.arcade?.restore(saved.taps);
      this.display.scroller.showPrompt();
    });
    if (this.endMessage) {
      this.connection.session = saved.session;
      setStatus(this.endMessage);
    } else {
      this.isReturning = true;
      this.connection.open(saved.session, saved.received);
    }
    this.display.focus();
  }
}
