/** The chess pieces. They come from one SVG file, which app/server/web/vendor.py pins. */

import { CELL, HALF_CELL, shape } from "./svg.js";

/** The side of the square in which the file draws each piece. */
const PIECE_SIZE = 40;
/** Keeps a font from showing the pawn as an emoji. */
const SHOW_AS_TEXT = "\ufe0e";

/** In the file, a piece's id is `w` or `b` and then its letter. */
export const CHESSMEN = {
  king: { letter: "k", glyph: "♚" },
  queen: { letter: "q", glyph: "♛" },
  rook: { letter: "r", glyph: "♜" },
  bishop: { letter: "b", glyph: "♝" },
  knight: { letter: "n", glyph: "♞" },
  pawn: { letter: "p", glyph: "♟" },
};

let isRequested = false;

/**
 * @param {string} letter
 * @param {string} colour
 */
export function chessman(letter, colour) {
  const side = colour === "white" ? "w" : "b";
  const transform = `translate(${-HALF_CELL} ${-HALF_CELL}) scale(${CELL / PIECE_SIZE})`;
  return shape("use", { href: `#${side}${letter}`, transform });
}

/** Fetches the pieces once. Where that fails, the font's own pieces stand in. */
export async function loadChessmen() {
  if (isRequested) return;
  isRequested = true;
  const pieces = await fetchPieces().catch(fontPieces);
  const definitions = shape("defs", {}, ...pieces);
  document.body.append(shape("svg", { class: "unseen", "aria-hidden": "true" }, definitions));
}

async function fetchPieces() {
  const source = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=chessmen]"));
  const response = await fetch(source.content, { integrity: source.dataset.integrity });
  const file = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  // The file repeats the ids of its pieces' parts, which a page may not do.
  for (const part of file.querySelectorAll("svg > g [id]")) part.removeAttribute("id");
  return [...file.querySelectorAll("svg > g")];
}

function fontPieces() {
  const middle = PIECE_SIZE / 2;
  const pieces = [];
  for (const { letter, glyph } of Object.values(CHESSMEN)) {
    for (const side of ["w", "b"]) {
      const attributes = { id: side + letter, class: `stand-in ${side}`, x: middle, y: middle };
      pieces.push(shape("text", attributes, glyph + SHOW_AS_TEXT));
    }
  }
  return pieces;
}
