// JSON-RPC over any transport of lines. The engine answers in order, so a queue pairs them up.

import {
  EngineStopped,
  IllegalMove,
  InvalidEdit,
  InvalidRuleset,
  InvalidSave,
  InvalidSettings,
  RulecError,
  RuleFailure,
} from "./errors.js";
import type { Protocol } from "./schema.js";
import type { Method, Result, Settings } from "./types.js";

export interface Transport {
  send(line: string): void;
  /** Told whether any answer is awaited. */
  busy?(isBusy: boolean): void;
  end(): void;
}

export type OpenTransport = (
  onLine: (line: string) => void,
  onEnd: (cause: string) => void,
) => Transport;

const ERRORS: Record<number, typeof RulecError> = {
  [-32602]: InvalidSettings,
  1: InvalidRuleset,
  2: IllegalMove,
  3: RuleFailure,
  4: InvalidSave,
  5: InvalidEdit,
};

interface Awaited {
  resolve(result: never): void;
  reject(error: RulecError): void;
}

export class Connection {
  readonly #transport: Transport;
  readonly #awaited: Awaited[] = [];
  #stopped: string | undefined;

  constructor(open: OpenTransport) {
    this.#transport = open(
      (line) => this.#receive(line),
      (cause) => this.stop(cause),
    );
  }

  /** `settings` are the optional parameters, as the user gave them. */
  async call<M extends Method>(
    method: M,
    given: Settings<M, never>,
    settings: object = {},
  ): Promise<Result<M>> {
    if (this.#stopped) throw new EngineStopped(this.#stopped);
    if (typeof settings !== "object") {
      throw new InvalidSettings(`Give settings by name, in an object, not ${String(settings)}.`);
    }
    const params = { ...settings, ...given };
    this.#transport.send(JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }, exactly));
    this.#transport.busy?.(true);
    return new Promise((resolve, reject) => this.#awaited.push({ resolve, reject }));
  }

  stop(cause: string): void {
    if (this.#stopped) return;
    this.#stopped = cause;
    this.#transport.end();
    for (const { reject } of this.#awaited.splice(0)) reject(new EngineStopped(cause));
  }

  #receive(line: string): void {
    const response = parsed(line);
    const awaited = response && this.#awaited.shift();
    if (!awaited) return this.stop(`This is no answer of \`rulec engine\`: ${line.slice(0, 200)}`);
    this.#transport.busy?.(this.#awaited.length > 0);
    if (!response.error) return awaited.resolve(response.result);
    const error = new (ERRORS[response.error.code] ?? RulecError)(response.error.message);
    awaited.reject(Object.assign(error, "data" in response.error ? response.error.data : {}));
  }
}

function parsed(line: string): { result: never; error?: Protocol["error"] } | undefined {
  try {
    const response = JSON.parse(line);
    return response.jsonrpc === "2.0" ? response : undefined;
  } catch {
    return undefined;
  }
}

/** `JSON.stringify` refuses a bigint, and writes NaN as null, which would mean "any seed". */
function exactly(name: string, value: unknown): unknown {
  if (typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  throw new InvalidSettings(`\`${name}\` must be a whole number, not ${value}.`);
}
