// Runs the engine on Pyodide. The first message is a `Start`, and each later one a request.

import { NotFetched, startPython } from "./python.js";

export interface Start {
  pyodide: string;
  archive: string;
}
export type FromWorker = string | { stopped: string };

async function start({ pyodide, archive }: Start): Promise<(line: string) => string> {
  const python = await startPython(pyodide, archive).catch((error) => {
    if (!(error instanceof NotFetched) || error.url === archive) throw error;
    throw new Error(
      `Pyodide is not at ${pyodide}. Give its folder's address: connect({ pyodide }).`,
    );
  });
  return python.runPython("from rulec.engine.server import Server; Server().answer");
}

let started: ReturnType<typeof start> | undefined;

onmessage = async ({ data }: MessageEvent<Start | string>) => {
  try {
    const answer = await (started ??= start(data as Start));
    if (typeof data === "string") postMessage(answer(data));
  } catch (error) {
    const stopped = `The engine cannot run. ${(error as Error).message ?? error}`;
    postMessage({ stopped } satisfies FromWorker);
  }
};
