// The package in a page: the engine runs on Pyodide, in a worker.

import { type ConnectOptions, connectThrough, type Engine } from "./engine.js";
import type { FromWorker, Start } from "./worker.js";

export * from "./shared.js";

// Not written inside `new URL`, where a bundler would take it for a file to copy.
const BESIDE_THIS_PACKAGE = "../../pyodide/";

/** Starts an engine. */
export function connect({ pyodide }: ConnectOptions = {}): Promise<Engine> {
  return connectThrough((onLine, onEnd) => {
    const folder = pyodide
      ? new URL(String(pyodide).replace(/\/?$/, "/"), globalThis.document?.baseURI ?? location.href)
      : new URL(BESIDE_THIS_PACKAGE, import.meta.url);
    const archive = new URL("./python.zip", import.meta.url);
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
      typeof data === "string" ? onLine(data) : onEnd(data.stopped);
    worker.onerror = ({ message }) =>
      onEnd(`The engine's worker has failed: ${message ?? "its file cannot be loaded."}`);
    worker.postMessage({ pyodide: folder.href, archive: archive.href } satisfies Start);
    return { send: (line) => worker.postMessage(line), end: () => worker.terminate() };
  });
}
