/** Making SVG elements. */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const PLAIN_WORD = /^[a-z]+(-[a-z]+)?$/;

/** A cell's side, in the units that boards and their figures are drawn in. */
export const CELL = 100;
export const HALF_CELL = CELL / 2;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children A string stays text, and never becomes markup.
 */
export function shape(tag, attributes = {}, ...children) {
  const element = /** @type {SVGElement} */ (document.createElementNS(SVG_NAMESPACE, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * A `class` attribute. The words may be a program's, so any that is empty or odd is left out.
 * @param {string[]} words
 */
export function classes(...words) {
  return words.filter((word) => PLAIN_WORD.test(word)).join(" ");
}
