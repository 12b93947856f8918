// Plays several games at once through `rulec engine`. It needs Node 18 or later, and no packages.
//
//   node examples/engine_client.mjs [GAME]

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

class Engine {
  #child = spawn("rulec", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
  #pending = new Map();
  #lastId = 0;
  #ended = null;

  constructor() {
    createInterface({ input: this.#child.stdout }).on("line", (line) => {
      const { id, result, error } = JSON.parse(line);
      const { resolve, reject } = this.#pending.get(id);
      this.#pending.delete(id);
      if (error) reject(Object.assign(new Error(error.message), error));
      else resolve(result);
    });
    this.#child.on("error", (error) => this.#end(`Is rulec on the PATH? ${error.message}`));
    this.#child.on("close", () => this.#end("The engine has ended."));
    this.#child.stdin.on("error", () => {}); // One of the two above follows.
  }

  call(method, params = {}) {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = ++this.#lastId;
    this.#child.stdin.write(JSON.stringify({ jsonrpc: "2.0", id, method, params }) + "\n");
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  close() {
    this.#child.stdin.end();
  }

  #end(message) {
    this.#ended ??= new Error(message);
    for (const { reject } of this.#pending.values()) reject(this.#ended);
  }
}

// Seat 0 always makes its first legal move. The game's own bot plays the other seats.
async function playGame(engine, ruleset, seed) {
  let status = await engine.call("start", { ruleset, seed });
  const { game } = status;
  for (let turn = 0; !status.over; turn++) {
    const seat = status.waiting[0];
    const move =
      seat === 0
        ? (await engine.call("moves", { game, seat }))[0]
        : await engine.call("choose", { game, seat, seed: turn });
    status = await engine.call("play", { game, seat, move: move.text });
  }
  await engine.call("close", { game });
  return `Seed ${seed}: scores ${status.scores.join(" ")}`;
}

const engine = new Engine();
try {
  const { ruleset, title } = await engine.call("load", { path: process.argv[2] ?? "gift_craft" });
  console.log(title);
  const results = await Promise.all([1, 2, 3].map((seed) => playGame(engine, ruleset, seed)));
  console.log(results.join("\n"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  engine.close();
}
