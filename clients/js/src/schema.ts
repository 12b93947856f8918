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
   * Only on a card that is only text so far: no rule does what it says.
   */
  by_hand?: true;
  /**
   * Only on a two-sided card: the name of its other row.
   */
  other_side?: string;
}[];
export type DescriptionAudience = "all" | "nobody" | "owner" | "others";
/**
 * Hints for a layout, guessed from the rules. A `hand` is a player's private pile to play from. Actions' arguments are `chosen_from` it. Values and restrictions read what is `weighed`. Of a `heap` of used cards, the top one is enough. Cards are put on top of what `grows_on_top`. Where cards are `in_line`, it matters where each lies. What is `backstage` serves only to set the game up or to check it. People must keep track of what is `tracked`. A card's `cost` is paid for it. Later releases may guess otherwise, and add hints.
 */
export type DescriptionUses = (
  | "hand"
  | "chosen_from"
  | "weighed"
  | "heap"
  | "grows_on_top"
  | "in_line"
  | "backstage"
  | "tracked"
  | "cost"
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
 * To anybody else it is null, unless the rules show it.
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
 * A phrase in pieces, with no capital and no full stop. Its wording may change.
 */
export type DescriptionWords = (
  | string
  | {
      text: string;
      phase: string;
    }
  | {
      text: string;
      code: true;
      source?: DescriptionSource;
    }
)[];
export type DescriptionLead =
  | {
      type: "phase" | "action" | "event" | "value";
      name: string;
    }
  | {
      type: "die";
      faces: DescriptionWords;
    }
  | {
      type: "winners";
    };
/**
 * A phrase in pieces, with no capital and no full stop. Its wording may change.
 */
export type DescriptionWords1 = (
  | string
  | {
      text: string;
      phase: string;
    }
  | {
      text: string;
      code: true;
      source?: DescriptionSource;
    }
)[];
/**
 * The example that the game started from, if any.
 */
export type ExampleResult = {
  title: string;
  /**
   * The phase with which the game stops. Null if it goes on to its real end.
   */
  ends_with: string | null;
  /**
   * The same, in sentences for the players.
   */
  notice: string;
} | null;
/**
 * Of each run that `amounts` gives, only the ends and a few more.
 */
export type MovesResult = Move[];
export type ShortlistResult = Move[];
/**
 * Items: The action is legal with each number from `first` to `last`, in steps.
 */
export type AmountsResult = {
  action: string;
  first: number;
  last: number;
  step: number;
}[];
/**
 * The base, and then each change. It is empty if the seat does not know all that goes into the value.
 */
export type ExplanationSteps = ExplanationStep[];
/**
 * Words, a number, a truth, nothing, a list, or an object whose key says what it holds: `player`, `card` (null if hidden, and then perhaps `in` and `position`), `member`, `pile`, `space`, `text` or `unknown`.
 */
export type Said = string | number | boolean | null | unknown[] | {};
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
export type AllMovesResult = Move[];
export type AllOutcomesResult = Move[];
export type ActionsOfResult = number[];
export type ActionsFollowingResult = number[];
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
    | "edit"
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
export type ChangesChange =
  | StartChange
  | PauseChange
  | MoveChange
  | EditChange
  | CardsChange
  | CreateChange
  | RemoveChange
  | TurnChange
  | TransformChange
  | AbilityChange
  | SpaceChange
  | ShuffleChange
  | SetChange
  | ShowChange
  | TellChange
  | ChanceChange
  | OverChange;
/**
 * The innermost rule, card or ability that was running. Null if none was, or if the seat may not know it.
 */
export type ChangesRule = string | null;
export type ChangesOperation =
  | {
      op: "add" | "replace";
      path: ChangesPointer;
      value: unknown;
    }
  | {
      op: "remove";
      path: ChangesPointer;
    }
  | {
      op: "move";
      from: ChangesPointer;
      path: ChangesPointer;
    };
/**
 * A JSON Pointer into the view.
 */
export type ChangesPointer = string;
/**
 * RFC 6902 operations on the seat's view.
 */
export type ChangesPatch = ChangesOperation[];
/**
 * For a pile that lies on a card.
 */
export type ChangesName = string | null;
/**
 * A card's name, or null if the seat does not know it.
 */
export type ChangesName1 = string | null;
export type ChangesNames = ChangesName1[];
/**
 * All that a seat has observed, oldest first, with patches to its view: `game.changes(seat)`.
 */
export type Changes = ChangesChange[];
/**
 * A seat, and the text of its move.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Made = [number, string];
export type HistoryResult = Made[];
export type LedgerResult = {
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  rule: string;
  points: number;
}[];
export type DrawsResult = {
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  card: string;
  /**
   * How many had been made.
   */
  moves: number;
  /**
   * The last of them.
   */
  move: Made | null;
}[];
export type PlayoutsResult = {
  scores: number[];
  /**
   * Items: Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  winners: number[];
}[];
export type Error = (
  | {
      code?: -32700 | -32600 | -32601 | -32602 | -32603;
    }
  | {
      code?: 1 | 5;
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
export type AutoplayGamesResult = Record[];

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
    speaking: {
      params: SpeakingParams;
      result: null;
    };
    file: {
      params: FileParams;
      result: FileResult;
    };
    edited: {
      params: EditedParams;
      result: LoadResult;
    };
    start: {
      params: StartParams;
      result: Status;
    };
    restore: {
      params: RestoreParams;
      result: Status;
    };
    reopen: {
      params: ReopenParams;
      result: ReopenResult;
    };
    close: {
      params: CloseParams;
      result: null;
    };
    status: {
      params: StatusParams;
      result: Status;
    };
    seed: {
      params: SeedParams;
      /**
       * Its digits. A resample has none.
       */
      result: string | null;
    };
    example: {
      params: ExampleParams;
      result: ExampleResult;
    };
    write_example: {
      params: WriteExampleParams;
      /**
       * Text for a `.rules` file.
       */
      result: string;
    };
    moves: {
      params: MovesParams;
      result: MovesResult;
    };
    shortlist: {
      params: ShortlistParams;
      result: ShortlistResult;
    };
    amounts: {
      params: AmountsParams;
      result: AmountsResult;
    };
    play: {
      params: PlayParams;
      result: Status;
    };
    edit: {
      params: EditParams;
      result: Status;
    };
    explain: {
      params: ExplainParams;
      result: Explanation;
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
    all_moves: {
      params: AllMovesParams;
      result: AllMovesResult;
    };
    all_outcomes: {
      params: AllOutcomesParams;
      result: AllOutcomesResult;
    };
    actions: {
      params: ActionsParams;
      result: ActionsResult;
    };
    actions_name: {
      params: ActionsNameParams;
      result: string;
    };
    actions_of: {
      params: ActionsOfParams;
      result: ActionsOfResult;
    };
    actions_following: {
      params: ActionsFollowingParams;
      result: ActionsFollowingResult;
    };
    actions_take: {
      params: ActionsTakeParams;
      result: ActionsTakeResult;
    };
    view: {
      params: ViewParams;
      result: View;
    };
    log: {
      params: LogParams;
      result: Log;
    };
    changes: {
      params: ChangesParams;
      result: Changes;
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
    draws: {
      params: DrawsParams;
      result: DrawsResult;
    };
    redrawn: {
      params: RedrawnParams;
      /**
       * Null if the rules picked the card, and not chance.
       */
      result: Status | null;
    };
    playout: {
      params: PlayoutParams;
      result: Status;
    };
    playouts: {
      params: PlayoutsParams;
      result: PlayoutsResult;
    };
    autoplay_games: {
      params: AutoplayGamesParams;
      result: AutoplayGamesResult;
    };
    autoplay_finish: {
      params: AutoplayFinishParams;
      result: Record;
    };
    autoplay_play: {
      params: AutoplayPlayParams;
      result: AutoplayPlayResult;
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
  /**
   * Its main file. Null after `load_files`.
   */
  path: string | null;
  title: string;
  about: string;
  /**
   * The code of the language that it is written in.
   */
  language: string;
  /**
   * Its own language, and then each that it has a `.po` file for.
   */
  languages: string[];
  /**
   * The titles of those that a game can start from.
   */
  examples: string[];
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
   * The code of the language that its sentences are in.
   */
  language: string;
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
   * For each card that has any, its own rule and its printed abilities. One with parameters also has their values as `arguments`.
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
   * For each token that only certain cards bring into a game, those cards.
   */
  made_by: {
    [k: string]: string[];
  };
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
  /**
   * The examples that have a sentence.
   */
  worked_examples?: {
    title: string;
    text: string;
    /**
     * Where it starts. Null for a deck.
     */
    phase: string | null;
    /**
     * Those that refuse something in it, or whose points it counts.
     */
    rules: string[];
    /**
     * Those that it lays out.
     */
    cards: string[];
  }[];
  variants: {
    name: string;
    /**
     * Its sentence, or nothing.
     */
    text: string;
  }[];
  /**
   * The words for each name. Empty in the ruleset's own language.
   */
  translated_names?: {
    [k: string]: string;
  };
  /**
   * The variants that it was loaded with.
   */
  applied: string[];
  /**
   * By the name of a card, a kind, an enum member, a pile, a field or a value. A name such as `Plush.points` or `player.hand` is for one owner, and comes first.
   */
  looks: {
    [k: string]: DescriptionLook;
  };
  /**
   * The lines of the `wording` blocks. A later one, and one with a `when`, comes first.
   */
  wording: {
    /**
     * A `field` may be a value too.
     */
    about: "action" | "pile" | "field" | "phase" | "card" | "kind" | "chance";
    name: string | null;
    when: "from" | "is" | "rises" | "falls" | null;
    /**
     * The pile that cards come `from`, or what a field `is`.
     */
    value: string | number | boolean | null;
    /**
     * The log's sentence, with gaps. Empty for bookkeeping.
     */
    log: string | null;
    /**
     * Whether that sentence tells a key moment.
     */
    key: boolean;
    button: string | null;
    called: string | null;
  }[];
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
   * Whether all players win together, or none does.
   */
  cooperative: boolean;
  /**
   * The arguments of moves that aim at a card, and do not take or use it.
   */
  targets: {
    /**
     * `choose` stands for any of the built-in choices.
     */
    action: string;
    /**
     * Its place in a move's `args`.
     */
    argument: number;
    kinds: string[];
  }[];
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
  /**
   * Its sentence, or nothing.
   */
  text?: string;
  /**
   * Its sentence is written as empty, so a rulebook leaves it out.
   */
  bookkeeping?: boolean;
  source?: DescriptionSource;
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
 * Where it is declared: a path from the ruleset's folder, or in `standard/`.
 */
export interface DescriptionSource {
  file: string;
  line: number;
}
/**
 * A field that is no pile, or a shown value.
 */
export interface DescriptionField {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text?: string;
  /**
   * Its sentence is written as empty, so a rulebook leaves it out.
   */
  bookkeeping?: boolean;
  source?: DescriptionSource;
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
   * Only for a `cost`: the one field or `group` that it is taken from, if there is one.
   */
  paid_from?: string | null;
  /**
   * Only for a table's `Player` field, which names the first player until it is set: a guess at the actions and phases from which on it means somebody.
   */
  used_from?: string[];
  /**
   * For a shown value, the fields and piles that its own formula reads. Otherwise null.
   */
  computed_from: string[] | null;
  uses: DescriptionUses;
}
export interface DescriptionEnum {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text?: string;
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
   * Its sentence, or nothing.
   */
  text?: string;
  source?: DescriptionSource;
  /**
   * Whether a player picks one of such a card's effects, so that they are alternatives. It is guessed from the rules.
   */
  one_effect?: boolean;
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
   * Its sentence is written as empty, so a rulebook leaves it out.
   */
  bookkeeping?: boolean;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  source: DescriptionSource;
  reactions: DescriptionReactions;
  steps: DescriptionStep[];
}
/**
 * How cards react to it.
 */
export interface DescriptionReactions {
  /**
   * As they were just before.
   */
  looks_back: boolean;
  /**
   * Whom or what they start from.
   */
  first: DescriptionWords | null;
  /**
   * Each player orders their own.
   */
  owners_choose: boolean;
}
/**
 * A statement, or the line that leads to a block.
 */
export interface DescriptionStep {
  /**
   * A step that runs a `phase` or announces an `event` leads to that first. How often a `loop` goes round depends on the game.
   */
  type: "plain" | "loop" | "phase" | "event" | "otherwise" | "winners";
  words: DescriptionWords;
  /**
   * Not what its inner steps lead to.
   */
  leads_to: DescriptionLead[];
  steps: DescriptionStep[];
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
  arguments: {
    name: string;
    type: DescriptionType1;
    /**
     * Whether other players are not told it.
     */
    secret: boolean;
  }[];
  /**
   * Whether players race to take it.
   */
  claim: boolean;
  source: DescriptionSource;
  reactions: DescriptionReactions;
  steps: DescriptionStep[];
}
export interface DescriptionEvent {
  name: string;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  source: DescriptionSource;
  reactions: DescriptionReactions;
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
  source: DescriptionSource;
  leads_to: DescriptionLead[];
}
export interface DescriptionParameter {
  name: string;
  type: DescriptionType1;
}
export interface DescriptionValue {
  name: string;
  /**
   * Its sentence is written as empty, so a rulebook leaves it out.
   */
  bookkeeping?: boolean;
  /**
   * Its sentence, or nothing.
   */
  text: string;
  parameters: DescriptionParameter[];
  type: DescriptionType1;
  source: DescriptionSource;
  words: DescriptionWords1;
  leads_to: DescriptionLead[];
  /**
   * False if only bots and tests read it.
   */
  in_play: boolean;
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
    words: DescriptionWords;
  }[];
  source: DescriptionSource;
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
  source: DescriptionSource;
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
  /**
   * The words to show in place of its name.
   */
  label?: string;
  /**
   * It need not be drawn. This keeps no secret.
   */
  hidden?: true;
  /**
   * Where a field stands on a card, or a pile in its owner's part of the table.
   */
  place?: "cost" | "corner" | "middle" | "foot" | "top" | "left" | "right" | "bottom";
  /**
   * How a pile's cards lie.
   */
  drawn?: "row" | "stack" | "fan";
  /**
   * The field by which a pile's cards are grouped.
   */
  grouped_by?: string;
  /**
   * The picture on the back of a kind's printed cards.
   */
  back?: string;
  /**
   * Two rows that agree in this field are printed on one card.
   */
  paired_by?: string;
  /**
   * It is printed wider than it is high.
   */
  sideways?: true;
  /**
   * The pile on whose cards a list's entries lie, in order.
   */
  on?: string;
}
export interface SpeakingParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  /**
   * From now on, the ruleset and its games answer in it. By default, its own.
   */
  language?: string;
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
export interface EditedParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  cells?: {
    card: string;
    column: string;
    value: number | boolean | string | (number | boolean | string)[] | null;
  }[];
  /**
   * The cells hold only for this seat.
   */
  seat?: number;
  /**
   * Files that join its deck lists.
   */
  decks?: string[];
  /**
   * False leaves them out.
   */
  invariants?: boolean;
}
export interface StartParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  players?: number;
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed?: number | string;
  options?: Options;
  decks?: string[];
  chance?: "seeded" | "manual" | "lazy";
  /**
   * False is faster, and keeps no views, logs or ledger.
   */
  trace?: boolean;
  /**
   * The title of the example to start from.
   */
  example?: string;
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
   * Items: Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  waiting: number[];
  over: boolean;
  scores: number[];
  /**
   * Items: Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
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
export interface ReopenParams {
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
export interface ReopenResult {
  game: Status;
  saved_moves: number;
  rules_changed: boolean;
  /**
   * Why the next saved move cannot be made, or empty. It may name a hidden card.
   */
  cut: string;
  notes: Note[];
}
/**
 * One thing that was kept or has changed, when a save is opened under changed rules. The manual says which keys each type has.
 */
