import { toBase64 } from "./base64.js";
import { Connection, type OpenTransport } from "./connection.js";
import { EngineStopped, InvalidSettings } from "./errors.js";
import { Ruleset } from "./ruleset.js";
import type { Settings } from "./types.js";

export interface ConnectOptions {
  /** In Node: the `rulec` program. By default it is looked for on the PATH. */
  program?: string;
  /** In a page: the address of Pyodide's folder. By default it lies beside this package's. */
  pyodide?: string | URL;
}

/** The content of each file, by its relative path. */
export type Files = Record<string, string | Blob | ArrayBuffer | Uint8Array>;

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

  /** The names of the games that ship with rulec. */
  bundled(): Promise<string[]> {
    return this.#connection.call("bundled", {});
  }

  /** A bundled name; in Node also a ruleset's folder or its main file. */
  async load(path: string, settings: Settings<"load", "path"> = {}): Promise<Ruleset> {
    const loaded = await this.#connection.call("load", { path }, settings);
    return new Ruleset(this.#connection, loaded);
  }

  /** Loads a ruleset from memory. `tables`, and `decks` at a start, name paths among the files. */
  async loadFiles(files: Files, settings: Settings<"load_files", "files"> = {}): Promise<Ruleset> {
    // A text, an array, a Map or a FileList would pass for files with wrong names, or for none.
    if (!files || Symbol.iterator in Object(files)) {
      throw new InvalidSettings('Give the files in an object, by path: { "game.rules": text }.');
    }
    const given = {
      files: Object.fromEntries(await Promise.all(Object.entries(files).map(sendable))),
    };
    return new Ruleset(
      this.#connection,
      await this.#connection.call("load_files", given, settings),
    );
  }

  /** Ends it at once. Calls that are not yet answered fail with `EngineStopped`. */
  close(): void {
    this.#connection.stop("The engine was closed.");
  }
}

async function sendable([path, content]: [string, unknown]) {
  if (typeof content === "string") return [path, content];
  if (content instanceof Blob || content instanceof ArrayBuffer || ArrayBuffer.isView(content)) {
    return [path, { base64: await toBase64(content as Blob | BufferSource) }];
  }
  throw new InvalidSettings(`The file \`${path}\` must be text, bytes or a Blob, not ${content}.`);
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
