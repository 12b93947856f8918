import { Connection, type OpenTransport } from "./connection.js";
import { EngineStopped } from "./errors.js";
import { Ruleset } from "./ruleset.js";
import type { Settings } from "./types.js";

export interface ConnectOptions {
  /** In Node: the `rulec` program. By default it is looked for on the PATH. */
  program?: string;
  /** In a page: the address of Pyodide's folder. By default it lies beside this package's. */
  pyodide?: string | URL;
}

/** One running interpreter. It holds any number of games, and answers one call at a time. */
export class Engine {
  readonly #connection: Connection;
  /** The release of rulec that it runs. */
  readonly version: string;

  /** @internal */
  constructor(connection: Connection, version: string) {
    this.#connection = connection;
    this.version = version;
  }

  /** A bundled name; in Node also a ruleset's folder or its main file. */
  async load(path: string, settings: Settings<"load", "path"> = {}): Promise<Ruleset> {
    const loaded = await this.#connection.call("load", { path }, settings);
    return new Ruleset(this.#connection, loaded);
  }

  /** Ends it at once. Calls that are not yet answered fail with `EngineStopped`. */
  close(): void {
    this.#connection.stop("The engine was closed.");
  }
}

/** @internal */
export async function connectThrough(open: OpenTransport): Promise<Engine> {
  const connection = new Connection(open);
  const { protocol, rulec } = await connection.call("version", {});
  if (protocol === 1) return new Engine(connection, rulec);
  const cause = `rulec ${rulec} speaks protocol ${protocol}. It needs a newer JavaScript package.`;
  connection.stop(cause);
  throw new EngineStopped(cause);
}