export interface Note {
  type:
    | "cut"
    | "old_format"
    | "example"
    | "renamed"
    | "added"
    | "removed"
    | "changed"
    | "copies"
    | "reordered"
    | "option"
    | "deck"
    | "illegal_deck"
    | "kept"
    | "joined"
    | "waiting"
    | "replaced"
    | "pile"
    | "score";
  /**
   * A whole sentence.
   */
  text: string;
  /**
   * Whether it may tell a player something hidden.
   */
  secret: boolean;
  card?: string;
  cards?: string[];
  /**
   * The name, count, value or outcome as it was saved.
   */
  was?: {
    [k: string]: unknown;
  };
  /**
   * What it is now.
   */
  value?: {
    [k: string]: unknown;
  };
  guessed?: boolean;
  option?: string;
  default?: number | boolean | string;
  followed?: boolean;
  seat?: number | null;
  pile?: string;
  lost?: string[];
  gained?: string[];
  moves?: number;
  saved_moves?: number;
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
export interface SeedParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface ExampleParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface WriteExampleParams {
  /**
   * A handle from a status.
   */
  game: string;
  title?: string;
}
export interface MovesParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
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
export interface ShortlistParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  /**
   * Of each action that has long runs of amounts. By default 12.
   */
  most?: number;
}
export interface AmountsParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
}
export interface PlayParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  /**
   * A move's text.
   */
  move: string;
}
export interface EditParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Statements of the rules language.
   */
  text: string;
}
export interface ExplainParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * An expression of the rules language.
   */
  text: string;
  /**
   * Only what this seat knows is told. With none, everything is.
   */
  seat?: number | null;
  /**
   * Only what everybody knows is told.
   */
  spectator?: boolean;
}
/**
 * An expression's value, and how it came about: `game.explain(text, seat)`.
 */
