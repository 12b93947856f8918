const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findProgram, whyNot } = require("../src/program");

test("the setting comes first, then the folder's .venv, then the PATH", (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rulec-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  assert.equal(findProgram("", [folder]), "rulec");
  const inside = process.platform === "win32" ? "Scripts/rulec.exe" : "bin/rulec";
  const own = path.join(folder, ".venv", inside);
  fs.mkdirSync(path.dirname(own), { recursive: true });
  fs.writeFileSync(own, "");
  assert.equal(findProgram("", [folder]), own);
  assert.equal(findProgram("tools/rulec", [folder]), path.join(folder, "tools", "rulec"));
  assert.equal(findProgram("~/rulec", [folder]), path.join(os.homedir(), "rulec"));
});

test("a missing program is explained", async () => {
  assert.match(await whyNot(path.join(__dirname, "missing")), /not found.*pip install/);
});
