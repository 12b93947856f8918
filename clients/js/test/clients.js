// Uses the guide's client and the example's, as a person would.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { guide, ROOT, run } from "./user.js";

const MARKUP = "<img src=x onerror=alert(1)>";

export function testClients(folder, browser) {
  const write = (path, text) => writeFileSync(join(folder, path), text);

  describe("the guide", () => {
    before(() => Object.entries(guide()).forEach(([name, code]) => write(name, code)));

    test("follows a game in Node, which then ends by itself", () => {
      const printed = run(folder, "node", "watch.mjs");
      // Each of the two players gains five fruit.
      assert.equal(printed.match(/→ basket/g).length, 10);
      assert.match(printed, /Scores: \[ \d+, \d+ \]/);
    });

    test("makes a page in which a whole game is played, and cards slide", async () => {
      const page = await browser.open("index.html");
      const basket = page.locator("section", { hasText: "Player 1's basket" }).locator(".card");
      for (let turn = 0; turn < 5; turn++) {
        await page.getByRole("button", { name: "gamble" }).waitFor();
        assert.equal(await basket.count(), turn);
        const top = await page.locator(".card:empty").first().getAttribute("id");
        await page.evaluate(() => (slid.length = 0));
        await page.getByRole("button", { name: "gamble" }).click();
        assert.equal(await basket.nth(turn).getAttribute("id"), top);
        assert.ok(await page.evaluate((top) => slid.some(({ id }) => id === top), top));
      }
      await page.getByText(/^Scores: \d+, \d+$/).waitFor();
      await page.close();
    });
  });

  describe("the example", () => {
    let page;
    const myTurn = () => page.locator("#moves button").first().waitFor();
    const myHand = () => page.locator("#board > .player figure", { hasText: "hand" });

    before(async () => {
      cpSync(join(ROOT, "examples/animated_table"), folder, {
        recursive: true,
        filter: (path) => !/package\.json$|node_modules$/.test(path),
      });
      page = await browser.open("index.html?game=hearts&seed=1");
      await page.emulateMedia({ reducedMotion: "reduce" });
    });

    test("plays a card that is clicked, and says why not another", async () => {
      for (let passed = 0; passed < 3; passed++) {
        await myTurn();
        await myHand().locator(".playable").first().click();
      }
      await page.getByRole("button", { name: /^play/ }).first().waitFor();
      await myHand().locator(".card:not(.playable)").first().click();
      assert.match(await page.textContent("#status"), /two of clubs|follow/i);
      await page.getByLabel("A move").fill("play ZZ");
      await page.keyboard.press("Enter");
      await page.locator("#status", { hasText: "ZZ" }).waitFor();

      await page.emulateMedia({ reducedMotion: "no-preference" });
      const key = await myHand().locator(".playable").first().getAttribute("data-key");
      await page.evaluate(() => (slid.length = 0));
      await page.click(`[data-key="${key}"]`);
      await page.waitForFunction(
        (key) => slid.some((card) => card.dataset.key === key && card.closest(".table")),
        key,
      );
      await page.emulateMedia({ reducedMotion: "reduce" });
    });

    test("plays a folder to its end, and keeps its words as text", async () => {
      const read = (name) => readFileSync(join(folder, "my_game", name), "utf8");
      const rules = read("my_game.rules").replace(/My Game|Take a fruit from/g, MARKUP);
      const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7" onload="alert(1)"/>`;
      mkdirSync(join(folder, "marked"));
      write("marked/marked.rules", `${rules}\nlook:\n    Fruit: image "fruit.svg"\n`);
      write("marked/cards.csv", read("cards.csv").replace("Fig,3", `${MARKUP},200`));
      write("marked/fruit.svg", picture);
      page.on("dialog", (dialog) => browser.faults.push(dialog.message()) && dialog.dismiss());
      await page.setInputFiles("#folder", join(folder, "marked"));
      for (const part of ["#title", "#status", ".card b", "#log li", "#moves button"]) {
        await page.locator(part, { hasText: MARKUP }).first().waitFor();
      }
      for (let turn = 0; turn < 5; turn++)
        await page.getByRole("button", { name: "gamble" }).click();
      await page.getByText(/^Game over/).waitFor();
      const widths = await page.$$eval("img", (all) => all.map((image) => image.naturalWidth));
      assert.deepEqual(new Set(widths), new Set([7]));
    });

    test("shows a ruleset's mistake", async () => {
      mkdirSync(join(folder, "broken"));
      write("broken/broken.rules", 'rulec 1\ngame "Broken":\n    playrs 2 to 4\n');
      await page.setInputFiles("#folder", join(folder, "broken"));
      await page.locator("#status", { hasText: "broken.rules:3" }).waitFor();
      await page.close();
    });
  });
}
