/** A review's graph: an area each side of a line, and a pin at each turning point. */

import { shape } from "./figures.js";

/**
 * Every place is in percent of the graph's box.
 * @typedef {object} Graph
 * @property {number} axis From the top.
 * @property {number[]} heights Above the axis, evenly spaced from left to right.
 * @property {[number, string][]} pins Each one's place from the left, and its letter.
 */

const ABOVE = "#ff7a59";
const BELOW = "#ffd23f";
const LINE = "#949494";

/** @param {Graph} facts */
export function graph({ axis, heights, pins }) {
  const step = 100 / heights.length;
  const points = heights.map((height, n) => `${(n + 0.5) * step},${axis - height}`);
  const last = axis - (heights.at(-1) ?? 0);
  const outline = `0,${axis} ${points.join(" ")} 100,${last} 100,${axis}`;
  /**
   * An inner `svg` clips to its box.
   * @type {(top: number, height: number, fill: string) => SVGElement}
   */
  const side = (top, height, fill) => {
    const box = { y: `${top}%`, height: `${height}%`, viewBox: `0 ${top} 100 ${height}` };
    const area = shape("polygon", { points: outline, fill });
    return shape("svg", { ...box, preserveAspectRatio: "none" }, area);
  };
  const y = `${axis}%`;
  const markers = pins.flatMap(([x, letter]) => {
    const text = shape("text", { x: `${x}%`, y, dy: "0.35em", "text-anchor": "middle" });
    text.textContent = letter;
    const disc = { cx: `${x}%`, cy: y, r: "0.65em", fill: "#fff", stroke: "#000" };
    return [shape("circle", disc), text];
  });
  const frame = { width: "100%", height: "100%", overflow: "visible", "font-weight": "bold" };
  return shape(
    "svg",
    { class: "graph", "aria-hidden": "true", "font-family": "Arial, sans-serif", ...frame },
    side(0, axis, ABOVE),
    side(axis, 100 - axis, BELOW),
    shape("line", { x2: "100%", y1: y, y2: y, stroke: LINE }),
    ...markers,
  );
}
