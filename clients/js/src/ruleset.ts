import { fromBase64 } from "./base64.js";
import type { Connection } from "./connection.js";
import { InvalidSave } from "./errors.js";
import { Game } from "./game.js";
import type { Status } from "./schema.js";
import type { Description, Result, Seed, Settings } from "./types.js";

type Loaded = Result<"load">;

/** A checked ruleset. It is kept in the engine until `unload`. */
export class Ruleset {
  readonly #connection: Connection;
  readonly #handle: { ruleset: string };
  declare readonly name: Loaded["name"];
  /** Its main file, or null after `loadFiles`. */
  declare readonly path: Loaded["path"];
  declare readonly title: Loaded["title"];
  declare readonly about: Loaded["about"];
  /** The code of the language that it is written in. */
  declare readonly language: Loaded["language"];
  /** Its own language, and then each that it has a `.po` file for. */
  declare readonly languages: Loaded["languages"];
  /** Each number of players that it is for. */
  declare readonly players: Loaded["players"];
  declare readonly variants: Loaded["variants"];
  /** Each option's default. */
  declare readonly options: Loaded["options"];
  declare readonly decks: Loaded["decks"];
  declare readonly strategies: Loaded["strategies"];
  /** The titles of those that a game can start from. */
  declare readonly examples: Loaded["examples"];

  /** @internal */
  constructor(connection: Connection, { ruleset, ...members }: Loaded) {
    this.#connection = connection;
    this.#handle = { ruleset };
    Object.assign(this, members);
  }

  cards(): Promise<Result<"cards">> {
    return this.#connection.call("cards", this.#handle);
  }

  /** Its piles, fields, actions, rules, options and looks. */
  describe(settings: Settings<"describe", "ruleset"> = {}): Promise<Description> {
    return this.#connection.call("describe", this.#handle, settings);
  }

  /** From now on its games' logs, prompts and refusals are in this language, or in its own. */
  async speaking(language?: string): Promise<void> {
    await this.#connection.call("speaking", { ...this.#handle, language });
  }

  /** The bytes of a picture that its looks name. */
  async file(path: string) {
    return fromBase64((await this.#connection.call("file", { ...this.#handle, path })).base64);
  }

  /** A copy with other values in some `cells` of its card tables. */
  async edited(settings: Settings<"edited", "ruleset"> = {}): Promise<Ruleset> {
    const loaded = await this.#connection.call("edited", this.#handle, settings);
    return new Ruleset(this.#connection, loaded);
  }

  async start(settings: Settings<"start", "ruleset"> = {}): Promise<Game> {
    return this.#game(await this.#connection.call("start", this.#handle, settings));
  }

  /** Plays again what `game.save()` gave. */
  async restore(
    text: string,
    settings: Settings<"restore", "ruleset" | "text"> = {},
  ): Promise<Game> {
    try {
      const params = { ...this.#handle, text };
      return this.#game(await this.#connection.call("restore", params, settings));
    } catch (error) {
      if (error instanceof InvalidSave) {
        const { status } = error as { status?: Status };
        error.game = status ? this.#game(status) : null;
      }
      throw error;
    }
  }

  /** `restore` as far as the moves are legal, with what was kept and what has changed. */
  async reopen(
    text: string,
    settings: Settings<"reopen", "ruleset" | "text"> = {},
  ): Promise<Omit<Result<"reopen">, "game"> & { game: Game }> {
    const opened = await this.#connection.call("reopen", { ...this.#handle, text }, settings);
    return { ...opened, game: this.#game(opened.game) };
  }

  /** A record of a whole game from each seed, between these bots: a name for each seat. */
  autoplayGames(
    bots: string[],
    seeds: Seed[],
    settings: Settings<"autoplay_games", "ruleset" | "bots" | "seeds"> = {},
  ): Promise<Result<"autoplay_games">> {
    return this.#connection.call("autoplay_games", { ...this.#handle, bots, seeds }, settings);
  }

  /** Frees it. Its games go on. */
  async unload(): Promise<void> {
    await this.#connection.call("unload", this.#handle);
  }

  #game(status: Status): Game {
    return new Game(this.#connection, status);
  }
}
