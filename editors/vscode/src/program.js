// Finds the rulec program, and tells whether it can serve an editor.
const { execFile } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const INSTALL = 'In the rulec checkout, run: pip install ".[lsp]"';

/** `folders` are the open folders that the user trusts. */
function findProgram(setting, folders) {
  if (setting) {
    const given = setting.replace(/^~(?=[\\/])/, () => os.homedir());
    return /[\\/]/.test(given) && folders.length ? path.resolve(folders[0], given) : given;
  }
  const inside = process.platform === "win32" ? ["Scripts", "rulec.exe"] : ["bin", "rulec"];
  const own = folders.map((folder) => path.join(folder, ".venv", ...inside));
  return own.find((file) => fs.existsSync(file)) ?? "rulec";
}

/** Why the program cannot serve, or undefined. With no input a sound server just ends. */
function whyNot(program) {
  return new Promise((resolve) => {
    const child = execFile(program, ["lsp"], { cwd: os.homedir() }, (error, _, stderr) => {
      if (error?.code === "ENOENT") {
        resolve(`The program "${program}" was not found. ${INSTALL}, or say where it is.`);
      } else {
        resolve(error ? stderr.trim().split("\n").at(-1) || error.message : undefined);
      }
    });
    child.stdin?.end();
  });
}

module.exports = { findProgram, whyNot };