export interface Explanation {
  value: Value;
  /**
   * False if the seat does not know it. The value is then null.
   */
  known: boolean;
  steps: ExplanationSteps;
}
export interface ExplanationStep {
  /**
   * A rule, ability, card, phase or action, or `the host`. Null for the base, and where moves and phases set a field.
   */
  rule: string | null;
  /**
   * Its sentence, if it has one.
   */
  text: string;
  /**
   * The card whose rule it is.
   */
  card: string | null;
  operation: "base" | "set" | "increase" | "decrease" | "multiply" | "at_least" | "at_most";
  amount: Value;
  value: Value;
  /**
   * Of a base: the values that it reads and that rules have changed.
   */
  parts?: {
    name: string;
    /**
     * In words.
     */
    args: string[];
    value: Value;
    steps: ExplanationSteps;
  }[];
}
export interface WhyNotParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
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
   * The values, with their code.
   */
  compared: string;
  /**
   * Those of the values that can be told without code.
   */
  facts: {
    /**
     * A field or value; a pile's size; a field of a pile's first card.
     */
    is: "value" | "count" | "first";
    name: string;
    of: Said[];
    value: Said;
  }[];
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
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
}
export interface PreferredParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  strategy: string;
  /**
   * Moves' texts. Only these are ranked.
   */
  among?: string[];
}
export interface ChooseParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  bot?: string;
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed?: number | string;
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
export interface AllMovesParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * How many to leave out.
   */
  start?: number;
  /**
   * The most to give. By default 10,000.
   */
  count?: number;
}
export interface AllOutcomesParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * How many to leave out.
   */
  start?: number;
  /**
   * The most to give. By default 10,000.
   */
  count?: number;
}
export interface ActionsParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface ActionsResult {
  /**
   * The size of the action space.
   */
  count: number;
  /**
   * The most actions in any move.
   */
  longest: number;
  /**
   * The most in a move without a set.
   */
  steps: number;
  /**
   * The ids of sets' pieces.
   */
  pieces: number[];
  numbering: number;
}
export interface ActionsNameParams {
  /**
   * A handle from a status.
   */
  game: string;
  action: number;
}
export interface ActionsOfParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  move: string;
}
export interface ActionsFollowingParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  /**
   * The actions taken so far towards one move.
   */
  begun?: number[];
}
export interface ActionsTakeParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  action: number;
  /**
   * The actions taken so far towards one move.
   */
  begun?: number[];
}
export interface ActionsTakeResult {
  /**
   * The actions taken so far towards one move.
   */
  begun: number[];
  status: Status;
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
    /**
     * An action; a sealed action; an action that the first to take it gets; one item; several, a move each; yes or no; a part of a payment.
     */
    kind: "act" | "seal" | "claim" | "choose" | "choose_many" | "may" | "pay";
    /**
     * For `choose` and `choose_many`: the fewest picks in all, unless the items run out.
     */
    least?: number;
    /**
     * Likewise the most.
     */
    most?: number;
    /**
     * For `pay`: what is left to pay.
     */
    due?: number;
    text: string;
    /**
     * If the ruleset has written the prompt: `text` in pieces, so that players can be named.
     */
    words?: Said[];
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
   * How many entries to leave out.
   */
  start?: number;
}
export interface ChangesParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * A seat, or null for a spectator.
   */
  seat: number | null;
  /**
   * How many entries the client has already.
   */
  since?: number;
}
/**
 * The cards and fields as they lie before the rules begin. It is always the first entry.
 */
