/** The closed set of things that can stand on a cell. Each is centred on 0, 0, in a cell of 100. */

const SVG = "http://www.w3.org/2000/svg";
const CHESSMEN = { king: "k♚", queen: "q♛", rook: "r♜", bishop: "b♝", knight: "n♞", pawn: "p♟" };
const STROKES = new Map([
  ["x", "M-24-24 24 24M24-24-24 24"],
  ["y", "M-22-26 0 0 22-26M0 0V28"],
  ["o", "M0-26a26 26 0 1 0 .01 0z"],
  ["|", "M0-36V36"],
]);
const CROWN = "M-17 12-21-11-9-2 0-17 9-2 21-11 17 12z";
const BURST =
  "M0-40 8-20 28-28 20-8 40 0 20 8 28 28 8 20 0 40-8 20-28 28-20 8-40 0-20-8-28-28-8-20z";

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children Strings stay text.
 */
export function shape(name, attributes = {}, ...children) {
  const element = /** @type {SVGElement} */ (document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.append(...children);
  return element;
}

/** Of a program's words, only plain ones become classes. @param {string[]} words */
export function classes(...words) {
  return words.filter((word) => /^[a-z]+(-[a-z]+)?$/.test(word)).join(" ");
}

/**
 * @param {string} name
 * @param {number} r
 */
const circle = (name, r) => shape("circle", { class: name, r });
/**
 * @param {string} name
 * @param {string} d
 */
const path = (name, d) => shape("path", { class: name, d });

/** @param {string} text */
function letter(text) {
  const strokes = STROKES.get(text.toLowerCase());
  if (strokes) return [path("strokes", strokes)];
  if (text === "●" || text === "○") return [circle(text === "●" ? "blot" : "strokes", 32)];
  return [shape("text", { class: text.length > 1 ? "" : "large" }, text)];
}

/** A hit or a miss makes room for a sonar's count. @param {string} text @param {SVGElement[]} parts */
function counted(text, ...parts) {
  const count = text.slice(1);
  if (!count) return parts;
  const badge = shape("g", { transform: "translate(-24 -24) scale(.5)" }, ...parts);
  return [badge, shape("text", { class: "count", x: 8, y: 8 }, count)];
}

/** @type {Record<string, (text: string, colour: string) => SVGElement[]>} */
const FIGURES = {
  letter,
  man: () => [circle("body", 39), circle("groove", 28), circle("groove", 17)],
  "crowned man": () => [circle("body", 39), circle("groove", 31), path("crown", CROWN)],
  disc: (text) => {
    const sign = STROKES.get(text.toLowerCase());
    return [circle("body", 41), ...(sign ? [path("sign", sign)] : [])];
  },
  miss: (text) => counted(text, path("splash", "M-15-15 15 15M15-15-15 15")),
  hit: (text) => counted(text, circle("blaze", 30), circle("flame", 20), circle("core", 10)),
  sinking: () => [path("blaze", BURST), circle("flame", 19), circle("core", 10)],
};
for (const [kind, [code]] of Object.entries(CHESSMEN)) {
  FIGURES[kind] = (_, colour) => {
    const href = `#${colour === "white" ? "w" : "b"}${code}`;
    return [shape("use", { href, transform: "translate(-50 -50) scale(2.5)" })];
  };
}

/**
 * @param {string} kind One that is not known is drawn as its text.
 * @param {string} colour
 */
export function figure(kind, colour, text = "", ink = "") {
  const parts = (Object.hasOwn(FIGURES, kind) ? FIGURES[kind] : letter)(text, colour);
  const names = classes("thing", kind.replace(" ", "-"), `colour-${colour}`, `ink-${ink}`);
  return shape("g", { class: names }, ...parts);
}

/** Seen from above, with its stern on 0, 0 and its bow to the right. @param {number} length */
export function hull(length) {
  const bow = 100 * length - 56;
  const outline = `M-22-32H${bow - 62}Q${bow - 18}-30 ${bow} 0Q${bow - 18} 30 ${bow - 62} 32H-22Q-42 32-42 0T-22-32z`;
  const turrets = Array.from({ length }, (_, n) =>
    shape("circle", { class: "turret", cx: 100 * n - 4, r: 13 }),
  );
  return shape(
    "g",
    { class: length > 1 ? "ship" : "ship boat" },
    path("plating", outline),
    ...turrets,
  );
}

/** @type {Promise<void> | undefined} */
let chessmen;

/** Fetches the pinned sprite once. Where that fails, the font's own pieces stand in. */
export function loadChessmen() {
  const source = document.querySelector("meta[name=chessmen]");
  if (chessmen || !(source instanceof HTMLMetaElement)) return;
  chessmen = fetch(source.content, { integrity: source.dataset.integrity })
    .then((response) => response.text())
    .then((text) => [
      ...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("svg > g"),
    ])
    .catch(standIns)
    .then((pieces) => {
      // The sprite repeats the ids of its parts, which a page may not.
      for (const part of pieces.flatMap((piece) => [...piece.querySelectorAll("[id]")]))
        part.removeAttribute("id");
      const sprite = shape("defs", {}, ...pieces);
      document.body.append(shape("svg", { class: "unseen", "aria-hidden": "true" }, sprite));
    });
}

function standIns() {
  return Object.values(CHESSMEN).flatMap(([code, glyph]) =>
    ["w", "b"].map((side) =>
      shape("text", { id: side + code, class: `stand-in ${side}`, x: 20, y: 20 }, `${glyph}\ufe0e`),
    ),
  );
}
