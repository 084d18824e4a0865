/** The terminal on the page: its look and its size. */

import { elements, isTouch } from "./elements.js";
import { widenEmoji } from "./emoji.js";
import { setUpGestures } from "./gestures.js";
import { Scroller } from "./scroller.js";
import { loadSwitch, saveSwitch } from "./storage.js";
import { coreOf } from "./xterm-core.js";

/** The black margins, as in page.css. With a mouse, one at the side holds the scroll bar. */
const SIDE_MARGIN_PIXELS = isTouch ? 2 : 10;
const TOP_MARGIN_PIXELS = 2;
/** Under this height the terminal scrolls, and shrinks no further. */
const MIN_HEIGHT_PIXELS = 200;
/** A character is measured at a large size, where rounding to whole pixels matters little. */
const MEASURING_FONT_PIXELS = 40;
const LARGE_FONT_PIXELS = 15;
/** Someone who zooms in wants larger text more than they want every row at once. */
const ZOOMED_FONT_PIXELS = 12;
const MIN_FONT_PIXELS = 2;
const SHRINK_STEP = 0.99;
const PINCHED_SCALE = 1.01;

/**
 * @typedef {object} Layout
 * @property {number} cols
 * @property {number} rows
 * @property {boolean} adaptive Whether the program lays itself out for the page, as the arcade does.
 */

/** Makes the xterm.js terminal, and keeps its text as large as the window allows. */
export class Display {
  constructor() {
    this.terminal = new Terminal({
      cols: 80,
      rows: 24,
      fontFamily: '"Courier New", "Liberation Mono", Menlo, monospace',
      fontSize: MEASURING_FONT_PIXELS,
      // Lifts the darker colours of the Tango palette until they can be read.
      minimumContrastRatio: 4.5,
      cursorInactiveStyle: isTouch ? "block" : "outline",
      allowProposedApi: true,
    });
    const { terminal } = this;
    if (!("narrowEmoji" in document.body.dataset)) widenEmoji(terminal);
    terminal.open(elements.terminal);
    /** The element that holds the rows of text. */
    this.screen = /** @type {HTMLElement} */ (elements.terminal.querySelector(".xterm-screen"));
    /** A character's size for each pixel of font size. */
    this.em = {
      width: this.characterSize.width / MEASURING_FONT_PIXELS,
      height: this.characterSize.height / MEASURING_FONT_PIXELS,
    };
    this.adaptive = false;
    this.wantsLargeText = loadSwitch("large-text");
    /** What `measureSpace` last found. */
    this.space = { width: 0, height: 0 };
    this.scroller = new Scroller(this);
    document.body.classList.toggle("touch", isTouch);
    // xterm.js shows no cursor until it has had the focus, which on a phone it never has.
    coreOf(terminal).coreService.isCursorInitialized = true;
    setUpGestures(this);
    terminal.buffer.onBufferChange(() => {
      elements.stage.scrollTo(0, 0);
      this.fit();
    });
    elements.largeText.addEventListener("click", () => {
      this.wantsLargeText = !this.wantsLargeText;
      saveSwitch("large-text", this.wantsLargeText);
      this.fit();
    });
    visualViewport?.addEventListener("resize", () => this.followViewport());
    visualViewport?.addEventListener("scroll", () => this.followViewport());
    new ResizeObserver(() => this.fit()).observe(elements.stage, { box: "border-box" });
  }

  /** The size of one character on the screen, in CSS pixels. */
  get characterSize() {
    const { screen, terminal } = this;
    return {
      width: screen.offsetWidth / terminal.cols,
      height: screen.offsetHeight / terminal.rows,
    };
  }

  /** Gives the terminal the keyboard. In a frame, it waits until the visitor has come in. */
  focus() {
    if (!isTouch && (window === top || document.hasFocus())) this.terminal.focus();
  }

  /** @param {Layout} layout */
  setLayout({ cols, rows, adaptive }) {
    if (adaptive !== this.adaptive) this.space = { width: 0, height: 0 };
    this.adaptive = adaptive;
    document.body.classList.toggle("adaptive", adaptive);
    elements.keys.hidden = adaptive;
    this.terminal.resize(cols, rows);
    this.fit();
  }

  /** The room for text. An on-screen keyboard takes none, or the text would change size with it. */
  measureSpace() {
    const width = elements.stage.offsetWidth - 2 * SIDE_MARGIN_PIXELS;
    const height = elements.stage.offsetHeight - 2 * TOP_MARGIN_PIXELS;
    const isTyping = document.activeElement === elements.line && width === this.space.width;
    const leastHeight = isTyping ? this.space.height : MIN_HEIGHT_PIXELS;
    this.space = { width, height: Math.max(height, leastHeight) };
    return this.space;
  }

  fit() {
    const { options } = this.terminal;
    const space = this.measureSpace();
    options.lineHeight = 1;
    const fittingSize = this.fitFont(space);
    const couldBeLarger = !this.adaptive && fittingSize < LARGE_FONT_PIXELS;
    const isLarge = couldBeLarger && this.wantsLargeText;
    if (isLarge) options.fontSize = LARGE_FONT_PIXELS;
    if (this.adaptive) this.spreadRows(space.height);
    elements.largeText.hidden = !couldBeLarger;
    elements.largeText.textContent = isLarge ? "Smaller text" : "Larger text";
    document.body.classList.toggle("large-text", isLarge);
    // xterm.js makes its background only as wide as the element that it is in.
    const fullWidth = this.screen.offsetWidth + 2 * SIDE_MARGIN_PIXELS;
    elements.terminal.style.minWidth = isLarge ? `${fullWidth}px` : "";
    if (!isLarge) elements.stage.scrollLeft = 0;
    // xterm.js would wait a frame to do this, and take the browser's own scrolling for the user's.
    coreOf(this.terminal).viewport.syncScrollArea(true);
    this.scroller.showCursor();
  }

  /**
   * Gives the text the largest font that fits, and returns its size.
   * @param {{width: number, height: number}} space
   */
  fitFont({ width, height }) {
    const { screen, em } = this;
    const { options, cols, rows, buffer } = this.terminal;
    const mayScroll = !isTouch && !this.adaptive && buffer.active.type === "normal";
    const smallest = mayScroll ? ZOOMED_FONT_PIXELS : MIN_FONT_PIXELS;
    const sizeForWidth = width / cols / em.width;
    const sizeForHeight = Math.max(height / rows / em.height, smallest);
    let size = Math.min(sizeForWidth, sizeForHeight);
    // A browser rounds each character to whole pixels, so only trying a size shows that it fits.
    while (size >= MIN_FONT_PIXELS) {
      options.fontSize = size;
      if (screen.offsetWidth <= width && (screen.offsetHeight <= height || size <= smallest)) break;
      size *= SHRINK_STEP;
    }
    return size;
  }

  /** @param {number} height The rows move apart until they fill it. */
  spreadRows(height) {
    const wantedPixels = Math.floor((height / this.terminal.rows) * devicePixelRatio);
    const naturalPixels = Math.round(this.characterSize.height * devicePixelRatio);
    // xterm.js rounds down, so half a pixel is added.
    this.terminal.options.lineHeight = Math.max((wantedPixels + 0.5) / naturalPixels, 1);
  }

  /** iOS slides its keyboard over the page, and only the visual viewport tells of it. */
  followViewport() {
    if (!visualViewport || visualViewport.scale > PINCHED_SCALE) return;
    document.body.style.setProperty("--height", `${visualViewport.height}px`);
    document.body.style.setProperty("--top", `${visualViewport.offsetTop}px`);
  }
}
