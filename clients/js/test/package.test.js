// Packs the package, installs it in an empty folder, and tests that. rulec must be on the PATH.
// RULEC_ALL_GAMES=1 compares every bundled game with Python, and not only a few.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { generate, TYPES } from "../scripts/types.js";
import { testClients } from "./clients.js";
import { browse, install, PACKAGE, ROOT, run } from "./user.js";

const GAMES = process.env.RULEC_ALL_GAMES
  ? readdirSync(join(ROOT, "rulesets")).filter((name) => !name.startsWith("_"))
  : ["hearts", "gift_craft", "liars_dice"];
const recorded = JSON.parse(run(PACKAGE, "python3", "test/recorded.py", ...GAMES));

const folder = install();
run(folder, "npm", "pkg", "set", "type=module");
copyFileSync(join(PACKAGE, "test/suite.js"), join(folder, "suite.js"));
cpSync(join(PACKAGE, "node_modules/chai"), join(folder, "node_modules/chai"), { recursive: true });
const imports = {
  rulec: "./node_modules/rulec/dist/page.js",
  chai: "./node_modules/chai/index.js",
};
writeFileSync(
  join(folder, "suite.html"),
  `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`,
);
const suite = await import(pathToFileURL(join(folder, "suite.js")));
const browser = await browse(folder);
const page = await browser.open("suite.html");

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

// Each runs a function, which may use nothing around it, on the suite.
const TRANSPORTS = {
  "in Node": (use, ...given) => use(suite, ...given),
  "in Chromium": (use, ...given) =>
    page.evaluate(
      `import("./suite.js").then((suite) => (${use})(suite, ...${JSON.stringify(given)}))`,
    ),
};

for (const [where, on] of Object.entries(TRANSPORTS)) {
  describe(where, () => {
    for (const name of Object.keys(suite.cases)) {
      test(name, () => on((suite, name) => suite.cases[name](), name));
    }
    for (const name of GAMES) {
      test(`${name} plays as in Python`, () =>
        on((suite, ...given) => suite.playsAsPythonDoes(...given), name, recorded.games[name]));
    }
    test("each form of card table is read", () =>
      on((suite, tables) => suite.readsTables(tables), recorded.tables));
    test("a closed engine fails its calls", () => on((suite) => suite.closes()));
  });
}

describe("an engine that cannot start says why", () => {
  const inNode = (options) => {
    const code = `import { connect } from "rulec";
      await connect(${JSON.stringify(options)}).catch((error) => console.log(String(error)));`;
    return run(folder, "node", "--input-type=module", "--eval", code);
  };

  test("with no program, or another", () => {
    assert.match(inNode({ program: "./absent" }), /^EngineStopped: `.\/absent` cannot be run/);
    assert.match(inNode({ program: "false" }), /^EngineStopped: .* ended, with status 1/);
    assert.match(inNode({ program: "echo" }), /^EngineStopped: This is no answer .*: engine/);
  });

  test("with no Pyodide", async () => {
    const said = await page.evaluate(`import("rulec")
      .then(({ connect }) => connect({ pyodide: "absent" })).catch(String)`);
    assert.match(said, /^EngineStopped: .* Pyodide is not at http:.*\/absent\/\./);
  });
});

describe("the types", () => {
  test("are current; else run `npm run types`", async () => {
    assert.equal(readFileSync(TYPES, "utf8"), await generate());
  });

  test("serve a user's compiler", () => {
    copyFileSync(join(PACKAGE, "test/typed.ts"), join(folder, "typed.ts"));
    const tsc = [join(PACKAGE, "node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
    for (const module of ["nodenext", "preserve"]) {
      run(folder, "node", ...tsc, "--module", module, "typed.ts");
    }
  });
});

test("each method of the engine has a member", () => {
  const { $defs } = JSON.parse(readFileSync(join(ROOT, "schemas/engine.json")));
  const source = ["engine", "ruleset", "game"].map((name) =>
    readFileSync(join(PACKAGE, "src", `${name}.ts`), "utf8"),
  );
  const isCalled = (method) => source.join().includes(`call("${method}"`);
  // A game keeps the status that each move gives.
  assert.deepEqual(
    $defs.request.properties.method.enum.filter((one) => !isCalled(one)),
    ["status"],
  );
});

testClients(folder, browser);

test("the reference has every public name, and its program runs", async () => {
  const text = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
  const classes = ["Engine", "Ruleset", "Game", "Follower"].map(async (name) => {
    const module = await import(`../dist/${name.toLowerCase()}.js`);
    return Object.getOwnPropertyNames(module[name].prototype);
  });
  const names = [Object.keys(await import("../dist/node.js")), await Promise.all(classes)].flat(2);
  const absent = names.filter((name) => !new RegExp(`\`${name}\\b`).test(text));
  assert.deepEqual(new Set(absent), new Set(["constructor"]));
  const [, program] = text.match(/^```js\n(.*?)^```/ms);
  const [scores] = run(folder, "node", "--input-type=module", "--eval", program).split("]");
  const points = scores.match(/-?\d+/g).reduce((sum, one) => sum + Number(one), 0);
  assert.ok([-26, -78].includes(points));
});

test("no page fails or reaches for another site", () => assert.deepEqual(browser.faults, []));
