/** What a tab remembers across a reload. A duplicated tab inherits it, and must not use it. */

/** The projects of a class share an origin, and so a tab's storage. */
const KEY = location.pathname === "/" ? "parlour" : `parlour ${location.pathname}`;
const READER_KEY = "parlour-reader";
const tab = `parlour-${Math.random()}`;

// Held for as long as this page lives, which is how a duplicate can tell that it does.
// It is refused where storage is, as in another site's frame in a private window.
navigator.locks?.request(tab, () => new Promise(() => {})).catch(() => {});

/**
 * @param {object | null} state
 * @param {boolean} isClosing False if the page is only hidden, though it may never be shown again.
 */
export function remember(state, isClosing) {
  try {
    sessionStorage.removeItem(KEY);
    if (state)
      sessionStorage.setItem(KEY, JSON.stringify({ state, tab, isClosing, hash: location.hash }));
  } catch {
    // Storage is off or full, so a reload starts afresh.
  }
}

/** @returns {Promise<any>} */
export async function recall() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    if (saved?.hash !== location.hash) return null;
    return saved.isClosing || !(await isAlive(saved.tab)) ? saved.state : null;
  } catch {
    return null;
  }
}

/** @param {string} other */
async function isAlive(other) {
  if (navigator.locks)
    return (await navigator.locks.query()).held?.some(({ name }) => name === other);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival?.type !== "reload";
}

/** @param {boolean} [choice] Sets it, if given. */
export function usesReader(choice) {
  try {
    if (choice !== undefined) localStorage.setItem(READER_KEY, String(choice));
    return localStorage.getItem(READER_KEY) === "true";
  } catch {
    return choice ?? false;
  }
}
