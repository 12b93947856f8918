// Runs the engine on Pyodide. The first message is a `Start`, and each later one a request.

import type { loadPyodide } from "pyodide";

export interface Start {
  pyodide: string;
  archive: string;
}
export type FromWorker = string | { stopped: string };

// Python's home too, since the archive holds the parser that rulec keeps in the user's cache.
const HOME = "/rulec";

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} cannot be loaded: status ${response.status}.`);
  return response.arrayBuffer();
}

async function startPython(folder: string) {
  const module: { loadPyodide: typeof loadPyodide } = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ `${folder}pyodide.mjs`
  ).catch(() => {
    throw new Error(
      `Pyodide is not at ${folder}. Give its folder's address: connect({ pyodide }).`,
    );
  });
  return module.loadPyodide({ indexURL: folder, env: { HOME } });
}

async function start({ pyodide, archive }: Start): Promise<(line: string) => string> {
  const [python, zip] = await Promise.all([startPython(pyodide), download(archive)]);
  python.unpackArchive(zip, "zip", { extractDir: HOME });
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
