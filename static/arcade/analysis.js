/** Passes the arcade's requests for chess analysis to engine/, which is loaded at the first one. */

/** Only the arcade's page has this, so no other hosted program can start the engine. */
const scriptUrl = document.querySelector("meta[name=stockfish]")?.getAttribute("content") ?? "";

export const canAnalyse = scriptUrl !== "" && "WebAssembly" in window && "Worker" in window;

/** @type {Promise<import("../engine/analyst.js").Analyst> | null} */
let loading = null;

/**
 * @param {import("../terminal/connection.js").Connection} connection
 * @param {{[field: string]: any}} message With no positions, it withdraws the last request.
 */
export async function requestAnalysis(connection, { request, positions, is_chess960 }) {
  if (!canAnalyse || !(positions?.length || loading)) return;
  loading ??= import("../engine/analyst.js").then(
    ({ Analyst }) => new Analyst(connection, scriptUrl),
  );
  try {
    (await loading).setRequest(request, positions ?? [], is_chess960);
  } catch {
    loading = null;
    connection.sendControl({ type: "analysis", request, has_failed: true });
  }
}
