// Starts Pyodide in a worker, with an archive of Python. The JavaScript package uses this file too.
// Every file is fetched as plain bytes, so it does not matter which type the host gives it.

// Python's home too, since an archive may hold the parser that rulec keeps in the user's cache.
export const HOME = "/rulec";

export class NotFetched extends Error {
  constructor(url, cause) {
    super(`${url} cannot be loaded: ${cause}.`);
    this.url = url;
  }
}

// Some hosts answer with a page in place of a file that they lack.
const STARTS = { wasm: "\0asm", zip: "PK", json: "{" };

async function download(url, type, onBytes) {
  const parts = [];
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    for (let read; !(read = await reader.read()).done; onBytes(read.value.length)) parts.push(read.value);
  } catch (error) {
    throw new NotFetched(url, error.message);
  }
  const blob = new Blob(parts, { type });
  const start = await blob.slice(0, 4).text();
  const isRight = start.startsWith(STARTS[url.split(".").at(-1)] ?? "") && !start.startsWith("<");
  if (!isRight) throw new NotFetched(url, "another file came in its place");
  return blob;
}

const imported = (blob) => import(/* @vite-ignore */ /* webpackIgnore: true */ URL.createObjectURL(blob));

export async function startPython(folder, archive, onBytes = () => {}, onFetched = () => {}) {
  const [loader, runtime, wasm, library, lock, zip] = await Promise.all([
    download(`${folder}pyodide.mjs`, "text/javascript", onBytes),
    download(`${folder}pyodide.asm.mjs`, "text/javascript", onBytes),
    download(`${folder}pyodide.asm.wasm`, "application/wasm", onBytes),
    download(`${folder}python_stdlib.zip`, "", onBytes),
    download(`${folder}pyodide-lock.json`, "", onBytes),
    download(archive, "", onBytes),
  ]);
  onFetched();
  // Pyodide only logs a failure to compile, and then waits for ever.
  if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Error("This browser cannot run pyodide.asm.wasm.");
  const fetched = { [`${folder}pyodide.asm.wasm`]: wasm, [`${folder}python_stdlib.zip`]: library };
  // Pyodide asks for these two by their addresses, and needs nothing more.
  globalThis.fetch = async (url) => new Response(fetched[url]);
  const { loadPyodide } = await imported(loader);
  const python = await loadPyodide({
    indexURL: folder,
    createPyodideModule: (await imported(runtime)).default,
    lockFileContents: await lock.text(),
    env: { HOME },
  });
  python.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: HOME });
  return python;
}
