/**
 * The screen as text that draws it again after a reload. Replaying recent output would not do:
 * curses may have drawn most of its screen long ago.
 */

import { coreOf } from "./xterm-core.js";

const SCROLLBACK_LINES = 500;
/** An unfinished escape code is looked for this far back. */
const TAIL_BYTES = 8192;
const ENTER_FULL_SCREEN = "\x1b[?1049h";
const RESET_COLOURS = "\x1b[m";
const HIDE_CURSOR = "\x1b[?25l";
const ESCAPE = 0x1b;
const BELL = 0x07;
const SPACE = 0x20;

/** Takes and restores snapshots. Each says how many bytes of the program's output it shows. */
export class Snapshots {
  /** @param {import("@xterm/xterm").Terminal} terminal */
  constructor(terminal) {
    this.terminal = terminal;
    this.serializer = new SerializeAddon.SerializeAddon();
    terminal.loadAddon(this.serializer);
    /** How many bytes of output the terminal has been given. */
    this.written = 0;
    /** The start of a character or an escape code whose end has yet to come. @type {Uint8Array} */
    this.unfinished = new Uint8Array();
  }

  /** @param {number} count */
  restartAt(count) {
    this.written = count;
    this.unfinished = new Uint8Array();
  }

  /** @param {Uint8Array} bytes Output that the terminal has now drawn. */
  note(bytes) {
    this.written += bytes.length;
    const joined = new Uint8Array([...this.unfinished, ...bytes.subarray(-TAIL_BYTES)]);
    const tail = joined.subarray(-TAIL_BYTES);
    const length = unfinishedCodeLength(tail) || unfinishedCharacterLength(tail);
    this.unfinished = tail.slice(tail.length - length);
  }

  take() {
    const core = coreOf(this.terminal);
    const { normal, alt, active } = core.buffers;
    // The serializer drops blank rows at the bottom, even coloured ones, so the last gets a space.
    const last = active.lines.get(active.lines.length - 1);
    if (!last.hasContent(0)) last.addCodepointToCell(0, SPACE, 1);
    // It also carries the current colours over into the full screen.
    const text = this.serializer
      .serialize({ scrollback: SCROLLBACK_LINES })
      .replace(ENTER_FULL_SCREEN, RESET_COLOURS + ENTER_FULL_SCREEN);
    return {
      screen: core.coreService.isCursorHidden ? text + HIDE_CURSOR : text,
      /** The terminal's settings that the serializer leaves out. */
      unseen: {
        cursors: [normal, alt].map(readCursor),
        mouse: core.coreMouseService.activeEncoding,
        charset: core._charsetService.charset,
      },
      received: this.written - this.unfinished.length,
    };
  }

  /** @param {ReturnType<Snapshots["take"]>} snapshot */
  restore({ screen, unseen, received }) {
    this.restartAt(received);
    this.terminal.write(screen, () => {
      if (!unseen) return; // An earlier release's page took the snapshot.
      const core = coreOf(this.terminal);
      writeCursor(core.buffers.normal, unseen.cursors[0]);
      writeCursor(core.buffers.alt, unseen.cursors[1]);
      core.coreMouseService.activeEncoding = unseen.mouse;
      core._charsetService.setgCharset(0, unseen.charset);
    });
  }
}

/**
 * What the serializer leaves out of a buffer: the scrolling region, and what `ESC 7` saved.
 * @param {any} buffer
 */
function readCursor({ x, y, scrollTop, scrollBottom, savedX, savedY, ybase, savedCurAttrData }) {
  const { fg, bg } = savedCurAttrData;
  return {
    places: { x, y, scrollTop, scrollBottom, savedX },
    savedRow: savedY - ybase,
    savedColours: { fg, bg },
  };
}

/**
 * @param {any} buffer
 * @param {ReturnType<typeof readCursor>} cursor
 */
function writeCursor(buffer, { places, savedRow, savedColours }) {
  Object.assign(buffer, places, { savedY: buffer.ybase + savedRow });
  Object.assign(buffer.savedCurAttrData, savedColours);
}

/** @param {Uint8Array} bytes Returns 0 unless they end in the middle of an escape code. */
function unfinishedCodeLength(bytes) {
  const start = bytes.lastIndexOf(ESCAPE);
  if (start < 0 || isFinishedCode(bytes.subarray(start + 1))) return 0;
  return bytes.length - start;
}

/** @param {Uint8Array} code What follows an escape. Its first byte says how it will end. */
function isFinishedCode(code) {
  const kind = String.fromCharCode(code[0]);
  if (kind === "[") return code.subarray(1).some((byte) => byte >= "@".charCodeAt(0));
  if (kind === "]") return code.includes(BELL);
  return code.some((byte) => byte >= "0".charCodeAt(0));
}

/** @param {Uint8Array} bytes Returns 0 unless they end in the middle of a UTF-8 character. */
function unfinishedCharacterLength(bytes) {
  const longestUnfinished = Math.min(3, bytes.length);
  for (let length = longestUnfinished; length > 0; length -= 1) {
    // A decoder that is told to expect more gives no text for the start of a character.
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    if (decoder.decode(bytes.subarray(-length), { stream: true }) === "") return length;
  }
  return 0;
}
