/** A review's graph: who was ahead after each move, and a pin at each turning point. */

import { tapAnswer } from "./answers.js";
import { shape } from "./svg.js";

/** A tap this near to a pin is a tap on it. */
const PIN_REACH_PIXELS = 22;

/**
 * Every place is in percent of the graph's box.
 * @typedef {object} GraphData
 * @property {number} axis How far the level line is from the top.
 * @property {number[]} heights Above the axis, evenly spaced from left to right.
 * @property {[left: number, letter: string][]} pins
 * @property {string[]} [answers] What a tap on each of the heights types.
 */

/** @param {GraphData} data Returns an SVG element, which takes taps. */
export function graph(data) {
  const { axis, heights, pins } = data;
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
  element.addEventListener("click", (event) => {
    const box = element.getBoundingClientRect();
    const answer = answerAt(event.clientX - box.left, event.clientY - box.top, box, data);
    if (answer) tapAnswer({ answer }, event, box);
  });
  return element;
}

/**
 * The letter of the nearest pin if one is in reach, and else the answer for that part of the graph.
 * @param {number} x In pixels from the box's corner, as is y.
 * @param {number} y
 * @param {DOMRect} box
 * @param {GraphData} data
 */
function answerAt(x, y, box, { axis, pins, answers = [] }) {
  let answer = answers[Math.floor((x / box.width) * answers.length)];
  let nearest = PIN_REACH_PIXELS;
  for (const [left, letter] of pins) {
    const distance = Math.hypot(x - (left * box.width) / 100, y - (axis * box.height) / 100);
    if (distance < nearest) {
      nearest = distance;
      answer = letter;
    }
  }
  return answer;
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
