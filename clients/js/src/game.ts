import type { Connection } from "./connection.js";
import { Follower } from "./follower.js";
import type { Status } from "./schema.js";
import type {
  Change,
  Explanation,
  LogEntry,
  Method,
  Move,
  Offer,
  Reason,
  Result,
  Seed,
  Settings,
  View,
} from "./types.js";

/** The seat of chance, in a game that was started with `chance: "manual"` or `"lazy"`. */
export const CHANCE = -1;

/** In a `history`, the seat of an edit. */
export const HOST = -2;

const textOf = (move: Move | string): string => (move as Move)?.text ?? move;

/** A running game. It is kept in the engine until `close`. Seats count from 0. */
export class Game {
  readonly #connection: Connection;
  #status: Status;

  /** @internal */
  constructor(connection: Connection, status: Status) {
    this.#connection = connection;
    this.#status = status;
  }

  /** How many seats there are. */
  get players(): number {
    return this.#status.players;
  }

  /** The seats that may move now. */
  get waiting(): readonly number[] {
    return this.#status.waiting;
  }

  get over(): boolean {
    return this.#status.over;
  }

  /** By seat. Until the game is over they can tell of hidden cards. */
  get scores(): readonly number[] {
    return this.#status.scores;
  }

  get winners(): readonly number[] {
    return this.#status.winners;
  }

  /** The seat's legal moves. Of each run that `amounts` gives, only the ends and a few more. */
  moves(seat: number): Promise<Move[]> {
    return this.#call("moves", { seat });
  }

  /** The legal moves, with at most so many of a long run of amounts. */
  shortlist(seat: number, most?: number): Promise<Move[]> {
    return this.#call("shortlist", { seat, most });
  }

  /** Each long run of amounts. Any of them can be played. */
  amounts(seat: number): Promise<Result<"amounts">> {
    return this.#call("amounts", { seat });
  }

  /** Makes a move. If this fails, the game is as it was. */
  async play(seat: number, move: Move | string): Promise<void> {
    this.#status = await this.#call("play", { seat, move: textOf(move) });
  }

  /** Runs statements of the rules language as the host. If this fails, the game is as it was. */
  async edit(text: string): Promise<void> {
    this.#status = await this.#call("edit", { text });
  }

  /** An expression's value, its base, and each rule that changed it; with a seat, as it knows them. */
  explain(text: string, seat?: number | null, spectator?: boolean): Promise<Explanation> {
    return this.#call("explain", { text, seat, spectator });
  }

  /** What forbids a move. It is empty if the move is legal. */
  whyNot(seat: number, move: Move | string): Promise<Reason[]> {
    return this.#call("why_not", { seat, move: textOf(move) });
  }

  /** Each legal move, and each that a rule bars, with the places of its cards in the view. */
  offers(seat: number): Promise<Offer[]> {
    return this.#call("offers", { seat });
  }

  /** The moves that a strategy ranks best, of all the legal ones or `among` these. */
  preferred(seat: number, strategy: string, among?: (Move | string)[]): Promise<Move[]> {
    return this.#call("preferred", { seat, strategy, among: among?.map(textOf) });
  }

  /** The move that a bot would make; by default the game's own bot. It is not played. */
  choose(seat: number, settings: Settings<"choose", "game" | "seat"> = {}): Promise<Move> {
    return this.#call("choose", { seat }, settings);
  }

  idCounts(): Promise<Result<"id_counts">> {
    return this.#call("id_counts", {});
  }

  /** The moves that have ids, in order: at most `count` of them, from `start`. */
  allMoves(settings: Settings<"all_moves", "game"> = {}): Promise<Move[]> {
    return this.#call("all_moves", {}, settings);
  }

  allOutcomes(settings: Settings<"all_outcomes", "game"> = {}): Promise<Move[]> {
    return this.#call("all_outcomes", {}, settings);
  }

  /** The whole numbers that spell its moves for a learning toolkit. */
  actions(): Promise<Result<"actions">> {
    return this.#call("actions", {});
  }

  actionsName(action: number): Promise<string> {
    return this.#call("actions_name", { action });
  }

  actionsOf(seat: number, move: Move | string): Promise<number[]> {
    return this.#call("actions_of", { seat, move: textOf(move) });
  }

  /** The actions that lead on from those `begun` towards a legal move. */
  actionsFollowing(seat: number, begun?: number[]): Promise<number[]> {
    return this.#call("actions_following", { seat, begun });
  }

