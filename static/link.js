/** The socket. It counts bytes both ways, so that a reconnection loses and doubles none. */

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 5000;
const STABLE_MS = 2000;
const PING_MS = 10000;
const PATIENCE_MS = 6000;
const FRAME_BYTES = 16384;
const ACK_BYTES = 8192;
const MAX_UNCONFIRMED_BYTES = 262144;
const NO_ROOM = ["full", "address", "rate"];

/**
 * @typedef {{type: string, [field: string]: any}} Control
 * @typedef {object} Listener
 * @property {() => object} greeting What the start message should add.
 * @property {(bytes: Uint8Array, done: () => void) => void} output
 * @property {(message: Control) => void} control
 * @property {(text: string) => void} status
 */

export class Link {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.session = "";
    this.received = 0;
    /** Input that the server has not confirmed, which starts at byte `confirmed`. */
    this.input = new Uint8Array();
    /** Null after a reload, when only the server knows. @type {number | null} */
    this.confirmed = null;
    /** @type {"stopped" | "connecting" | "open" | "asleep"} */
    this.state = "stopped";
    this.isParked = false;
    /** Parked, with no friend to hear from, so a lost socket can wait for the next key. */
    this.maySleep = false;
    /** Told that there is no room yet, so a key could only answer a prompt that nobody has seen. */
    this.isKeptWaiting = false;
    this.delay = FIRST_RETRY_MS;
    this.openedAt = 0;
    this.retryTimer = 0;
    this.silenceTimer = 0;
    setInterval(() => this.probe(), PING_MS);
    addEventListener("online", () => this.probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.probe());
  }

  /** Starts a new program, or with a session returns to one. */
  open(session = "", received = 0) {
    Object.assign(this, { session, received, confirmed: null, input: new Uint8Array() });
    Object.assign(this, { delay: FIRST_RETRY_MS, isParked: false, isKeptWaiting: false });
    this.listener.status("Connecting...");
    this.connect();
  }

  stop() {
    clearTimeout(this.retryTimer);
    clearTimeout(this.silenceTimer);
    this.socket?.close();
    this.socket = null;
    this.state = "stopped";
  }

  /** @param {Uint8Array} bytes */
  type(bytes) {
    if (this.state === "stopped" || this.isKeptWaiting) return;
    if (this.input.length + bytes.length > MAX_UNCONFIRMED_BYTES) {
      this.listener.status("That is too much to send at once: the limit is 256 KB.");
      return;
    }
    const input = new Uint8Array(this.input.length + bytes.length);
    input.set(this.input);
    input.set(bytes, this.input.length);
    this.input = input;
    if (this.state === "asleep") this.connect();
    if (this.state !== "open") return;
    this.transmit(bytes);
    if (input.length > FRAME_BYTES) this.tell({ type: "ping" });
  }

  /** @param {Control} message */
  tell(message) {
    if (this.state === "open") this.socket?.send(JSON.stringify(message));
  }

  connect() {
    this.stop();
    this.state = "connecting";
    const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
    socket.binaryType = "arraybuffer";
    this.socket = socket;
    this.expectWord();
    let acknowledged = 0;
    socket.onopen = () => {
      const { session, received } = this;
      socket.send(
        JSON.stringify({
          type: "start",
          page: true,
          address: location.origin + location.pathname,
          session,
          received,
          ...this.listener.greeting(),
        }),
      );
    };
    socket.onmessage = ({ data }) => {
      if (socket !== this.socket) return;
      clearTimeout(this.silenceTimer);
      this.silenceTimer = 0;
      if (typeof data === "string") return this.hear(JSON.parse(data));
      this.received += data.byteLength;
      const { received } = this;
      this.listener.output(new Uint8Array(data), () => {
        if (socket !== this.socket || received - acknowledged < ACK_BYTES) return;
        acknowledged = received;
        this.tell({ type: "ack", received });
      });
    };
    socket.onclose = () => {
      if (socket !== this.socket) return;
      if (this.state === "connecting") this.checkPage();
      this.lose();
    };
  }

  /** A refused socket never says why. The page itself tells of a new password. */
  async checkPage() {
    const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 401) location.reload();
  }

  /** @param {Control} message */
  hear(message) {
    if (message.type === "attached") {
      const isSame = message.session === this.session;
      message.missed = isSame && message.sent !== this.received;
      message.isNew = !isSame;
      if (isSame && this.confirmed !== null) this.confirm(message.typed);
      // Half a line was typed into a process that is gone, and the rest could mean something else.
      else if (this.confirmed !== null && !this.isParked) this.input = new Uint8Array();
      Object.assign(this, {
        session: message.session,
        received: message.sent,
        confirmed: message.typed,
      });
      Object.assign(this, { state: "open", openedAt: performance.now(), isParked: false });
      this.transmit(this.input);
    } else if (message.type === "pong") {
      this.confirm(message.typed);
    } else if (message.type === "parked") {
      Object.assign(this, { isParked: message.parked, maySleep: message.may_sleep });
      if (message.parked) this.confirm(message.typed);
    } else if (message.type === "line") {
      this.isKeptWaiting = message.place > 0;
    }
    this.listener.control(message);
    if (message.type === "ended") this.end(message);
  }

  /** @param {Control} message */
  end({ reason, message, retry }) {
    if (reason === "parked") this.lose();
    else if (retry) {
      // A program that was running can come back only by its bookmark, which the server judges.
      if (reason !== "restart" || this.received === 0) this.session = "";
      if (this.received === 0) this.confirmed = null;
      if (NO_ROOM.includes(reason))
        Object.assign(this, { isKeptWaiting: true, input: new Uint8Array() });
      this.lose(message);
    } else {
      this.stop();
      this.listener.status(message);
    }
  }

  lose(why = "Connection lost. Reconnecting...") {
    const wasStable = this.state === "open" && performance.now() - this.openedAt > STABLE_MS;
    this.stop();
    const maySleep = this.isParked && this.maySleep && this.input.length === 0;
    this.state = maySleep ? "asleep" : "connecting";
    if (this.state === "asleep") return;
    this.listener.status(why);
    this.delay = wasStable ? FIRST_RETRY_MS : Math.min(this.delay * 1.5, LAST_RETRY_MS);
    this.retryTimer = setTimeout(() => this.connect(), this.delay * (0.5 + Math.random() / 2));
  }

  /** A dead connection looks like a quiet one until something is sent. */
  probe() {
    if (this.state === "open") {
      this.tell({ type: "ping" });
      if (!this.silenceTimer) this.expectWord();
    } else if (this.state === "connecting" && !this.socket) {
      this.connect();
    }
  }

  expectWord() {
    this.silenceTimer = setTimeout(() => this.lose(), PATIENCE_MS);
  }

  /** @param {number} typed */
  confirm(typed) {
    this.input = this.input.slice(typed - (this.confirmed ?? typed));
    this.confirmed = typed;
  }

  /** @param {Uint8Array} bytes */
  transmit(bytes) {
    for (let start = 0; start < bytes.length; start += FRAME_BYTES) {
      this.socket?.send(bytes.slice(start, start + FRAME_BYTES));
    }
  }
}
