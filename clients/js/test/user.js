// A user's machine: an empty folder with the packed package installed, a file server, a browser.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(PACKAGE, "..", "..");

export function run(cwd, program, ...words) {
  const options = { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity, timeout: 300_000 };
  try {
    return execFileSync(program, words, options);
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** The guide's blocks of code that have a word after their language, joined by that word. */
export function guide() {
  const text = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");
  const files = {};
  for (const [, word, code] of text.matchAll(/^```\w+ (\S+)\n(.*?)^```$/gms)) {
    files[word] = (files[word] ?? "") + code;
  }
  return files;
}

/** As the guide says. */
export function install() {
  const folder = mkdtempSync(join(tmpdir(), "rulec-user-"));
  run(PACKAGE, "npm", "pack", "--pack-destination", folder);
  run(folder, "sh", "-ec", `export npm_config_prefer_offline=true\n${guide().run}`);
  return folder;
}

function chromiumPath() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((on) => names.map((n) => join(on, n)));
  const path = process.env.RULEC_CHROMIUM ?? paths.find(existsSync);
  if (!path) throw new Error("Install Chromium, or set RULEC_CHROMIUM to its path.");
  return path;
}

/** `faults` gathers each uncaught error of a page, and each request for another site. */
export async function browse(folder) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = `http://127.0.0.1:${server.address().port}/`;
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
  const context = await browser.newContext({
    baseURL: site,
    viewport: { width: 900, height: 700 },
  });
  const faults = [];
  context.setDefaultTimeout(120_000);
  context.on("weberror", (event) => faults.push(event.error().stack));
  context.on("request", (request) => {
    if (
      !request
        .url()
        .replace(/^blob:/, "")
        .startsWith(site)
    )
      faults.push(request.url());
  });
  // Pages note in `slid` each element that they animate, and are spared drawing the frames.
  await context.addInitScript(() => {
    const animate = Element.prototype.animate;
    globalThis.slid = [];
    Element.prototype.animate = function (...given) {
      slid.push(this);
      return Object.assign(animate.apply(this, given), { playbackRate: 100 });
    };
  });
  return {
    faults,
    async open(path) {
      const page = await context.newPage();
      await page.goto(path);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