  /** Gives what is then begun. If the action ends a move, that is played. */
  async actionsTake(seat: number, action: number, begun?: number[]): Promise<number[]> {
    const taken = await this.#call("actions_take", { seat, action, begun });
    this.#status = taken.status;
    return taken.begun;
  }

  /** What the seat knows now. The seat `null` is a spectator. */
  view(seat: number | null): Promise<View> {
    return this.#call("view", { seat });
  }

  /** All that the seat has observed, with a sentence for each, less the first `start` entries. */
  log(seat: number | null, start?: number): Promise<LogEntry[]> {
    return this.#call("log", { seat, start });
  }

  /** All that the seat has observed, as data with patches, less the first `since` entries. */
  changes(seat: number | null, since?: number): Promise<Change[]> {
    return this.#call("changes", { seat, since });
  }

  /** Applies the seat's changes for you, and keeps track of its cards: see `cardKeys`. */
  follow(seat: number | null): Follower {
    return new Follower(this, seat);
  }

  /** Everything, hidden or not, in the shape of a view. */
  state(): Promise<View> {
    return this.#call("state", {});
  }

  /** The seat and the text of every move so far. */
  history(): Promise<Result<"history">> {
    return this.#call("history", {});
  }

  /** A resample has none. */
  async seed(): Promise<bigint | null> {
    const digits = await this.#call("seed", {});
    return digits === null ? null : BigInt(digits);
  }

  /** The example that it started from, if any, and how far it goes on. */
  example(): Promise<Result<"example">> {
    return this.#call("example", {});
  }

  /** The text of an example that starts at this position. It tells every hidden card. */
  writeExample(settings: Settings<"write_example", "game"> = {}): Promise<string> {
    return this.#call("write_example", settings);
  }

  ledger(): Promise<Result<"ledger">> {
    return this.#call("ledger", {});
  }

  ruleCounts(): Promise<Result<"rule_counts">> {
    return this.#call("rule_counts", {});
  }

  async clone(settings: Settings<"clone", "game"> = {}): Promise<Game> {
    return new Game(this.#connection, await this.#call("clone", {}, settings));
  }

  /** A copy with all that the seat does not know drawn afresh. */
  async resample(
    seat: number,
    settings: Settings<"resample", "game" | "seat"> = {},
  ): Promise<Game> {
    return new Game(this.#connection, await this.#call("resample", { seat }, settings));
  }

  /** A copy as it was after that many moves. */
  async rewound(moves: number): Promise<Game> {
    return new Game(this.#connection, await this.#call("rewound", { moves }));
  }

  /** Each card that a seat has drawn. It tells of hidden cards. */
  draws(): Promise<Result<"draws">> {
    return this.#call("draws", {});
  }

  /** A copy in which one of `draws`, counted from 0, gave another card; null if none could. */
  async redrawn(draw: number): Promise<Game | null> {
    const status = await this.#call("redrawn", { draw });
    return status && new Game(this.#connection, status);
  }

  /** Finishes the game with random moves. */
  async playout(settings: Settings<"playout", "game"> = {}): Promise<void> {
    this.#status = await this.#call("playout", {}, settings);
  }

  /** The ends of `n` random finishes. The game is unchanged. */
  playouts(
    n: number,
    settings: Settings<"playouts", "game" | "n"> = {},
  ): Promise<Result<"playouts">> {
    return this.#call("playouts", { n }, settings);
  }

  /** How a copy ends when these bots play it: a name for each seat. */
  autoplayFinish(
    bots: string[],
    seed: Seed,
    settings: Settings<"autoplay_finish", "game" | "bots" | "seed"> = {},
  ): Promise<Result<"autoplay_finish">> {
    return this.#call("autoplay_finish", { bots, seed }, settings);
  }

  /** Has these bots finish the game itself. It gives their moves, as `history` does. */
  async autoplayPlay(
    bots: string[],
    seed: Seed,
    settings: Settings<"autoplay_play", "game" | "bots" | "seed"> = {},
  ): Promise<Result<"history">> {
    const { moves, status } = await this.#call("autoplay_play", { bots, seed }, settings);
    this.#status = status;
    return moves;
  }

  /** JSON text for `ruleset.restore`, here or in Python. */
  save(): Promise<string> {
    return this.#call("save", {});
  }

  /** Frees it. */
  async close(): Promise<void> {
    await this.#call("close", {});
  }

  #call<M extends Method>(
    method: M,
    given: Omit<Settings<M, never>, "game">,
    settings?: object,
  ): Promise<Result<M>> {
    const all = { ...given, game: this.#status.game };
    return this.#connection.call(method, all as Settings<M, never>, settings);
  }
}