export interface StartChange {
  type: "start";
  rule: ChangesRule;
  patch: ChangesPatch;
}
/**
 * The last entry of the setup and of each move. After its patch the view is exact.
 */
export interface PauseChange {
  type: "pause";
  rule: ChangesRule;
  patch: ChangesPatch;
}
/**
 * A player's move, or an outcome that the host chose for chance.
 */
export interface MoveChange {
  type: "move";
  rule: ChangesRule;
  patch: ChangesPatch;
  /**
   * A seat, or -1 for chance.
   */
  seat: number;
  /**
   * Its text, as the seat may read it.
   */
  move: string;
  action: string;
  /**
   * As a move's `args`, with null for what stays hidden.
   */
  args: Value[];
}
/**
 * The host changes the game by hand. The entries up to the next pause tell how.
 */
export interface EditChange {
  type: "edit";
  rule: ChangesRule;
  patch: ChangesPatch;
  /**
   * By seat: the points that the host gives, if any.
   */
  points?: number[];
}
/**
 * Cards go to another pile, or to another place in theirs.
 */
export interface CardsChange {
  type: "cards";
  rule: ChangesRule;
  patch: ChangesPatch;
  from: ChangesPile;
  to: ChangesPile;
  cards: ChangesNames;
  /**
   * Only for a card that the rules laid or turned so.
   */
  facing?: "up" | "down";
}
export interface ChangesPile {
  /**
   * Its field's name.
   */
  pile: string;
  /**
   * Counted from 0, clockwise.
   */
  seat?: number;
  /**
   * Which of a row of piles.
   */
  member?: string;
  card?: ChangesName;
}
/**
 * A card comes into being.
 */
