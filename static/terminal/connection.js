/** The WebSocket to the server. docs/architecture.md lists its messages. */

import { setStatus } from "./status.js";

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 5000;
const RETRY_GROWTH = 1.5;
/** After a socket has lasted this long, the waits between retries start short again. */
const STABLE_MS = 2000;
const PING_MS = 10000;
const REPLY_TIMEOUT_MS = 6000;
const FRAME_BYTES = 16 * 1024;
const ACK_BYTES = 8 * 1024;
const MAX_UNCONFIRMED_KB = 256;
const NO_ROOM_REASONS = ["full", "address", "rate"];
const UNAUTHORIZED = 401;

/**
 * @typedef {{type: string, [field: string]: any}} Control A message in JSON.
 * @typedef {object} Listener
 * @property {() => object} startFields What the page adds to the start message.
 * @property {(bytes: Uint8Array, whenDrawn: () => void) => void} onOutput
 * @property {(message: Control) => void} onControl
 * @property {() => void} onDrop The socket has gone, and another will be tried.
 */

/**
 * Carries keys to the program and its output back, and reconnects when the socket drops.
 * It counts the bytes both ways, so that a reconnection loses none and repeats none.
 */
export class Connection {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    /**
     * While "asleep" there is no socket, and the next key opens one.
     * @type {"stopped" | "connecting" | "open" | "asleep"}
     */
    this.state = "stopped";
    /** The secret token with which the page comes back to its program. */
    this.session = "";
    /** How many bytes of output have come, and how many the server knows to be drawn. */
    this.received = 0;
    this.acknowledged = 0;
    /** How many bytes of input the server has. Null until it has said. @type {number | null} */
    this.confirmed = null;
    /** The input after those bytes. It is sent again on a new socket. */
    this.unconfirmed = new Uint8Array();
    /** The server has stopped the idle program, and will start it again at the next key. */
    this.isParked = false;
    /** No friend's move can come, so a parked program needs no socket. */
    this.maySleep = false;
    /** Keys are dropped while the server has no room: they would answer a prompt unseen. */
    this.isWaitingForRoom = false;
    this.retryDelay = FIRST_RETRY_MS;
    this.openedAt = 0;
    this.retryTimer = 0;
    this.replyTimer = 0;
    setInterval(() => this.check(), PING_MS);
    addEventListener("online", () => this.check());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.check();
    });
  }

  /** Starts a new program or, given its session, returns to one. */
  open(session = "", received = 0) {
    this.session = session;
    this.received = received;
    this.confirmed = null;
    this.unconfirmed = new Uint8Array();
    this.retryDelay = FIRST_RETRY_MS;
    this.isParked = false;
    this.isWaitingForRoom = false;
    setStatus("Connecting...");
    this.connect();
  }

  stop() {
    clearTimeout(this.retryTimer);
    clearTimeout(this.replyTimer);
    this.socket?.close();
    this.socket = null;
    this.state = "stopped";
  }

  /** @param {Uint8Array} bytes */
  sendInput(bytes) {
    if (this.state === "stopped" || this.isWaitingForRoom) return;
    const total = this.unconfirmed.length + bytes.length;
    if (total > MAX_UNCONFIRMED_KB * 1024) {
      setStatus(`That is too much to send at once: the limit is ${MAX_UNCONFIRMED_KB} KB.`);
      return;
    }
    const joined = new Uint8Array(total);
    joined.set(this.unconfirmed);
    joined.set(bytes, this.unconfirmed.length);
    this.unconfirmed = joined;
    if (this.state === "asleep") this.connect();
    if (this.state !== "open") return;
    this.sendFrames(bytes);
    // The pong confirms the input, which then need not be kept.
    if (total > FRAME_BYTES) this.sendControl({ type: "ping" });
  }

  /** @param {Control} message */
  sendControl(message) {
    if (this.state === "open") this.socket?.send(JSON.stringify(message));
  }

  /** @param {Uint8Array} bytes */
  sendFrames(bytes) {
    for (let start = 0; start < bytes.length; start += FRAME_BYTES) {
      this.socket?.send(bytes.slice(start, start + FRAME_BYTES));
    }
  }

  connect() {
    this.stop();
    this.state = "connecting";
    this.acknowledged = 0;
    const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"));
    socket.binaryType = "arraybuffer";
    this.socket = socket;
    this.expectReply();
    socket.onopen = () => {
      const { session, received } = this;
      const address = location.origin + location.pathname;
      const start = { type: "start", page: true, address, session, received };
      socket.send(JSON.stringify({ ...start, ...this.listener.startFields() }));
    };
    socket.onmessage = ({ data }) => {
      if (socket !== this.socket) return;
      clearTimeout(this.replyTimer);
      this.replyTimer = 0;
      if (typeof data === "string") this.receiveControl(JSON.parse(data));
      else this.receiveOutput(new Uint8Array(data));
    };
    socket.onclose = () => {
      if (socket !== this.socket) return;
      if (this.state === "connecting") reloadIfPasswordIsWanted();
      this.reconnectLater();
    };
  }

  /**
   * The server sends only so much ahead of what the page says that it has drawn.
   * @param {Uint8Array} bytes
   */
  receiveOutput(bytes) {
    this.received += bytes.length;
    const { socket, received } = this;
    this.listener.onOutput(bytes, () => {
      if (socket !== this.socket || received - this.acknowledged < ACK_BYTES) return;
      this.acknowledged = received;
      this.sendControl({ type: "ack", received });
    });
  }

  /** @param {Control} message */
  receiveControl(message) {
    if (message.type === "attached") {
      this.attach(message);
    } else if (message.type === "pong") {
      this.confirmInput(message.typed);
    } else if (message.type === "parked") {
      this.isParked = message.parked;
      this.maySleep = message.may_sleep;
      if (message.parked) this.confirmInput(message.typed);
    } else if (message.type === "line") {
      this.isWaitingForRoom = message.place > 0;
    } else if (message.type === "ended") {
      this.end(message);
    }
    this.listener.onControl(message);
  }

  /**
   * Carries on from the counts that the server has, and adds two fields for the listener.
   * @param {Control} message
   */
  attach(message) {
    message.isNewSession = message.session !== this.session;
    message.hasMissedOutput = !message.isNewSession && message.sent !== this.received;
    if (!message.isNewSession) {
      this.confirmInput(message.typed);
    } else if (this.confirmed !== null && !this.isParked) {
      // Half a line went to a process that is gone, and the rest could mean something else.
      this.unconfirmed = new Uint8Array();
    }
    this.session = message.session;
    this.received = message.sent;
    this.confirmed = message.typed;
    this.state = "open";
    this.openedAt = performance.now();
    this.isParked = false;
    this.sendFrames(this.unconfirmed);
  }

  /** @param {number} count How many bytes of input the server has, in all. */
  confirmInput(count) {
    if (this.confirmed !== null) this.unconfirmed = this.unconfirmed.slice(count - this.confirmed);
    this.confirmed = count;
  }

  /** @param {Control} ending */
  end({ reason, message, retry }) {
    if (reason === "parked") {
      this.reconnectLater();
    } else if (retry) {
      const hasRun = this.received > 0;
      // After a restart the old session is named, so that the server can say that it is gone.
      if (reason !== "restart" || !hasRun) this.session = "";
      if (!hasRun) this.confirmed = null;
      if (NO_ROOM_REASONS.includes(reason)) {
        this.isWaitingForRoom = true;
        this.unconfirmed = new Uint8Array();
      }
      this.reconnectLater(message);
    } else {
      this.stop();
      setStatus(message);
    }
  }

  reconnectLater(status = "Connection lost. Reconnecting...") {
    const wasStable = this.state === "open" && performance.now() - this.openedAt > STABLE_MS;
    this.stop();
    if (this.isParked && this.maySleep && this.unconfirmed.length === 0) {
      this.state = "asleep";
      return;
    }
    this.state = "connecting";
    setStatus(status);
    this.listener.onDrop();
    const longerDelay = Math.min(this.retryDelay * RETRY_GROWTH, LONGEST_RETRY_MS);
    this.retryDelay = wasStable ? FIRST_RETRY_MS : longerDelay;
    // By chance, half to all of the delay: after a restart, pages must not all return at once.
    const wait = (this.retryDelay * (1 + Math.random())) / 2;
    this.retryTimer = setTimeout(() => this.connect(), wait);
  }

  /** A dead connection looks like a quiet one until something is sent. */
  check() {
    if (this.state === "open") {
      this.sendControl({ type: "ping" });
      if (!this.replyTimer) this.expectReply();
    } else if (this.state === "connecting" && !this.socket) {
      this.connect();
    }
  }

  expectReply() {
    this.replyTimer = setTimeout(() => this.reconnectLater(), REPLY_TIMEOUT_MS);
  }
}

/** A browser never says why a socket was refused, so the page's own address is asked. */
async function reloadIfPasswordIsWanted() {
  const response = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (response?.status === UNAUTHORIZED) location.reload();
}
