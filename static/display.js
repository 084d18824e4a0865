/** The terminal on the page: its look, its size, and keeping its prompt in sight. */

import { elements, isTouch } from "./elements.js";

const ROWS = 24;
const MIN_ROWS = 21;
/** At this height the arcade draws small boards, which a phone held sideways can show whole. */
const LOW_ROWS = 20;
const WIDE = 80;
const NARROW = 40;
const MIN_WIDE_PIXELS = 650;
const FINGER_PIXELS = 24;
const INSET_PIXELS = 4;
const MIN_INSET_PIXELS = 340;
const SCROLLBAR_PIXELS = 16;

export class Display {
  constructor() {
    this.terminal = new Terminal({
      cols: WIDE,
      rows: ROWS,
      fontFamily: '"Courier New", "Liberation Mono", Menlo, monospace',
      fontSize: 15,
      // Lifts the darker colours of the Tango palette until they can be read.
      minimumContrastRatio: 4.5,
      allowProposedApi: true,
    });
    this.terminal.loadAddon(new Unicode11Addon.Unicode11Addon());
    this.terminal.unicode.activeVersion = "11";
    this.terminal.open(elements.terminal);
    this.screen = /** @type {HTMLElement} */ (elements.terminal.querySelector(".xterm-screen"));
    this.columnPixels = this.screen.offsetWidth / WIDE;
    this.rowPixels = this.screen.offsetHeight / ROWS;
    /** Whether the program lays itself out for the screen. */
    this.adaptive = false;
    this.terminal.attachCustomKeyEventHandler((event) => !this.isForBrowser(event));
    visualViewport?.addEventListener("resize", () => this.followViewport());
    visualViewport?.addEventListener("scroll", () => this.followViewport());
    this.fit();
  }

  /** The size that suits this screen. */
  get wanted() {
    const cols = document.documentElement.clientWidth < MIN_WIDE_PIXELS ? NARROW : WIDE;
    if (!isTouch) return { cols, rows: ROWS };
    // The keyboard comes and goes, and the board should not change its size each time.
    if (isTyping() && this.adaptive) return { cols, rows: this.terminal.rows };
    // A program that follows this size needs no row of keys.
    const keys = cols === NARROW ? elements.keys.offsetHeight : 0;
    const fitting = Math.floor((elements.scroller.clientHeight + keys) / (FINGER_PIXELS + 1));
    if (cols === WIDE) return { cols, rows: fitting < MIN_ROWS ? LOW_ROWS : ROWS };
    return { cols, rows: Math.min(Math.max(fitting, MIN_ROWS), ROWS) };
  }

  /** @param {{cols: number, rows: number, adaptive: boolean}} layout */
  setLayout({ cols, rows, adaptive }) {
    this.adaptive = adaptive;
    this.terminal.resize(cols, rows);
    this.fit();
    if (rows === LOW_ROWS) elements.scroller.scrollTop = elements.stage.offsetTop;
  }

  fit() {
    const { terminal, screen } = this;
    const available = document.documentElement.clientWidth;
    const natural = this.columnPixels * terminal.cols;
    const isCompact = isTouch || available < this.columnPixels * WIDE + 2 * SCROLLBAR_PIXELS;
    const inset = this.adaptive && isCompact && available >= MIN_INSET_PIXELS ? INSET_PIXELS : 0;
    const scale = isCompact ? Math.min((available - 2 * inset) / natural, 1.25) : 1;
    document.body.classList.toggle("compact", isCompact);
    document.body.classList.toggle("touch", isTouch);
    elements.terminal.classList.toggle("fitted", isCompact);
    document.body.classList.toggle("adaptive", this.adaptive);
    const needsTallRows = this.adaptive && (isTouch || terminal.cols === NARROW);
    terminal.options.lineHeight = needsTallRows
      ? Math.max((FINGER_PIXELS / scale + 0.99) / this.rowPixels, 1)
      : 1;
    const width = screen.offsetWidth + (isCompact ? 0 : SCROLLBAR_PIXELS);
    elements.terminal.style.width = `${width}px`;
    elements.terminal.style.transform = isCompact ? `translateX(${inset}px) scale(${scale})` : "";
    elements.stage.style.width = `${Math.min(width * scale + 2 * inset, available)}px`;
    elements.stage.style.height = `${screen.offsetHeight * scale}px`;
    this.showPrompt();
  }

  showPrompt() {
    if (!isTouch) return;
    const { scroller } = elements;
    const box = this.screen.getBoundingClientRect();
    const row = box.height / this.terminal.rows;
    const top = box.top + row * this.terminal.buffer.active.cursorY;
    const view = scroller.getBoundingClientRect();
    // On a phone held sideways, someone who taps needs the board in sight more than the prompt.
    if (this.adaptive && !isTyping() && view.height < row * (MIN_ROWS - 3)) return;
    if (top + row > view.bottom) scroller.scrollTop += Math.ceil(top + row - view.bottom);
    else if (top < view.top)
      scroller.scrollTop = Math.max(0, scroller.scrollTop + top + row - view.bottom);
  }

  /** iOS slides its keyboard over the page, and only the visual viewport tells of it. */
  followViewport() {
    if (!visualViewport || visualViewport.scale > 1.01) return;
    document.body.style.setProperty("--height", `${visualViewport.height}px`);
    document.body.style.setProperty("--top", `${visualViewport.offsetTop}px`);
    this.showPrompt();
  }

  /** @param {KeyboardEvent} event */
  isForBrowser(event) {
    if (event.key === "Tab") return event.shiftKey || this.adaptive;
    if (!event.ctrlKey || event.altKey) return false;
    return event.key === "v" || (event.key === "c" && this.terminal.hasSelection());
  }
}

function isTyping() {
  return document.activeElement === elements.line;
}