export interface CreateChange {
  type: "create";
  rule: ChangesRule;
  patch: ChangesPatch;
  to: ChangesPile;
  cards: ChangesNames;
  /**
   * Only for a card that the rules laid or turned so.
   */
  facing?: "up" | "down";
}
/**
 * Cards leave the game.
 */
export interface RemoveChange {
  type: "remove";
  rule: ChangesRule;
  patch: ChangesPatch;
  from: ChangesPile;
  cards: ChangesNames;
}
/**
 * Cards are turned where they lie.
 */
export interface TurnChange {
  type: "turn";
  rule: ChangesRule;
  patch: ChangesPatch;
  in: ChangesPile;
  cards: ChangesNames;
  /**
   * Only for a card that the rules laid or turned so.
   */
  facing: "up" | "down";
}
/**
 * A card takes another face.
 */
export interface TransformChange {
  type: "transform";
  rule: ChangesRule;
  patch: ChangesPatch;
  in: ChangesPile;
  card: ChangesName1;
  into: ChangesName1;
  flip: boolean;
}
/**
 * A card gains or loses an ability.
 */
export interface AbilityChange {
  type: "ability";
  rule: ChangesRule;
  patch: ChangesPatch;
  card: string;
  gains: boolean;
  /**
   * Null for all of them.
   */
  ability: string | null;
  args: Value[];
  /**
   * Whether it loses only those that are printed.
   */
  printed: boolean;
  until?: {
    phase: string;
    at: "start" | "end";
  };
}
/**
 * A space of a grid is vacated, or a card has come to lie on it. The entry that moves the card has the patch.
 */
