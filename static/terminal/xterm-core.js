/**
 * The private parts of xterm.js. Its version is pinned, and a test covers each use of them.
 * @param {import("@xterm/xterm").Terminal} terminal
 * @returns {any}
 */
export function coreOf(terminal) {
  return /** @type {any} */ (terminal)._core;
}
