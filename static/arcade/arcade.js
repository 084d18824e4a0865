/** What the arcade adds to the terminal's page. A student's program loads nothing in this folder. */

import { canAnalyse, requestAnalysis } from "./analysis.js";
import { acceptAnswers, refuseAnswers, sendAnswersTo } from "./answers.js";
import { stepWithArrows } from "./arrows.js";
import { setDepth } from "./back.js";
import { BoardTaps } from "./board-taps.js";
import { loadChessmen } from "./chessmen.js";
import { Drawings } from "./drawings.js";
import { FileOpener } from "./file-opener.js";
import { Receipts } from "./receipts.js";
import { offerToShare, setUpSharing } from "./sharing.js";
import { arcadeSize } from "./size.js";
import { readRegions, TextTaps } from "./text-taps.js";
import { showTurnInTitle } from "./title.js";
import { Voice } from "./voice.js";

/** The numbers of the arcade's own escape codes, which app/arcade/draw/ansi.py writes. */
const REGIONS_CODE = 7770;
const DRAWINGS_CODE = 7771;

/** @typedef {import("./text-taps.js").Region} Region */
/** @typedef {import("./voice.js").Speech} Speech */

/** Reads the codes that come with each of the arcade's screens, and passes each to its part. */
export class Arcade {
  /** @param {import("../terminal/page.js").Page} page */
  constructor(page) {
    const { display, terminal } = page;
    this.display = display;
    this.drawings = new Drawings(display);
    this.textTaps = new TextTaps(display, this.drawings);
    this.boardTaps = new BoardTaps(this.drawings);
    this.connection = page.connection;
    this.canAnalyse = canAnalyse;
    this.voice = new Voice(display);
    this.receipts = new Receipts(page);
    const isAtMenu = () => Boolean(/** @type {any} */ (page.bookmark)?.place?.menu);
    this.fileOpener = new FileOpener(page.connection, isAtMenu, () => {
      page.showRunningStatus();
      display.focus();
    });
    terminal.onRender(() => this.fileOpener.followPrompt(display));
    setUpSharing(() => {
      page.isStatusStale = true; // What sharing said lasts until the next screen.
      display.focus();
    });
    sendAnswersTo(page);
    stepWithArrows(page);
    terminal.parser.registerOscHandler(REGIONS_CODE, (text) => {
      this.beginScreen(readRegions(text), 0);
      return true;
    });
    terminal.parser.registerOscHandler(DRAWINGS_CODE, (text) => {
      this.draw(text);
      return true;
    });
  }

  /** The columns and rows that the page should give the terminal. */
  wantedSize() {
    return arcadeSize(this.display.measureSpace());
  }

  /**
   * @param {Region[]} regions
   * @param {number} offset Where the screen's first row is, counted from the cursor's.
   */
  beginScreen(regions, offset) {
    this.drawings.anchorAt(offset);
    this.textTaps.regions = regions;
    // The screen's drawings come after its regions, and may be in a later frame.
    this.boardTaps.isBoardCurrent = false;
    acceptAnswers();
  }

  /** @param {string} json */
  draw(json) {
    const { drawings, boardTaps, display } = this;
    if (display.adaptive) loadChessmen();
    try {
      drawings.show(display.adaptive ? JSON.parse(json) : []);
    } catch {
      drawings.show([]); // The text underneath is enough to play by.
    }
    boardTaps.onNewBoard();
  }

  /** @param {import("../terminal/connection.js").Control} message */
  onControl(message) {
    if (message.type === "bookmark") {
      setDepth(message.bookmark?.depth);
    } else if (message.type === "invitation") {
      offerToShare(message);
      showTurnInTitle(message.is_your_turn, Boolean(message.code));
    } else if (message.type === "wants_receipt") {
      this.receipts.request(message.topic);
    } else if (message.type === "wants_file") {
      this.fileOpener.setRequest(message.limit, message.again);
    } else if (message.type === "wants_analysis") {
      requestAnalysis(this.connection, message);
    }
  }

  takeBackPreview() {
    this.drawings.takeBackPreview();
  }

  /** The program has ended. Its last screen stays in sight, but takes no more taps. */
  end() {
    refuseAnswers();
    this.drawings.disableButtons();
    this.takeBackPreview();
    offerToShare({});
    showTurnInTitle(false);
    setDepth(0);
    this.fileOpener.setRequest();
    requestAnalysis(this.connection, {});
  }

  /** The program is starting afresh. */
  reset() {
    this.restore({ regions: [], offset: 0 });
    this.voice.forget();
    this.end();
  }

  /** What `restore` needs, to show this screen again after a reload. */
  save() {
    const { drawings, textTaps } = this;
    const json = JSON.stringify(drawings.data);
    const offset = drawings.offsetFromCursor();
    return { regions: textTaps.regions, offset, drawings: json, speech: this.voice.last };
  }

  /** @param {{regions: Region[], offset: number, drawings?: string, speech?: Speech | null}} saved */
  restore({ regions, offset, drawings = "[]", speech }) {
    if (speech) this.voice.sayAgain(speech);
    this.beginScreen(regions, offset);
    this.draw(drawings);
  }
}
