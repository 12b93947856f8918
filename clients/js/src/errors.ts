import type { Game } from "./game.js";
import type { Diagnostic, Reason } from "./types.js";

/** Every error of this package. Its message is fit to show. */
export class RulecError extends Error {
  override name = "RulecError";
}

/** The engine could not be started, has ended, or was closed. Its games are gone. */
export class EngineStopped extends RulecError {
  override name = "EngineStopped";
}

/** An argument is wrong. */
export class InvalidSettings extends RulecError {
  override name = "InvalidSettings";
}

/** The rules, a card table or a deck list has errors. */
export class InvalidRuleset extends RulecError {
  override name = "InvalidRuleset";
  declare readonly diagnostics: Diagnostic[];
}

/** An edit, or an expression to explain, is refused. The game is as it was. */
export class InvalidEdit extends InvalidRuleset {
  override name = "InvalidEdit";
}

/** A move is refused. The game is as it was. */
export class IllegalMove extends RulecError {
  override name = "IllegalMove";
  declare readonly reasons: Reason[];
}

/** A rule went wrong while running. The game stands before the move that failed. */
export class RuleFailure extends RulecError {
  override name = "RuleFailure";
  declare readonly diagnostic: Diagnostic;
  /** The phases, actions and rules that led there. */
  declare readonly chain: string[];
}

/** A save is damaged, or cannot be replayed to its end. */
export class InvalidSave extends RulecError {
  override name = "InvalidSave";
  /** The game, as far as it got. */
  game: Game | null = null;
}
