// Generated from schemas/ by `npm run types`. Do not edit.

/**
 * A column and a row.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Space = [number, number];
export type Value =
  | (number | boolean | string | null)
  | Card
  | Value[]
  | {
      [k: string]: (Card | null)[];
    }
  | {
      [k: string]: number | boolean | string | null;
    };
/**
 * The abilities that it has beyond those printed.
 *
 * @minItems 1
 */
export type Abilities = [
  {
    name: string;
    text: string;
  },
  ...{
    name: string;
    text: string;
  }[],
];
/**
 * The printed abilities that it does not have now. A card's own rule has the card's name.
 *
 * @minItems 1
 */
export type Abilities1 = [
  {
    name: string;
    text: string;
  },
  ...{
    name: string;
    text: string;
  }[],
];
export type CardsResult = {
  kind: string;
  name: string;
  copies: number;
  fields: Fields;
  /**
   * The card's rules in words.
   */
  text: string;
  /**
   * Only on a card that nothing but the rules can bring into a game.
   */
  token?: true;
  /**
   * Only on a two-sided card: the name of its other row.
   */
  other_side?: string;
}[];
/**
 * Of each run that `amounts` gives, only the ends and a few more.
 */
export type MovesResult = Move[];
/**
 * Items: The action is legal with each number from `first` to `last`, in steps.
 */
export type AmountsResult = {
  action: string;
  first: number;
  last: number;
  step: number;
}[];
export type WhyNotResult = Reason[];
/**
 * The keys that lead from the seat's view to a card or a pile.
 */
export type Place = (string | number)[] | null;
export type OffersResult = {
  move: Move;
  /**
   * Empty if the move is legal.
   */
  reasons: Reason[];
  words: string[];
  places: Place[];
  /**
   * For each argument, the places of a set's cards. Empty if none is a set.
   */
  sets: Place[][];
}[];
export type PreferredResult = Move[];
/**
 * A seat's own moves and all that it has observed, oldest first: `game.log(seat)`.
 */
export type Log = {
  /**
   * A seat, or -1 for chance.
   */
  seat?: number;
  move?: string;
  type:
    | "move"
    | "cards"
    | "create"
    | "remove"
    | "turn"
    | "transform"
    | "ability"
    | "space"
    | "shuffle"
    | "set"
    | "show"
    | "tell"
    | "chance"
    | "over";
  /**
   * The event as a sentence.
   */
  text: string;
  from?: string;
  to?: string;
  in?: string;
  /**
   * Names, or null for a card that the seat does not know.
   */
  cards?: (string | null)[];
  /**
   * Only for a card that the rules laid or turned so.
   */
  facing?: "up" | "down";
}[];
export type HistoryResult = [number, string][];
export type LedgerResult = {
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
  rule: string;
  points: number;
}[];
export type Error = (
  | {
      code?: -32700 | -32600 | -32601 | -32602 | -32603;
    }
  | {
      code?: 1;
      data: {
        diagnostics: Diagnostic[];
      };
    }
  | {
      code?: 2;
      data: {
        reasons: Reason[];
      };
    }
  | {
      code?: 3;
      data: {
        diagnostic: Diagnostic;
        chain: string[];
      };
    }
  | {
      code?: 4;
      data: {
        status: Status | null;
      };
    }
) & {
  code: number;
  message: string;
};

export interface Protocol {
  methods: {
    version: {
      params: VersionParams;
      result: VersionResult;
    };
    load: {
      params: LoadParams;
      result: LoadResult;
    };
    unload: {
      params: UnloadParams;
      result: null;
    };
    cards: {
      params: CardsParams;
      result: CardsResult;
    };
    start: {
      params: StartParams;
      result: Status;
    };
    restore: {
      params: RestoreParams;
      result: Status;
    };
    close: {
      params: CloseParams;
      result: null;
    };
    status: {
      params: StatusParams;
      result: Status;
    };
    moves: {
      params: MovesParams;
      result: MovesResult;
    };
    amounts: {
      params: AmountsParams;
      result: AmountsResult;
    };
    play: {
      params: PlayParams;
      result: Status;
    };
    why_not: {
      params: WhyNotParams;
      result: WhyNotResult;
    };
    offers: {
      params: OffersParams;
      result: OffersResult;
    };
    preferred: {
      params: PreferredParams;
      result: PreferredResult;
    };
    choose: {
      params: ChooseParams;
      result: Move;
    };
    id_counts: {
      params: IdCountsParams;
      result: IdCountsResult;
    };
    view: {
      params: ViewParams;
      result: View;
    };
    log: {
      params: LogParams;
      result: Log;
    };
    state: {
      params: StateParams;
      result: View;
    };
    history: {
      params: HistoryParams;
      result: HistoryResult;
    };
    ledger: {
      params: LedgerParams;
      result: LedgerResult;
    };
    rule_counts: {
      params: RuleCountsParams;
      result: RuleCountsResult;
    };
    clone: {
      params: CloneParams;
      result: Status;
    };
    resample: {
      params: ResampleParams;
      result: Status;
    };
    rewound: {
      params: RewoundParams;
      result: Status;
    };
    playout: {
      params: PlayoutParams;
      result: Status;
    };
    save: {
      params: SaveParams;
      /**
       * JSON text in the shape of save.json.
       */
      result: string;
    };
  };
  error: Error;
}
export interface VersionParams {}
export interface VersionResult {
  protocol: 1;
  rulec: string;
}
export interface LoadParams {
  /**
   * A ruleset's folder, its main file, or a bundled name.
   */
  path: string;
  variants?: string[];
  /**
   * Files to read in place of the card tables that have these file stems.
   */
  tables?: {
    [k: string]: string;
  };
}
export interface LoadResult {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  name: string;
  title: string;
  about: string;
  /**
   * Each number of players that it is for.
   */
  players: number[];
  variants: string[];
  options: Options;
  decks: string[];
  strategies: string[];
}
export interface Options {
  [k: string]: number | boolean | string;
}
export interface UnloadParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
}
export interface CardsParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
}
/**
 * Fields and shown values, by the names that the ruleset gives them.
 */
