/**
 * The state that xterm.js keeps to itself. Its version is pinned, and tests cover each use.
 * @param {import("@xterm/xterm").Terminal} terminal
 * @returns {any}
 */
export function coreOf(terminal) {
  return /** @type {any} */ (terminal)._core;
}
