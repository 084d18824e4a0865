/** Joins the terminal, the socket and the page's controls. */

import { takeDictation } from "./dictation.js";
import { Display } from "./display.js";
import { elements, isTouch, setStatus } from "./elements.js";
import { Keyboard } from "./keyboard.js";
import { Link } from "./link.js";
import { recall, remember, usesReader } from "./memory.js";
import { Opener } from "./opening.js";
import { download, offerInvitation, shareInvitation } from "./sharing.js";
import { Snapshots } from "./snapshot.js";
import { Taps } from "./taps.js";
import { announceTurn } from "./title.js";
import { Voice } from "./voice.js";

const RESET = "\x1bc\x1b[?25h";
const BANNER = `Running startup command: ${document.body.dataset.command}\r\n\r\n`;
const CONNECTED = "Connected.";

const display = new Display();
const { terminal } = display;
takeDictation(terminal);
const snapshots = new Snapshots(terminal);
const voice = new Voice(display);
const keyboard = new Keyboard(display, type);
const taps = new Taps(display, (text) => {
  keyboard.clear();
  type(text);
});

/** Where the program said that it could carry on from. @type {object | null} */
let bookmark = null;
let replaces = "";
let wasReloaded = false;
let isLive = false;
/** Says why this is a new run, until the visitor has typed. */
let whenLive = CONNECTED;
let runsAgain = false;
let decoder = new TextDecoder();

const view = () => ({ ...display.wanted, reader: elements.reader.checked });

const link = new Link({
  greeting() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    const [game, join] = ["game", "join"].map((name) => fragment.get(name)?.slice(0, 64));
    return { ...view(), game, join, bookmark, replaces, rows_used: 2 };
  },
  output(bytes, done) {
    goLive();
    // xterm.js would drop a byte that is not UTF-8, where a terminal shows a mark.
    terminal.write(decoder.decode(bytes, { stream: true }), () => {
      snapshots.note(bytes);
      display.followOutput();
      done();
    });
  },
  control: (message) => handlers[message.type]?.(message),
  status: setStatus,
});

const opener = new Opener(link, () => {
  setStatus(whenLive);
  focusTerminal();
});

/** @type {Record<string, (message: any) => void>} */
const handlers = {
  attached({ sent, missed, isNew }) {
    if (runsAgain) return run();
    [wasReloaded, isLive] = [false, false];
    if (isNew) keyboard.clear();
    if (isNew || missed) decoder = new TextDecoder();
    terminal.write(missed ? RESET : "", () => (isNew || missed) && snapshots.restartAt(sent));
  },
  line({ place, cause }) {
    if (!place) return goLive();
    isLive = false;
    const why = cause === "address" ? "Your network has too many sessions" : "The server is full";
    setStatus(`${why}. You are number ${place} in line, and will be let in by turn.`);
  },
  // Output that came before a new size must be drawn at the old one.
  layout(layout) {
    if (layout.adaptive || !bookmark) terminal.write("", () => setLayout(layout));
  },
  mode: ({ mode }) => terminal.write("", () => keyboard.setMode(mode)),
  bookmark(message) {
    bookmark = message.bookmark;
    // The link has done its work. Without it in the address, it can be opened again.
    if (bookmark && location.hash) history.replaceState(null, "", location.pathname);
  },
  invitation({ code, result, is_your_turn }) {
    offerInvitation(code, result);
    announceTurn(is_your_turn);
  },
  download: ({ name, text }) => download(name, text),
  wants_file: (wish) => opener.hear(wish),
  notice: ({ message }) => setStatus(message),
  ended({ reason, message, retry }) {
    if (retry || reason === "parked") return;
    bookmark = null;
    offerInvitation(null);
    opener.hear({});
    terminal.write("", () => taps.close());
    announceTurn(false);
    const cause = message.replace(/ Press RUN PROGRAM.*/, "");
    if (wasReloaded && reason !== "crowded") setTimeout(() => run(`${cause} This is a new run.`));
  },
};

/** @param {any} layout */
function setLayout(layout) {
  display.setLayout(layout);
  voice.tune();
}

/** In a frame, the keyboard stays with the page around it until the visitor comes in. */
function focusTerminal() {
  if (!isTouch && (window === top || document.hasFocus())) terminal.focus();
}

function goLive() {
  if (!isLive) setStatus(whenLive);
  isLive = true;
}

/** @param {string} text */
function type(text) {
  if (text.includes("\r")) {
    elements.download.hidden = true;
    if (whenLive !== CONNECTED) [whenLive, isLive] = [CONNECTED, false];
  }
  link.type(new TextEncoder().encode(text));
}

function run(status = CONNECTED) {
  whenLive = status;
  // A program can be replaced only once the server has named its session.
  runsAgain = link.state === "connecting" && link.socket !== null && !link.session;
  if (runsAgain) return;
  [replaces, bookmark, wasReloaded] = [link.session, null, false];
  offerInvitation(null);
  opener.hear({});
  elements.download.hidden = true;
  keyboard.clear();
  voice.forget();
  terminal.write(RESET + BANNER, () => taps.clear());
  link.open();
  focusTerminal();
}

/** @param {boolean} isClosing */
function save(isClosing) {
  if (link.state === "stopped" || !link.session) return;
  const layout = { cols: terminal.cols, rows: terminal.rows, adaptive: display.adaptive };
  remember(
    { ...snapshots.take(), session: link.session, layout, bookmark, taps: taps.save() },
    isClosing,
  );
}

/** @param {any} saved */
function restore(saved) {
  [bookmark, wasReloaded] = [saved.bookmark, true];
  setLayout(saved.layout);
  snapshots.restore(saved);
  terminal.write("", () => taps.restore(saved.taps));
  link.open(saved.session, saved.received);
  focusTerminal();
}

terminal.onData(type);
terminal.onBinary((text) => link.type(Uint8Array.from(text, (byte) => byte.charCodeAt(0))));
elements.run.addEventListener("click", () => run());
elements.share.addEventListener("click", async () => {
  await shareInvitation();
  isLive = false; // What sharing said lasts until the next screen.
  focusTerminal();
});
elements.reader.checked = usesReader();
voice.tune();
elements.reader.addEventListener("change", () => {
  usesReader(elements.reader.checked);
  voice.tune();
  link.tell({ type: "view", ...view() });
});
// A click here would leave typing with nowhere to go. The space bar's click has no count.
elements.reader.addEventListener("click", (event) => event.detail && focusTerminal());
addEventListener("resize", () => {
  display.followViewport();
  link.tell({ type: "view", ...view() });
});
addEventListener("hashchange", () => run());

let isClosing = false;
addEventListener("pagehide", () => {
  isClosing = true;
  save(true);
});
addEventListener("pageshow", () => {
  isClosing = false;
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) save(isClosing);
  else remember(null, false);
});

const saved = await recall();
if (saved) restore(saved);
else run();
