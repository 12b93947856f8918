// What is public over either transport.

export type { ConnectOptions, Engine, Files } from "./engine.js";
export * from "./errors.js";
export { CHANCE, type Game } from "./game.js";
export type { Ruleset } from "./ruleset.js";
export type {
  Card,
  Description,
  Diagnostic,
  LogEntry,
  Move,
  Offer,
  Reason,
  Seed,
  Value,
  View,
} from "./types.js";