export interface Fields {
  /**
   * For the grid of this name, the column and the row of each of its cards.
   *
   * This interface was referenced by `Fields`'s JSON-Schema definition
   * via the `patternProperty` "\.spaces$".
   */
  [k: string]: Space[] | Value;
}
export interface Card {
  kind: string;
  name: string;
  fields: Fields;
  /**
   * Only for a card that the rules laid or turned so.
   */
  facing?: "up" | "down";
  /**
   * Only on a card that was created during the game.
   */
  token?: true;
  gained?: Abilities;
  lost?: Abilities1;
}
export interface StartParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  players?: number;
  /**
   * At most 256 bits. Left out, it cannot be guessed.
   */
  seed?: number;
  options?: Options;
  decks?: string[];
  chance?: "seeded" | "manual";
  /**
   * False is faster, and keeps no views, logs or ledger.
   */
  trace?: boolean;
}
/**
 * Where a game stands. The scores are the referee's until it is over.
 */
export interface Status {
  /**
   * A handle from a status.
   */
  game: string;
  players: number;
  /**
   * Items: Counted from 0. Chance is -1.
   */
  waiting: number[];
  over: boolean;
  scores: number[];
  /**
   * Items: Counted from 0. Chance is -1.
   */
  winners: number[];
}
export interface RestoreParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  /**
   * What `save` gave.
   */
  text: string;
  /**
   * False is faster, and keeps no views, logs or ledger.
   */
  trace?: boolean;
}
export interface CloseParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface StatusParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface MovesParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
}
export interface Move {
  text: string;
  /**
   * -1 for a move with a set, or beyond the numbered ones.
   */
  id: number;
  /**
   * Its id, or the ids of a set's pieces. Empty if it has neither.
   */
  parts: number[];
  action: string;
  args: ((number | boolean | string) | string[] | Space)[];
  /**
   * How likely an outcome of chance is. It is 1 for a player's move.
   */
  weight: number;
}
export interface AmountsParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
}
export interface PlayParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
  /**
   * A move's text.
   */
  move: string;
}
export interface WhyNotParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
  /**
   * A move's text.
   */
  move: string;
}
export interface Reason {
  rule: string | null;
  text: string;
  /**
   * What the rule compared, by its own words.
   */
  values: {
    [k: string]: unknown;
  };
}
export interface OffersParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
}
export interface PreferredParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
  strategy: string;
}
export interface ChooseParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
  bot?: string;
  /**
   * At most 256 bits. Left out, it cannot be guessed.
   */
  seed?: number;
}
export interface IdCountsParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface IdCountsResult {
  moves: number;
  outcomes: number;
}
export interface ViewParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * A seat, or null for a spectator.
   */
  seat: number | null;
}
/**
 * What a seat knows now: `game.view(seat)`. `game.state()` has the same shape.
 */
export interface View {
  table: Fields;
  /**
   * @minItems 1
   */
  players: [Fields, ...Fields[]];
  /**
   * The running phases, outermost first.
   */
  phase: string[];
  /**
   * The seats that may move now.
   *
   * Items: A seat, or -1 for chance.
   */
  waiting: number[];
  /**
   * Whose view it is. Null for a spectator and for the referee.
   */
  seat?: number | null;
  /**
   * The question, when this seat is to move.
   */
  asking?: {
    text: string;
    chosen: Value[];
  };
  /**
   * This seat's sealed move, while others still choose.
   */
  sealed?: string;
  /**
   * Only once the game is over.
   */
  result?: {
    scores: number[];
    /**
     * Items: Counted from 0, clockwise.
     */
    winners: number[];
  };
}
export interface LogParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * A seat, or null for a spectator.
   */
  seat: number | null;
  /**
   * How many entries to leave out. If negative, how many of the last to give.
   */
  start?: number;
}
export interface StateParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface HistoryParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface LedgerParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface RuleCountsParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface RuleCountsResult {
  [k: string]: number;
}
export interface CloneParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * False is faster, and keeps no views, logs or ledger.
   */
  trace?: boolean;
}
export interface ResampleParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1.
   */
  seat: number;
  /**
   * At most 256 bits. Left out, it cannot be guessed.
   */
  seed?: number;
  /**
   * False is faster, and keeps no views, logs or ledger.
   */
  trace?: boolean;
}
export interface RewoundParams {
  /**
   * A handle from a status.
   */
  game: string;
  moves: number;
}
export interface PlayoutParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * At most 256 bits. Left out, it cannot be guessed.
   */
  seed?: number;
}
export interface SaveParams {
  /**
   * A handle from a status.
   */
  game: string;
}
/**
 * One problem. Lines and columns count characters from 1, and the end is exclusive.
 */
export interface Diagnostic {
  severity: "error" | "warning";
  code: string;
  message: string;
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  /**
   * Empty when there is none.
   */
  help: string;
  related: {
    message: string;
    file: string;
    line: number;
    column: number;
    end_line: number;
    end_column: number;
  }[];
  /**
   * Text that mends the problem when put in the place.
   */
  replacement: string | null;
}
