// Makes dist/: the JavaScript, its declarations, and the archive of Python that a page runs.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const HOME = "/rulec"; // As in the loader.
const LOADER = "../../rulec/publishing/static/python.js";
const PYTHON = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");

function run(failure, program, ...words) {
  try {
    execFileSync(program, words, { stdio: ["ignore", process.stderr, process.stderr] });
  } catch {
    throw new Error(failure);
  }
}

async function archive(folder) {
  const python = await loadPyodide({ env: { HOME } });
  python.mountNodeFS(HOME, folder);
  python.FS.chdir(HOME);
  python.runPython(readFileSync("python/archive.py", "utf8"));
  return python.runPython(`archive(Path("${HOME}"))`).toJs();
}

const folder = mkdtempSync(join(tmpdir(), "rulec-"));
try {
  rmSync("dist", { recursive: true, force: true });
  run("The TypeScript has errors.", process.execPath, "node_modules/typescript/bin/tsc");
  copyFileSync(LOADER, "dist/python.js");
  const advice =
    "Activate the environment that rulec is installed in, or set PYTHON to its Python.";
  const gather = ["-m", "rulec.publishing.gather", folder];
  run(`\`${PYTHON}\` cannot gather rulec. ${advice}`, PYTHON, ...gather);
  writeFileSync("dist/python.zip", await archive(folder));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
