/** A review's graph: who was ahead after each move, and a pin at each turning point. */

import { shape } from "./svg.js";

/**
 * Every place is in percent of the graph's box.
 * @typedef {object} GraphData
 * @property {number} axis How far the level line is from the top.
 * @property {number[]} heights Above the axis, evenly spaced from left to right.
 * @property {[left: number, letter: string][]} pins
 */

/** @param {GraphData} data */
export function graph({ axis, heights, pins }) {
  const step = 100 / heights.length;
  const points = heights.map((height, index) => `${(index + 0.5) * step},${axis - height}`);
  const lastY = axis - (heights.at(-1) ?? 0);
  const outline = `0,${axis} ${points.join(" ")} 100,${lastY} 100,${axis}`;
  const y = `${axis}%`;
  const element = shape("svg", { class: "graph", "aria-hidden": "true" });
  element.append(
    band(outline, "above", 0, axis),
    band(outline, "below", axis, 100 - axis),
    shape("line", { x2: "100%", y1: y, y2: y }),
  );
  for (const [left, letter] of pins) {
    const x = `${left}%`;
    element.append(shape("circle", { cx: x, cy: y, r: "0.65em" }), shape("text", { x, y }, letter));
  }
  return element;
}

/**
 * The part of the outline that is on one side of the axis. An inner `svg` clips to its box.
 * @param {string} outline
 * @param {string} side
 * @param {number} top
 * @param {number} height
 */
function band(outline, side, top, height) {
  const box = { y: `${top}%`, height: `${height}%`, viewBox: `0 ${top} 100 ${height}` };
  const area = shape("polygon", { class: side, points: outline });
  return shape("svg", { ...box, preserveAspectRatio: "none" }, area);
}
