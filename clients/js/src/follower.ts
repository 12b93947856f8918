import type { Game } from "./game.js";
import { patched } from "./patches.js";
import type { Change, View } from "./types.js";

/** A change, and the seat's view after it. Views share their parts, so do not alter them. */
export interface Step {
  change: Change;
  view: View;
}

/** One seat's view of a game, change by change. */
export class Follower {
  readonly #game: Game;
  readonly #seat: number | null;
  #view = {} as View;
  #count = 0;

  /** @internal */
  constructor(game: Game, seat: number | null) {
    this.#game = game;
    this.#seat = seat;
  }

  /** All that the seat has observed since the last call; at first, since before the setup. */
  async catchUp(): Promise<Step[]> {
    const since = this.#count;
    const changes = await this.#game.changes(this.#seat, since);
    // A call that overlapped this one may have given some of them.
    return changes.slice(this.#count - since).map((change) => {
      this.#count++;
      this.#view = patched(this.#view, change.patch);
      return { change, view: this.#view };
    });
  }
}
