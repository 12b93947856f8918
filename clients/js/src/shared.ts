// What is public over either transport.

export type { ConnectOptions, Engine, Files } from "./engine.js";
export * from "./errors.js";
export type { Follower, Step } from "./follower.js";
export { CHANCE, HOST, type Game } from "./game.js";
export { cardKeys } from "./patches.js";
export type { Ruleset } from "./ruleset.js";
export type {
  Card,
  Change,
  Description,
  Diagnostic,
  Explanation,
  LogEntry,
  Move,
  Offer,
  Reason,
  Seed,
  Value,
  View,
} from "./types.js";
