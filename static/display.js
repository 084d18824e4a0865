/** The terminal on the page: its look, its size, and keeping its prompt in sight. */

import { arcadeSize } from "./arcade-size.js";
import { elements, isTouch } from "./elements.js";
import { widenEmoji } from "./emoji.js";
import { shareGestures } from "./gestures.js";
import { coreOf } from "./xterm-core.js";

/** The black margin at each side, as in page.css. With a mouse it holds the scroll bar. */
const SIDE_PIXELS = isTouch ? 2 : 10;
const END_PIXELS = 2;
/** Under this height the terminal scrolls, and shrinks no further. */
const MIN_HEIGHT_PIXELS = 200;
/** Someone who zooms in wants larger text more than they want every row at once. */
const ZOOMED_FONT_PIXELS = 12;
const MIN_FONT_PIXELS = 2;

export class Display {
  constructor() {
    this.terminal = new Terminal({
      cols: 80,
      rows: 24,
      fontFamily: '"Courier New", "Liberation Mono", Menlo, monospace',
      fontSize: 40,
      // Lifts the darker colours of the Tango palette until they can be read.
      minimumContrastRatio: 4.5,
      cursorInactiveStyle: isTouch ? "block" : "outline",
      allowProposedApi: true,
    });
    const { terminal } = this;
    if (!("narrowEmoji" in document.body.dataset)) widenEmoji(terminal);
    terminal.open(elements.terminal);
    this.screen = /** @type {HTMLElement} */ (elements.terminal.querySelector(".xterm-screen"));
    /** A character's box, for each pixel of font size. */
    this.em = { width: this.cell.width / 40, height: this.cell.height / 40 };
    /** Whether the program lays itself out for the screen. */
    this.adaptive = false;
    this.space = { width: 0, height: 0 };
    this.cursorRow = 0;
    document.body.classList.toggle("touch", isTouch);
    // xterm.js shows no cursor until it has had the focus, which on a phone it never has.
    coreOf(terminal).coreService.isCursorInitialized = true;
    shareGestures(this);
    terminal.onKey(() => this.showPrompt());
    terminal.buffer.onBufferChange(() => {
      elements.stage.scrollTop = 0;
      this.fit();
    });
    visualViewport?.addEventListener("resize", () => this.followViewport());
    visualViewport?.addEventListener("scroll", () => this.followViewport());
    new ResizeObserver(() => this.fit()).observe(elements.stage, { box: "border-box" });
  }

  /** The size of one character on the screen, in CSS pixels. */
  get cell() {
    const { screen, terminal } = this;
    return {
      width: screen.offsetWidth / terminal.cols,
      height: screen.offsetHeight / terminal.rows,
    };
  }

  /** The size that suits this screen. */
  get wanted() {
    return arcadeSize({ ...this.measure(), isTouch });
  }

  /** @param {{cols: number, rows: number, adaptive: boolean}} layout */
  setLayout({ cols, rows, adaptive }) {
    if (adaptive !== this.adaptive) this.space = { width: 0, height: 0 };
    this.adaptive = adaptive;
    document.body.classList.toggle("adaptive", adaptive);
    elements.keys.hidden = adaptive;
    this.terminal.resize(cols, rows);
    this.fit();
  }

  /** The room for text. An on-screen keyboard takes none, or the text would change size with it. */
  measure() {
    const width = elements.stage.offsetWidth - 2 * SIDE_PIXELS;
    const isTyping = document.activeElement === elements.line && width === this.space.width;
    const least = isTyping ? this.space.height : MIN_HEIGHT_PIXELS;
    this.space = { width, height: Math.max(elements.stage.offsetHeight - 2 * END_PIXELS, least) };
    return this.space;
  }

  /** Gives the text the largest font that fits. The arcade's rows then spread to fill the height. */
  fit() {
    const { screen, em } = this;
    const { options, cols, rows, buffer } = this.terminal;
    const { width, height } = this.measure();
    const mayScroll = !isTouch && !this.adaptive && buffer.active.type === "normal";
    const least = mayScroll ? ZOOMED_FONT_PIXELS : MIN_FONT_PIXELS;
    let size = Math.min(width / cols / em.width, Math.max(height / rows / em.height, least));
    options.lineHeight = 1;
    // A browser rounds each character to whole pixels, so only trying a size shows that it fits.
    for (; size >= MIN_FONT_PIXELS; size *= 0.99) {
      options.fontSize = size;
      if (screen.offsetWidth <= width && (screen.offsetHeight <= height || size <= least)) break;
    }
    if (this.adaptive) {
      const pitch = Math.floor((height / rows) * devicePixelRatio);
      const natural = Math.round(this.cell.height * devicePixelRatio);
      options.lineHeight = Math.max((pitch + 0.5) / natural, 1);
    }
    this.scrollToCursor();
  }

  /** After typing: back from wherever the visitor had scrolled to. */
  showPrompt() {
    this.terminal.scrollToBottom();
    this.scrollToCursor();
  }

  /** After output. A ticking clock leaves the cursor, and so the view, where it was. */
  followOutput() {
    if (this.terminal.buffer.active.cursorY !== this.cursorRow) this.scrollToCursor();
  }

  /** Where the window cannot hold every row, brings the cursor's into sight. */
  scrollToCursor() {
    const { cursorY, type } = this.terminal.buffer.active;
    // A full-screen program leaves its hidden cursor wherever it last drew.
    if (type === "alternate" && coreOf(this.terminal).coreService.isCursorHidden) return;
    this.cursorRow = cursorY;
    const { stage } = elements;
    const row = this.cell.height;
    const top = row * cursorY;
    const lowest = Math.ceil(top + row + 2 * END_PIXELS - stage.clientHeight);
    if (stage.scrollTop < lowest || stage.scrollTop > top) stage.scrollTop = lowest;
  }

  /** iOS slides its keyboard over the page, and only the visual viewport tells of it. */
  followViewport() {
    if (!visualViewport || visualViewport.scale > 1.01) return;
    document.body.style.setProperty("--height", `${visualViewport.height}px`);
    document.body.style.setProperty("--top", `${visualViewport.offsetTop}px`);
  }
}
