/** The screen as text that redraws it. A buffer of recent output alone would lose a curses screen. */

import { coreOf } from "./xterm-core.js";

const SCROLLBACK = 500;
const TAIL_BYTES = 8192;
const ESCAPE = 0x1b;
const SPACE = 0x20;
const FULL_SCREEN = "\x1b[?1049h";

export class Snapshots {
  /** @param {import("@xterm/xterm").Terminal} terminal */
  constructor(terminal) {
    this.terminal = terminal;
    this.serializer = new SerializeAddon.SerializeAddon();
    terminal.loadAddon(this.serializer);
    /** Bytes of output that the screen shows. */
    this.shown = 0;
    /** The start of a character or an escape code whose end has yet to come. @type {Uint8Array} */
    this.unfinished = new Uint8Array();
  }

  /** @param {number} count */
  restartAt(count) {
    this.shown = count;
    this.unfinished = new Uint8Array();
  }

  /** @param {Uint8Array} bytes Output that the terminal has now drawn. */
  note(bytes) {
    this.shown += bytes.length;
    const tail = new Uint8Array([...this.unfinished, ...bytes.subarray(-TAIL_BYTES)]).slice(
      -TAIL_BYTES,
    );
    this.unfinished = tail.slice(tail.length - unfinishedLength(tail));
  }

  take() {
    const core = coreOf(this.terminal);
    const { normal, alt, active } = core.buffers;
    // The serializer drops blank rows at the bottom, even coloured ones.
    const last = active.lines.get(active.lines.length - 1);
    if (!last.hasContent(0)) last.addCodepointToCell(0, SPACE, 1);
    // It also carries the current colours over into the full screen.
    const text = this.serializer
      .serialize({ scrollback: SCROLLBACK })
      .replace(FULL_SCREEN, `\x1b[m${FULL_SCREEN}`);
    return {
      screen: text + (core.coreService.isCursorHidden ? "\x1b[?25l" : ""),
      unseen: {
        cursors: [normal, alt].map(readCursor),
        mouse: core.coreMouseService.activeEncoding,
        charset: core._charsetService.charset,
      },
      received: this.shown - this.unfinished.length,
    };
  }

  /** @param {ReturnType<Snapshots["take"]>} snapshot */
  restore({ screen, unseen, received }) {
    this.restartAt(received);
    this.terminal.write(screen, () => {
      if (!unseen) return; // The tab was open before an upgrade.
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

/** @param {Uint8Array} bytes */
function unfinishedLength(bytes) {
  const start = bytes.lastIndexOf(ESCAPE);
  if (start >= 0 && !isFinishedCode(bytes.subarray(start + 1))) return bytes.length - start;
  for (let back = 1; back <= 3; back += 1) {
    const byte = bytes[bytes.length - back];
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? back : 0;
    if (!(byte >= 0x80)) break;
  }
  return 0;
}

/** @param {Uint8Array} code What follows an escape. */
function isFinishedCode(code) {
  const kind = String.fromCharCode(code[0]);
  if (kind === "[") return code.subarray(1).some((byte) => byte >= 0x40);
  if (kind === "]") return code.includes(0x07);
  return code.some((byte) => byte >= 0x30);
}
