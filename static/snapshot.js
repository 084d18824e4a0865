/** The screen as text that redraws it. A buffer of recent output alone would lose a curses screen. */

const SCROLLBACK = 500;
const TAIL_BYTES = 8192;
const ESCAPE = 0x1b;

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
    // The serializer leaves out the scrolling region and whether the cursor is hidden.
    this.region = "";
    this.hidesCursor = false;
    terminal.parser.registerCsiHandler({ final: "r" }, (margins) => {
      this.region = `\x1b7\x1b[${margins.join(";")}r\x1b8`;
      return false;
    });
    for (const final of ["h", "l"]) {
      terminal.parser.registerCsiHandler({ prefix: "?", final }, (modes) => {
        if (modes.includes(25)) this.hidesCursor = final === "l";
        return false;
      });
    }
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      Object.assign(this, { region: "", hidesCursor: false });
      return false;
    });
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
    const extras = this.region + (this.hidesCursor ? "\x1b[?25l" : "");
    return {
      screen: this.serializer.serialize({ scrollback: SCROLLBACK }) + extras,
      received: this.shown - this.unfinished.length,
    };
  }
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
