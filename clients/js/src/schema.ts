// Generated from schemas/ by `npm run types`. Do not edit.

/**
 * The names of the games that ship with rulec.
 */
export type BundledResult = string[];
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
  }[]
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
  }[]
];
export type Cards = {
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
export type DescriptionAudience = "all" | "nobody" | "owner" | "others";
/**
 * Hints for a layout, guessed from the rules. A `hand` is a player's private pile to play from. Actions' arguments are `chosen_from` it. Values and restrictions read what is `weighed`. Of a `heap` of used cards, the top one is enough. Cards are put on top of what `grows_on_top`. What is `backstage` serves only to set the game up or to check it. Later releases may guess otherwise, and add hints.
 */
export type DescriptionUses = (
  "hand" | "chosen_from" | "weighed" | "heap" | "grows_on_top" | "backstage"
)[];
/**
 * For a counter, that of an entry.
 */
export type DescriptionType =
  | {
      is: "int";
      low: number | null;
      high: number | null;
    }
  | {
      is: "bool" | "text" | "player" | "effect" | "space" | "nothing";
    }
  | {
      is: "enum";
      enum: string;
    }
  | {
      is: "card" | "name" | "target" | "pile";
      kinds: string[];
    }
  | {
      is: "list" | "maybe";
      item: DescriptionType1;
    };
/**
 * A type of the language. A `maybe` is its item or null, a `name` is a card's, and a `target` is a card's name or a seat.
 */
export type DescriptionType1 =
  | {
      is: "int";
      low: number | null;
      high: number | null;
    }
  | {
      is: "bool" | "text" | "player" | "effect" | "space" | "nothing";
    }
  | {
      is: "enum";
      enum: string;
    }
  | {
      is: "card" | "name" | "target" | "pile";
      kinds: string[];
    }
  | {
      is: "list" | "maybe";
      item: DescriptionType1;
    };
/**
 * To anybody else it is null.
 */
export type DescriptionAudience1 = "all" | "nobody" | "owner" | "others";
/**
 * @minItems 1
 */
export type Abilities2 = [
  {
    name: string;
    text: string;
  },
  ...{
    name: string;
    text: string;
  }[]
];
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
  /**
   * For each argument, the places of the grids that a space may be on. Empty if none is a space.
   */
  grids: (string | number)[][][];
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
    bundled: {
      params: BundledParams;
      result: BundledResult;
    };
    load: {
      params: LoadParams;
      result: LoadResult;
    };
    load_files: {
      params: LoadFilesParams;
      result: LoadResult;
    };
    unload: {
      params: UnloadParams;
      result: null;
    };
    cards: {
      params: CardsParams;
      result: Cards;
    };
    describe: {
      params: DescribeParams;
      result: Description;
    };
    file: {
      params: FileParams;
      result: FileResult;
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
export interface BundledParams {}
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
export interface LoadFilesParams {
  /**
   * Text, or bytes in Base64, for each relative path.
   */
  files: {
    [k: string]:
      | string
      | {
          base64: string;
        };
  };
  variants?: string[];
  /**
   * Paths among the files, to read in place of the card tables that have these file stems.
   */
  tables?: {
    [k: string]: string;
  };
  /**
   * The main file's path. It is needed only among several games.
   */
  main?: string;
  /**
   * By default that of the main file's folder, or else of that file.
   */
  name?: string;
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
export interface DescribeParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  language?: string;
}
/**
 * What a front end needs to know of a ruleset: `ruleset.describe()`. Lists are in the order of the rules.
 */
export interface Description {
  name: string;
  title: string;
  about: string;
  /**
   * Each number of players that it is for.
   */
  players: number[];
  /**
   * It changes with the rules and the cards. Saves hold it.
   */
  fingerprint: string;
  piles: DescriptionPile[];
  fields: DescriptionField[];
  enums: DescriptionEnum[];
  kinds: DescriptionKind[];
  cards: Cards;
  /**
   * For each card that has any, its own rule and its printed abilities.
   */
  card_rules: {
    [k: string]: Abilities2;
  };
  supplies: DescriptionSupply[];
  /**
   * The cards that rules may create, or turn others into.
   */
  makeable: string[];
  /**
   * Empty unless players bring decks.
   */
  deck_sections: {
    name: string;
    /**
     * The player's pile that it fills.
     */
    pile: string;
  }[];
  decks: DescriptionDeck[];
  phases: DescriptionPhase[];
  actions: DescriptionAction[];
  events: DescriptionEvent[];
  /**
   * In running order.
   */
  rules: DescriptionRule[];
  values: DescriptionValue[];
  charts: DescriptionChart[];
  options: DescriptionOption[];
  variants: {
    name: string;
    /**
     * Its sentence, or nothing.
     */
    text: string;
  }[];
  /**
   * The variants that it was loaded with.
   */
  applied: string[];
  /**
   * By the name of a card, a kind, an enum member, a pile, a field or a value.
   */
  looks: {
    [k: string]: DescriptionLook;
  };
  strategies: {
    name: string;
    /**
     * Its sentence, or nothing.
     */
    text: string;
  }[];
  /**
   * The bot that the `game` line names.
   */
  bot: string | null;
  gives_points: boolean;
  /**
   * The lowest and the highest score, if the game declares them.
   *
   * @minItems 2
   * @maxItems 2
   */
  score_range: [number, number] | null;
  most_moves: number | null;
}
export interface DescriptionPile {
  name: string;
  owner: "table" | "player" | "card";
  /**
   * The kind of card that has it, if its owner is a card.
   */
  kind: string | null;
  /**
   * Kinds of card.
   */
  holds: string[];
  seen_by: DescriptionAudience;
  /**
   * Who sees its face-down cards, if it says so.
   */
  face_down_seen_by: DescriptionAudience | null;
  /**
   * For a row of piles, the enum that has a member for each.
   */
  index: string | null;
  grid: {
    /**
     * Columns and rows, counted from 1. Null for a grid that grows.
     *
     * @minItems 2
     * @maxItems 2
     */
    size: [number, number] | null;
  } | null;
  /**
   * Whether its cards' rules can hold.
   */
  in_play: boolean;
  /**
   * Whether a card that leaves it is as new.
   */
  forgets: boolean;
  uses: DescriptionUses;
}
/**
 * A field that is no pile, or a shown value.
 */
export interface DescriptionField {
  name: string;
  owner: "table" | "player" | "card";
  /**
   * The kind of card that has it, if its owner is a card.
   */
  kind: string | null;
  type: DescriptionType;
  /**
   * For a counter, the enum that has a member for each entry.
   */
  index: string | null;
  /**
   * For one of the fields that `each Resource` declares, that enum.
   */
  group: string | null;
  default: Value;
  /**
   * Whether every row of a card table must give it.
   */
  required: boolean;
  /**
   * False for a card's field that stays as printed.
   */
  changes: boolean;
  seen_by: DescriptionAudience1;
  /**
   * For a shown value, the fields and piles that its own formula reads. Otherwise null.
   */
  computed_from: string[] | null;
  uses: DescriptionUses;
}
export interface DescriptionEnum {
  name: string;
  members: string[];
  /**
   * True for the range of a `per 1 to 7`.
   */
  numbered: boolean;
}
/**
 * Its piles and fields are among the others. The keys here say what its cards may have in a view.
 */
export interface DescriptionKind {
  name: string;
  /**
   * `facing`.
   */
  may_turn: boolean;
  /**
   * `token`.
   */
  may_be_token: boolean;
  /**
   * The abilities in `gained`.
   */
  may_gain: string[];
  /**
   * The rules in `lost`.
   */
  may_lose: string[];
}
/**
 * A `cards` line that fills a pile.
 */
export interface DescriptionSupply {
  pile: string;
  per_player: boolean;
  cards: string[];
  /**
   * False if the line changes which cards, or how many copies, a game has.
   */
  as_printed: boolean;
  reads_options: boolean;
}
export interface DescriptionDeck {
  name: string;
  cards: {
    section: string;
    name: string;
    copies: number;
  }[];
}
export interface DescriptionPhase {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
}
export interface DescriptionAction {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  /**
   * One for each of a move's `args`.
   */
  arguments: DescriptionParameter[];
  /**
   * Whether players race to take it.
   */
  claim: boolean;
}
export interface DescriptionParameter {
  name: string;
  type: DescriptionType1;
}
export interface DescriptionEvent {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
}
export interface DescriptionRule {
  /**
   * A card's own rule has the card's name.
   */
  name: string;
  /**
   * An ability's keeps its `{parameter}` gaps.
   */
  text: string;
  origin: "game" | "card" | "ability";
  parameters: DescriptionParameter[];
  /**
   * An ability with none is a keyword.
   */
  clauses: {
    type: "requires" | "changes" | "bounds" | "before" | "when" | "once_per" | "effect" | "deck";
    /**
     * The action, value, field, phase or event that it is about; or an effect's label.
     */
    subject: string | null;
  }[];
}
export interface DescriptionValue {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  parameters: DescriptionParameter[];
  type: DescriptionType1;
}
/**
 * It is among the values too.
 */
export interface DescriptionChart {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  key: DescriptionParameter;
  rows: {
    /**
     * Null for an open end.
     */
    low:
      | (number | boolean | string | null)
      | Card
      | Value[]
      | {
          [k: string]: (Card | null)[];
        }
      | {
          [k: string]: number | boolean | string | null;
        };
    high: Value;
    /**
     * Null unless it is a constant.
     */
    value:
      | (number | boolean | string | null)
      | Card
      | Value[]
      | {
          [k: string]: (Card | null)[];
        }
      | {
          [k: string]: number | boolean | string | null;
        };
  }[];
}
export interface DescriptionOption {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  type: DescriptionType1;
  default: number | boolean | string;
  /**
   * All that are allowed. Null for a number: its type has the bounds.
   */
  values: (boolean | string)[] | null;
}
export interface DescriptionLook {
  /**
   * A CSS colour.
   */
  colour: string | null;
  /**
   * Text.
   */
  icon: string | null;
  /**
   * A path for `file`.
   */
  image: string | null;
}
export interface FileParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  /**
   * A look's `image`.
   */
  path: string;
}
export interface FileResult {
  base64: string;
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
