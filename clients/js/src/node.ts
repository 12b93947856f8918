// The package in Node: `rulec engine` is a child process.

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { type ConnectOptions, connectThrough, type Engine } from "./engine.js";

export * from "./shared.js";

/** Starts an engine. */
export function connect({ program = "rulec" }: ConnectOptions = {}): Promise<Engine> {
  return connectThrough((onLine, onEnd) => {
    const child = spawn(program, ["engine"], {
      stdio: ["pipe", "pipe", "inherit"],
      windowsHide: true,
    });
    createInterface({ input: child.stdout }).on("line", onLine);
    child.on("error", ({ code }: NodeJS.ErrnoException) =>
      onEnd(
        `\`${program}\` cannot be run (${code}). Install rulec's Python package, and put it ` +
          "on the PATH or give its path: connect({ program }).",
      ),
    );
    child.on("close", (status, signal) =>
      onEnd(`\`${program} engine\` has ended, with ${signal ?? `status ${status}`}.`),
    );
    child.stdin.on("error", () => {}); // One of the two above follows.
    return {
      send: (line) => child.stdin.write(`${line}\n`),
      // An idle engine does not keep Node running. It ends when Node does, as its input closes.
      busy(isBusy) {
        for (const part of [child, child.stdout as Socket]) part[isBusy ? "ref" : "unref"]();
      },
      end() {
        child.stdin.destroy();
        child.kill();
      },
    };
  });
}