export interface SpaceChange {
  type: "space";
  rule: ChangesRule;
  patch: ChangesPatch;
  space: Space;
  card?: ChangesName1;
  vacated?: true;
}
/**
 * A pile is shuffled.
 */
export interface ShuffleChange {
  type: "shuffle";
  rule: ChangesRule;
  patch: ChangesPatch;
  in: ChangesPile;
}
/**
 * A field changes: a player's if there is a `seat`, a card's if there is a `card`, or else the table's.
 */
export interface SetChange {
  type: "set";
  rule: ChangesRule;
  patch: ChangesPatch;
  field: string;
  value: Value;
  /**
   * Which entry of a counter.
   */
  member?: string;
  /**
   * Counted from 0, clockwise.
   */
  seat?: number;
  card?: string;
  /**
   * A hidden field has not changed, but is shown to these seats. Null is everybody.
   */
  shown_to?: number[] | null;
  /**
   * A field that was shown is set out of sight, and so is null again.
   */
  secret?: true;
  /**
   * For a number of the table or a player.
   */
  was?: number;
}
/**
 * Cards are shown where they lie.
 */
export interface ShowChange {
  type: "show";
  rule: ChangesRule;
  patch: ChangesPatch;
  in: ChangesPile;
  cards: ChangesNames;
  /**
   * To whom. Null is everybody.
   */
  seats: number[] | null;
}
/**
 * The rules say something.
 */
