// The build copies python.js from rulec/publishing/static/, where pip installs it too.

import type { PyodideAPI } from "pyodide";

export class NotFetched extends Error {
  url: string;
}

export function startPython(folder: string, archive: string): Promise<PyodideAPI>;
