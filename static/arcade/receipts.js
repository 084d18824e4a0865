/** Tells the server when the visitor has really seen a screen, such as the result of a game. */

/** Sends the receipt that the server has asked for, once the screen is drawn and in sight. */
export class Receipts {
  /** @param {import("../terminal/page.js").Page} page */
  constructor(page) {
    this.page = page;
    /** @type {{topic: string, socket: WebSocket | null} | null} */
    this.wanted = null;
    document.addEventListener("visibilitychange", () => this.sendIfSeen());
  }

  /** @param {string} topic */
  request(topic) {
    this.wanted = { topic, socket: this.page.connection.socket };
    this.page.afterOutput(() => this.sendIfSeen());
  }

  sendIfSeen() {
    const { connection } = this.page;
    // The server asks again on a new socket, if it still wants to know.
    if (document.hidden || !this.wanted || this.wanted.socket !== connection.socket) return;
    connection.sendControl({ type: "receipt", topic: this.wanted.topic });
    this.wanted = null;
  }
}