export interface TellChange {
  type: "tell";
  rule: ChangesRule;
  patch: ChangesPatch;
  text: string;
  /**
   * `text` in pieces, so that players can be named.
   */
  words: Said[];
  /**
   * The pieces of the designer's text, with null for each gap.
   */
  parts: (string | null)[];
  /**
   * One for each gap.
   */
  values: Value[];
}
/**
 * Chance chooses.
 */
export interface ChanceChange {
  type: "chance";
  rule: ChangesRule;
  patch: ChangesPatch;
  value: Value;
  /**
   * Nobody is told the outcome, so the value is null.
   */
  secret?: true;
}
/**
 * The game ends.
 */
export interface OverChange {
  type: "over";
  rule: ChangesRule;
  patch: ChangesPatch;
  scores: number[];
  /**
   * Items: Counted from 0, clockwise.
   */
  winners: number[];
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
   * Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  seat: number;
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed?: number | string;
  /**
   * False is faster, and keeps no views, logs or ledger.
   */
  trace?: boolean;
  /**
   * Also agree with what play has shown.
   */
  infer?: boolean;
}
export interface RewoundParams {
  /**
   * A handle from a status.
   */
  game: string;
  moves: number;
}
export interface DrawsParams {
  /**
   * A handle from a status.
   */
  game: string;
}
export interface RedrawnParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * Its place among the game's `draws`.
   */
  draw: number;
}
export interface PlayoutParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed?: number | string;
}
export interface PlayoutsParams {
  /**
   * A handle from a status.
   */
  game: string;
  n: number;
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed?: number | string;
}
export interface AutoplayGamesParams {
  /**
   * A handle from `load`.
   */
  ruleset: string;
  /**
   * A bot's name for each seat.
   */
  bots: string[];
  /**
   * A game for each.
   */
  seeds: (number | string)[];
  options?: Options;
  decks?: string[];
  /**
   * By default 10,000.
   */
  most_moves?: number;
}
/**
 * How a game between bots went.
 */
export interface Record {
  over: boolean;
  scores: number[];
  /**
   * Items: Counted from 0. Chance is -1. In a history, -2 is the host, who made an edit.
   */
  winners: number[];
  moves: number;
  /**
   * How many moves were legal, over all turns.
   */
  choices: number;
  /**
   * How many turns had only one.
   */
  forced: number;
  /**
   * For each seat, the moves that were ever legal.
   */
  offered: string[][];
  /**
   * For each seat, how often it made each move.
   */
  made: {
    [k: string]: number;
  }[];
  points: {
    [k: string]: number;
  };
  rule_counts: {
    [k: string]: number;
  };
  error: Error | null;
  /**
   * Of a game that is not over.
   */
  save: string | null;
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
export interface AutoplayFinishParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * A bot's name for each seat.
   */
  bots: string[];
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed: number | string;
  /**
   * By default 10,000.
   */
  most_moves?: number;
}
export interface AutoplayPlayParams {
  /**
   * A handle from a status.
   */
  game: string;
  /**
   * A bot's name for each seat.
   */
  bots: string[];
  /**
   * At most 256 bits, as a number or its digits. Left out, it cannot be guessed.
   */
  seed: number | string;
  /**
   * By default 10,000.
   */
  most_moves?: number;
}
export interface AutoplayPlayResult {
  moves: HistoryResult;
  status: Status;
}
export interface SaveParams {
  /**
   * A handle from a status.
   */
  game: string;
}
