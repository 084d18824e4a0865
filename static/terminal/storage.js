/** What the browser keeps for the page: a tab's run across a reload, and the visitor's switches. */

/** The projects of a class share an origin, and so a tab's storage. Each needs its own key. */
const RUN_KEY = location.pathname === "/" ? "parlour" : `parlour ${location.pathname}`;
const THIS_TAB = `parlour-${Math.random()}`;

// A duplicated tab gets a copy of the storage, and must not take over the first tab's run.
// So each page holds a lock for as long as it lives, which the duplicate can see.
// A browser that refuses storage, as in another site's frame, refuses the lock too.
navigator.locks?.request(THIS_TAB, () => new Promise(() => {})).catch(() => {});

/**
 * @param {object} state
 * @param {boolean} isClosing False if the page is only hidden, though it may never be shown again.
 */
export function saveRun(state, isClosing) {
  forgetRun();
  try {
    const saved = { state, tab: THIS_TAB, isClosing, hash: location.hash };
    sessionStorage.setItem(RUN_KEY, JSON.stringify(saved));
  } catch {
    // Storage is off or full, so a reload starts afresh.
  }
}

export function forgetRun() {
  try {
    sessionStorage.removeItem(RUN_KEY);
  } catch {
    // Storage is off, so it holds nothing.
  }
}

/**
 * What this tab saved before it was reloaded, or null.
 * @returns {Promise<any>}
 */
export async function loadRun() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(RUN_KEY) ?? "null");
    forgetRun();
    if (saved?.hash !== location.hash) return null;
    const isDuplicate = !saved.isClosing && (await isStillOpen(saved.tab));
    return isDuplicate ? null : saved.state;
  } catch {
    return null;
  }
}

/** @param {string} tab */
async function isStillOpen(tab) {
  if (navigator.locks) {
    const { held = [] } = await navigator.locks.query();
    return held.some((lock) => lock.name === tab);
  }
  // Plain http has no locks. There, only a reload shows that the earlier page has gone.
  const [navigation] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming} */ (navigation)?.type !== "reload";
}

/** @param {"reader" | "large-text"} name */
export function loadSwitch(name) {
  try {
    return localStorage.getItem(`parlour-${name}`) === "true";
  } catch {
    return false;
  }
}

/**
 * @param {"reader" | "large-text"} name
 * @param {boolean} isOn
 */
export function saveSwitch(name, isOn) {
  try {
    localStorage.setItem(`parlour-${name}`, String(isOn));
  } catch {
    // Storage is off, so the choice lasts only as long as this page.
  }
}
