/** Runs Stockfish in a worker, and speaks UCI, the chess engines' protocol, to it. */

/** How long Stockfish looks at a position. A count, unlike a time, is the same on every device. */
const NODES = 50000;
const MAX_LINE_PLIES = 24;
/** An engine or a download that says nothing for this long has failed. */
const PATIENCE_MS = 30000;
/** The server answers this while it is itself still fetching Stockfish. */
const NOT_YET = 503;
const RETRY_MS = 1000;
const MOST_RETRIES = 90;
const INFO = /^info depth .* score (cp|mate) (-?\d+) (lowerbound |upperbound )?.*\bpv (.+)$/;

/** @typedef {{cp?: number, mate?: number, pv: string[]}} Analysis A score, and the best line. */

export class Stockfish {
  /** @param {string} url The engine's script. */
  constructor(url) {
    this.worker = new Worker(url);
  }

  /**
   * @param {string} fen
   * @param {boolean} isChess960
   * @returns {Promise<Analysis>}
   */
  analyse(fen, isChess960) {
    const { worker } = this;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("Stockfish does not answer.")), PATIENCE_MS);
      /** @type {Analysis | null} */
      let latest = null;
      worker.onerror = (event) => {
        event.preventDefault();
        clearTimeout(timer);
        reject(new Error("Stockfish cannot run."));
      };
      worker.onmessage = ({ data }) => {
        const [, unit, score, bound, line] = INFO.exec(data) ?? [];
        // A bound comes from a search that was cut short, so the whole one before it is better.
        if (line && !(bound && latest)) {
          latest = { [unit]: Number(score), pv: line.trim().split(" ").slice(0, MAX_LINE_PLIES) };
        }
        if (!data.startsWith("bestmove")) return;
        clearTimeout(timer);
        if (latest) resolve(latest);
        else reject(new Error("Stockfish gave no score."));
      };
      worker.postMessage(`setoption name UCI_Chess960 value ${isChess960}`);
      // As a new game each time, so that the answer does not depend on earlier ones.
      worker.postMessage("ucinewgame");
      worker.postMessage(`position fen ${fen}`);
      worker.postMessage(`go nodes ${NODES}`);
    });
  }

  close() {
    this.worker.terminate();
  }
}

/**
 * Brings the engine into the browser's cache, where the worker then finds it.
 * @param {string} url The engine's script. Its WebAssembly has the same name.
 * @param {(percent: number) => void} onProgress
 */
export async function download(url, onProgress) {
  const response = await fetchWhenReady(url.replace(/js$/, "wasm"), () => onProgress(0));
  if (!response.ok || !response.body) throw new Error("The server has no Stockfish.");
  const total = Number(response.headers.get("X-Uncompressed-Length"));
  const reader = response.body.getReader();
  let received = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    received += piece.value.length;
    onProgress(Math.floor((100 * received) / total));
  }
}

/**
 * @param {string} url
 * @param {() => void} onWait
 */
async function fetchWhenReady(url, onWait) {
  let response = await fetch(url);
  for (let tries = 0; response.status === NOT_YET && tries < MOST_RETRIES; tries++) {
    onWait();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    response = await fetch(url);
  }
  return response;
}
