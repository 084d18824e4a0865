/** The password's form. It also works without this script, as any form does. */

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const refusal = /** @type {HTMLElement} */ (document.getElementById("refusal"));
const ownTab = /** @type {HTMLElement} */ (document.getElementById("own-tab"));

/**
 * Posting the form would leave this page in the tab's history, and Back would return to it.
 * @param {SubmitEvent} event
 */
async function sendPassword(event) {
  event.preventDefault();
  refusal.hidden = true;
  try {
    const body = new URLSearchParams({ password: form.password.value });
    const response = await fetch(location.href, { method: "POST", body, redirect: "manual" });
    // The right password is answered with a redirect, and a wrong one with this page again.
    if (response.type === "opaqueredirect") return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    refusal.textContent = page.getElementById("refusal")?.textContent ?? response.statusText;
  } catch {
    refusal.textContent = "The server could not be reached. Try again.";
  }
  refusal.hidden = false;
  form.password.select();
}

if (window === top) {
  form.addEventListener("submit", sendPassword);
} else {
  // Safari before 26.2 keeps no cookie for a page in a frame, and so asks again and again.
  ownTab.querySelector("a")?.setAttribute("href", location.href);
  ownTab.hidden = false;
}
